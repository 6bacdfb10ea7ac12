package gatekeeper_test

import data.gatekeeper

rbac := "rbac.authorization.k8s.io/v1"

reader(name, resource, annotations) := {
	"apiVersion": "apps/v1",
	"kind": "Deployment",
	"metadata": {"name": name, "annotations": object.union(annotations, {"scopecheck/needs": json.marshal([rule(resource)])})},
	"spec": {"template": {"spec": {"serviceAccountName": "app", "containers": [{"name": "app", "image": "app"}]}}},
}

rule(resource) := {"apiGroups": [""], "resources": [resource], "verbs": ["get"]}

granting(role) := {
	"cluster": {rbac: {"ClusterRole": {"app": object.union({"apiVersion": rbac, "kind": "ClusterRole", "metadata": {"name": "app"}}, role)}}},
	"namespace": {"shop": {rbac: {"RoleBinding": {"app": {
		"apiVersion": rbac,
		"kind": "RoleBinding",
		"metadata": {"name": "app", "namespace": "shop"},
		"roleRef": {"kind": "ClusterRole", "name": "app"},
		"subjects": [{"kind": "ServiceAccount", "name": "app"}],
	}}}}},
}

reported(review, parameters, inventory) := {[found.details.rule, found.details.object] | some found in violations} if {
	request := {"review": object.union({"namespace": "shop"}, review), "parameters": parameters}
	violations := gatekeeper.violation with input as request with data.inventory as inventory
}

web := reader("web", "pods", {})

denied := {["missing-permission", "Deployment/shop/web"]}

test_takes_the_namespace_from_the_review if {
	reported({"object": web}, {}, granting({"rules": [rule("pods")]})) == set()
	reported({"object": web, "namespace": "other"}, {}, granting({"rules": [rule("pods")]})) == {["missing-permission", "Deployment/other/web"]}
}

test_an_absent_role_grants_nothing if {
	reported({"object": web}, {}, object.remove(granting({}), {"cluster"})) == denied
}

test_trusts_the_rules_that_a_live_controller_aggregated if {
	live := {"metadata": {"uid": "1"}, "aggregationRule": {"clusterRoleSelectors": [{}]}, "rules": [rule("secrets")]}
	reported({"object": web}, {}, granting(live)) == denied
}

test_lets_a_workload_go if {
	reported({"object": web, "operation": "DELETE"}, {}, granting({})) == set()
	reported({"object": object.union(web, {"metadata": {"deletionTimestamp": "2030-01-01T00:00:00Z"}})}, {}, granting({})) == set()
}

test_reports_what_an_operator_controls if {
	owned := object.union(web, {"metadata": {"ownerReferences": [{"kind": "Widget", "name": "web", "controller": true}]}})
	reported({"object": owned}, {}, granting({})) == denied
}

test_an_inventory_without_rbac_is_not_synced if {
	reported({"object": web}, {}, {}) == {["not-synced", "Deployment/shop/web"]}
	reported({"object": json.remove(web, ["metadata/annotations"])}, {}, {}) == {["not-synced", "Deployment/shop/web"]}
	reported({"object": web, "operation": "DELETE"}, {}, {}) == set()
}

test_applies_waivers_and_levels if {
	reported({"object": web}, {"waivers": [{"rule": "missing-permission", "reason": "known"}]}, granting({})) == set()
	reported({"object": web}, {"levels": {"missing-permission": "warning"}}, granting({})) == set()
	reported({"object": web}, {"levels": {"missing-permission": "warning"}, "report": ["warning"]}, granting({})) == denied
}

test_a_grant_that_serves_a_sibling_is_no_excess if {
	review := {"object": reader("web", "pods", {"scopecheck/needs-complete": "true"})}
	alone := granting({"rules": [rule("pods"), rule("secrets")]})
	reported(review, {"report": ["warning"]}, alone) == {["excess-permission", "Deployment/shop/web"]}

	sibling := object.union(reader("worker", "secrets", {}), {"metadata": {"namespace": "shop"}})
	together := object.union(alone, {"namespace": {"shop": {"apps/v1": {"Deployment": {"worker": sibling}}}}})
	reported(review, {"report": ["warning"]}, together) == set()
}
