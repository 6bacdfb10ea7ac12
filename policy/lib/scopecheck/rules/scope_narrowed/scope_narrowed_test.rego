package lib.scopecheck.rules.scope_narrowed_test

import data.lib.scopecheck.rules.scope_narrowed
import data.testing

_read(resource) := testing.rule("", [resource], ["list", "watch"])

_wide(rules) := [testing.role("ClusterRole", "app", rules), testing.binding("ClusterRoleBinding", "ClusterRole", "app", "app")]

_local(rules) := [testing.role("Role", "app", rules), testing.binding("RoleBinding", "Role", "app", "app")]

_with(container, access) := array.concat([testing.deployment("app", container), testing.account("app")], access)

_beside(key, before, after) := object.union(testing.release(after), {"previous": object.union(
	testing.release(before),
	{"context": {"setting": {"key": key}}},
)})

_found(key, before, after) := testing.findings("scope-narrowed", _beside(key, before, after))

_warning(lost) := {sprintf("warning: Deployment demo/app can no longer %s, and is not told", [lost])}

_pods := [_read("pods")]

_both := [_read("pods"), _read("secrets")]

test_cluster_to_namespace if {
	findings := scope_narrowed.findings with input as _beside("small", _with({}, _wide(_pods)), _with({}, _local(_pods)))
	findings == {{
		"level": "warning",
		"object": "Deployment/demo/app",
		"summary": "Deployment demo/app can no longer list and watch pods cluster-wide, and is not told",
		"notes": [{"label": "because", "text": "small takes that from ServiceAccount demo/app, and nothing that the pod is given says so"}],
		"fix": "pass the setting on to the program, keep the grant, or leave the workload out under this setting",
		"permission": {"verbs": ["list", "watch"], "apiGroup": "", "resource": "pods"},
		"causes": ["ServiceAccount/demo/app narrowed by small", "Deployment/demo/app list pods ", "Deployment/demo/app watch pods "],
		"extra": {},
	}}
}

test_to_another_namespace if {
	moved := [testing.described(held, {"namespace": "other"}) | some held in _local(_pods)]
	_found("target", _with({}, _local(_pods)), _with({}, moved)) == _warning("list and watch pods in namespace demo")
}

test_an_idle_change_does_not_tell if {
	noisy := {"env": [{"name": "LOG_LEVEL", "value": "debug"}], "resources": {"limits": {"cpu": 1}}}
	count(_found("small", _with({}, _wide(_pods)), _with(noisy, _local(_pods)))) == 1
}

test_told_by_a_flag if {
	_found("small", _with({}, _wide(_pods)), _with({"args": ["--namespace=demo"]}, _local(_pods))) == set()
}

test_told_by_its_configuration if {
	reader := {"envFrom": [{"configMapRef": {"name": "app"}}]}
	held := {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "app"}}
	before := array.concat(_wide(_pods), [object.union(held, {"data": {"SCOPE": "all"}})])
	after := array.concat(_local(_pods), [object.union(held, {"data": {"SCOPE": "own"}})])
	_found("small", _with(reader, before), _with(reader, after)) == set()
}

test_told_the_namespace_already if {
	told := {"env": [{"name": "WATCH_NAMESPACE", "value": "demo"}]}
	_found("small", _with(told, _wide(_pods)), _with(told, _local(_pods))) == set()
}

test_knowing_its_own_namespace_is_not_being_told if {
	placed := {"env": [{"name": "POD_NAMESPACE", "value": "demo"}]}
	count(_found("small", _with(placed, _wide(_pods)), _with(placed, _local(_pods)))) == 1
}

test_told_by_a_custom_resource if {
	reader := {"args": ["--settings=main"]}
	held := {"apiVersion": "example.com/v1", "kind": "Settings", "metadata": {"name": "main"}}
	before := array.concat(_wide(_pods), [object.union(held, {"spec": {"scope": "all"}})])
	after := array.concat(_local(_pods), [object.union(held, {"spec": {"scope": "own"}})])
	_found("small", _with(reader, before), _with(reader, after)) == set()
}

_sharing(image) := object.union(testing.deployment("app", {"image": image}), {"metadata": {"name": "other"}})

test_a_pod_that_only_shares_the_account if {
	every image, total in {"example.com/static:9": 0, "example.com/dashboard:1": 1} {
		before := _with({"image": "example.com/app:1"}, array.concat(_wide(_pods), [_sharing(image)]))
		after := _with({"image": "example.com/app:1", "args": ["--small"]}, array.concat(_local(_pods), [_sharing(image)]))
		count(_found("small", before, after)) == total
	}
}

test_a_dropped_rule if {
	_found("lite", _with({}, _wide(_both)), _with({}, _wide(_pods))) == _warning("list and watch secrets cluster-wide")
}

test_a_switch_named_for_its_grant if {
	every key in ["rbac.extra", "allowLookups", "secrets.enabled"] {
		_found(key, _with({}, _wide(_both)), _with({}, _wide(_pods))) == set()
	}
}

test_a_rule_dropped_with_the_feature if {
	_found("sync", _with({"args": ["--sync"]}, _wide(_both)), _with({}, _wide(_pods))) == set()
}

test_a_rule_dropped_where_a_mount_takes_its_place if {
	mounting := {"volumeMounts": [{"name": "certs", "mountPath": "/certs"}]}
	_found("provided", _with({}, _wide(_both)), _with(mounting, _wide(_pods))) == set()
}

test_a_switch_that_is_still_on_names_the_resource if {
	env := [{"name": "OWN_SECRETS_ONLY", "value": "true"}]
	before := _with({"env": env, "args": ["--rotate"]}, _wide(_both))
	count(_found("external", before, _with({"env": env}, _wide(_pods)))) == 1
}

test_rbac_handed_over if _found("managed", _with({}, _wide(_pods)), _with({}, [])) == {replace(line, "warning:", "left:") | some line in _warning("list and watch pods cluster-wide")}

test_a_scope_switch_that_leaves_nothing if count(_found("clusterScoped", _with({}, _wide(_pods)), _with({}, []))) == 1

test_gives_way_to_missing_permission if {
	needy := testing.described(testing.deployment("app", {}), {"annotations": {"scopecheck/needs": json.marshal([{
		"apiGroups": [""], "resources": ["pods"], "verbs": ["list"], "scope": "cluster",
	}])}})
	given := _beside("small", array.concat([needy], _wide(_both)), array.concat([needy], _local(_both)))
	count(testing.findings("missing-permission", given)) == 1
	testing.findings("scope-narrowed", given) == set()
}
