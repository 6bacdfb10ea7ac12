package lib.scopecheck.rbac_test

import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.testing

_decide(objects, request) := decision if {
	decision := rbac.decision("ServiceAccount/demo/app", request) with input as testing.release(objects)
}

_everywhere(rule) := [testing.role("ClusterRole", "r", [rule]), testing.binding("ClusterRoleBinding", "ClusterRole", "r", "app")]

_in_demo(rule) := [testing.role("Role", "r", [rule]), testing.binding("RoleBinding", "Role", "r", "app")]

_get(resource, name, namespace) := requests.resource({"get"}, "", resource, name, namespace)

test_resource_patterns if {
	allowed := {pattern |
		some pattern in ["*", "*/log", "pods/log", "pods", "pods/*", "*/*", "pod*", "Pods/log"]
		_decide(_everywhere(testing.rule("", [pattern], ["get"])), _get("pods/log", "", "demo")) == "allowed"
	}
	allowed == {"*", "*/log", "pods/log"}
}

test_names if {
	allowed := {[names, name] |
		some names in [[], ["a"], ["*"], [null]]
		some name in ["", "a"]
		rule := object.union(testing.rule("", ["pods"], ["get"]), {"resourceNames": names})
		_decide(_everywhere(rule), _get("pods", name, "demo")) == "allowed"
	}
	allowed == {[[], ""], [[], "a"], [["a"], "a"], [[null], ""]}
}

test_urls if {
	allowed := {pattern |
		some pattern in ["/metrics", "/metrics/", "/metrics/*", "/met*", "*", "/m*s", "metrics"]
		rule := {"nonResourceURLs": [pattern], "verbs": ["get"]}
		_decide(_everywhere(rule), requests.url({"get"}, "/metrics")) == "allowed"
	}
	allowed == {"/metrics", "/met*", "*"}
}

test_a_role_stays_in_its_namespace if {
	objects := _in_demo(testing.rule("", ["*"], ["*"]))
	allowed := {[resource, name, namespace] |
		some [resource, name, namespace] in [
			["pods", "", "demo"], ["pods", "", "shop"], ["pods", "", ""],
			["nodes", "a", "demo"], ["namespaces", "demo", ""], ["namespaces", "shop", "demo"],
		]
		_decide(objects, _get(resource, name, namespace)) == "allowed"
	}
	allowed == {["pods", "", "demo"], ["namespaces", "demo", ""]}
}

test_subjects if {
	[role, binding] := _everywhere(testing.rule("", ["pods"], ["get"]))
	allowed := {name |
		some [kind, name] in [
			["User", "system:serviceaccount:demo:app"], ["User", "app"], ["User", "*"],
			["Group", "system:serviceaccounts:demo"], ["Group", "system:serviceaccounts:shop"], ["Group", "system:authenticated"],
		]
		_decide([role, object.union(binding, {"subjects": [{"kind": kind, "name": name}]})], _get("pods", "", "demo")) == "allowed"
	}
	allowed == {"system:serviceaccount:demo:app", "system:serviceaccounts:demo", "system:authenticated"}
}

test_an_absent_role_is_unknown_only_where_its_binding_applies if {
	objects := [testing.binding("RoleBinding", "ClusterRole", "elsewhere", "app")]
	_decide(objects, _get("pods", "", "demo")) == "unknown"
	_decide(objects, _get("pods", "", "shop")) == "denied"
}

test_aggregation_replaces_written_rules_once_anything_matches if {
	[role, binding] := _everywhere(testing.rule("", ["secrets"], ["get"]))
	aggregated := object.union(role, {"aggregationRule": {"clusterRoleSelectors": [{"matchLabels": {"feeds": "r"}}]}})
	_decide([aggregated, binding], _get("secrets", "", "demo")) == "allowed"

	member := testing.described(testing.role("ClusterRole", "m", [testing.rule("", ["pods"], ["get"])]), {"labels": {"feeds": "r"}})
	_decide([aggregated, binding, member], _get("secrets", "", "demo")) == "denied"
	_decide([aggregated, binding, member], _get("pods", "", "demo")) == "allowed"
}

test_a_label_feeds_the_built_in_roles_through_their_chain if {
	labels := {"rbac.authorization.k8s.io/aggregate-to-view": "true"}
	member := testing.described(testing.role("ClusterRole", "m", [testing.rule("", ["widgets"], ["get"])]), {"labels": labels})
	_decide([member, testing.binding("RoleBinding", "ClusterRole", "admin", "app")], _get("widgets", "", "demo")) == "allowed"
}
