package gatekeeper_test

import data.gatekeeper
import data.testing
import data.testing.wired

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

wiring := {"checks": "wiring", "report": ["failure", "warning"]}

in_shop(contents) := wired.moved(contents, "shop")

holding(objects) := object.union_n([{"namespace": {held.metadata.namespace: {held.apiVersion: {held.kind: {held.metadata.name: held}}}}} |
	some held in objects
])

grant(role, account) := object.union(in_shop(wired.binding("grant", role, account)), {"subjects": [{"kind": "ServiceAccount", "name": account}]})

shop := [in_shop(testing.account("app")), in_shop(web), in_shop(wired.role("read")), grant("read", "app")]

test_sound_wiring if {
	{found | some held in shop; some found in reported({"object": held}, wiring, holding(shop))} == set()
}

test_an_absent_account_is_for_the_audit_alone if {
	lost := in_shop(wired.job("lost", "gone"))
	reported({"object": lost}, wiring, holding(shop)) == {["missing-service-account", "Job/shop/lost"]}
	reported({"object": lost}, {}, holding(shop)) == set()
	reported({"object": object.union(lost, {"status": {"conditions": [{"type": "Complete", "status": "True"}]}})}, wiring, holding(shop)) == set()
	reported({"object": lost}, wiring, granting({})) == {["not-synced", "Job/shop/lost"]}
}

test_a_binding_to_an_absent_role if {
	reported({"object": grant("gone", "app")}, wiring, holding(shop)) == {["dangling-role-ref", "RoleBinding/shop/grant"]}
	built_in := testing.described(grant("gone", "app"), {"labels": {"kubernetes.io/bootstrapping": "rbac-defaults"}})
	reported({"object": built_in}, wiring, holding(shop)) == set()
}

test_a_subject_in_the_wrong_namespace if {
	stray := in_shop(wired.binding("grant", "read", "app"))
	reported({"object": stray}, wiring, holding(array.concat(shop, [stray]))) == {["dangling-subject", "RoleBinding/shop/grant"]}
	reported({"object": grant("read", "scraper")}, wiring, holding(shop)) == set()
}

test_a_rule_that_grants_nothing_unless_another_grant_covers_it if {
	nodes := in_shop(testing.role("Role", "read", [rule("nodes")]))
	reported({"object": nodes}, wiring, holding(shop)) == {["ineffective-rule", "Role/shop/read"]}

	binding := object.union(testing.binding("ClusterRoleBinding", "ClusterRole", "nodes", "app"), {"subjects": [{"kind": "ServiceAccount", "name": "app", "namespace": "shop"}]})
	wide := {"ClusterRole": {"nodes": testing.role("ClusterRole", "nodes", [rule("nodes")])}, "ClusterRoleBinding": {"nodes": binding}}
	reported({"object": nodes}, wiring, object.union(holding(shop), {"cluster": {rbac: wide}})) == set()
}
