package lib.scopecheck.programs.victoriametrics_operator_test

import data.lib.scopecheck.needs
import data.testing

_needs(version, args) := testing.needs({
	"image": concat("", ["victoriametrics/operator:v", version]),
	"args": args,
	"env": [{"name": "WATCH_NAMESPACE", "value": "shop"}],
})

_required(lines) := {line | some line in lines; not startswith(line, "optional")}

test_a_new_version_brings_new_kinds if {
	_needs("0.61.0", []) - _needs("0.60.0", []) == {
		"list,watch vlagents.operator.victoriametrics.com in shop",
		"optional patch vlagents.operator.victoriametrics.com in shop",
		"optional patch vlagents.operator.victoriametrics.com/status in shop",
		"optional update vlagents.operator.victoriametrics.com/finalizers in shop",
		"optional create pods/eviction in shop",
	}
}

test_a_disabled_controller_takes_its_children_along if {
	disabled := "--controller.disableReconcileFor=VMAgent,VMAlert,VMAlertmanager,VMAuth,VMCluster"
	_required(_needs("0.49.0", [disabled])) == {
		"list,watch vmsingles.operator.victoriametrics.com in shop",
		"list,watch vlogs.operator.victoriametrics.com in shop",
	}
}

test_a_watched_namespace_spares_every_cluster_wide_request if {
	{line | some line in _needs("0.68.0", []); not endswith(line, " in shop")} == set()
	"list customresourcedefinitions.apiextensions.k8s.io cluster-wide" in testing.needs({"image": "victoriametrics/operator:v0.68.0"})
}

test_leader_election if {
	_needs("0.74.0", ["--leader-elect", "--leader-elect-id=one", "--leader-elect-namespace=ops"]) - _needs("0.74.0", []) == {
		"get,update leases.coordination.k8s.io named one in ops",
		"create leases.coordination.k8s.io in ops",
	}
}

_urls_needed(verbs) := {need.url |
	objects := [
		testing.deployment("app", {"image": "victoriametrics/operator:v0.74.0"}),
		testing.role("ClusterRole", "app", [testing.rule("rbac.authorization.k8s.io", ["clusterroles"], verbs)]),
		testing.binding("ClusterRoleBinding", "ClusterRole", "app", "app"),
	]
	profile := needs.profiles[0] with input as testing.release(objects)
	some need in profile.needs
	need.url != ""
}

test_escalate_stands_in_for_urls_needed_what_it_grants if {
	_urls_needed(["create"]) == {"/metrics", "/metrics/resources", "/metrics/slis"}
	_urls_needed(["create", "escalate"]) == set()
}

test_scrapes_are_reconciled_for_vmsingle_too if {
	scrapes := "list,watch vmpodscrapes.operator.victoriametrics.com cluster-wide"
	scrapes in testing.needs({"image": "victoriametrics/operator:v0.69.0", "args": ["--controller.disableReconcileFor=VMAgent"]})
	not scrapes in testing.needs({"image": "victoriametrics/operator:v0.69.0", "args": ["--controller.disableReconcileFor=VMAgent,VMSingle"]})
}
