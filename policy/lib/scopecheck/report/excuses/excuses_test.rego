package lib.scopecheck.report.excuses_test

import data.lib.scopecheck.report.excuses
import data.testing
import data.testing.wired

shop := [wired.running("shop", "shop"), testing.account("shop")]

policy := {"apiVersion": "policy/v1beta1", "kind": "PodSecurityPolicy", "metadata": {"name": "shop"}}

failure(rule, id) := {"level": "failure", "rule": rule, "object": id, "key": "", "notes": [], "workloads": []}

refusal := failure("missing-permission", "Deployment/demo/shop")

outcome(found, given) := [excused.level, object.get(excused, "excuse", "")] if {
	excused := excuses.applied(found) with input as given
}

stands := ["failure", ""]

proposed(proposal) := object.union(testing.release(shop), {"context": {"proposal": proposal}})

switched(setting, after) := object.union(wired.changed(shop, after), {"previous": {"context": {"setting": setting}}})

legacy := {"key": "legacy", "value": true, "proposed": true}

opt_in := "legacy is an opt-in for clusters that still serve PodSecurityPolicy"

test_a_lowered_finding_says_why if {
	excused := excuses.applied(refusal) with input as proposed({"companion": "watchNamespace"})
	excused == object.union(refusal, {
		"level": "warning",
		"excuse": "this setting wants watchNamespace beside it, and that cures it",
		"notes": [{"label": "lowered", "text": "this setting wants watchNamespace beside it, and that cures it"}],
	})
}

test_a_failure_under_the_users_values_stays_one if {
	outcome(refusal, testing.release(shop)) == stands
	outcome(failure("unserved-api", "PodSecurityPolicy//shop"), switched(object.remove(legacy, {"proposed"}), array.concat(shop, [policy]))) == stands
}

test_an_opt_in_for_old_clusters if {
	given := switched(legacy, array.concat(shop, [policy]))
	outcome(failure("unserved-api", "PodSecurityPolicy//shop"), given) == ["left", opt_in]
	outcome(failure("invalid-rbac", "Role/demo/shop"), given) == ["warning", opt_in]
}

test_a_switch_that_brings_a_workload_is_a_feature if {
	outcome(refusal, switched(legacy, array.concat(shop, [policy, wired.running("cache", "shop")]))) == stands
}

test_a_switch_that_brings_a_served_api_is_no_opt_in if {
	outcome(refusal, switched(legacy, array.concat(shop, [object.union(policy, {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget"})]))) == stands
}

test_a_companion_does_not_excuse_objects_that_contradict_each_other if {
	outcome(failure("dangling-subject", "RoleBinding/demo/shop"), proposed({"companion": "serviceAccount.name"})) == stands
}

test_a_switch_that_takes_the_account_away_wants_a_name if {
	given := object.union(
		switched({"key": "serviceAccount.create", "value": false, "proposed": true}, [shop[0]]),
		{"context": {"proposal": {"companion": "serviceAccount.name"}}},
	)
	outcome(failure("dangling-subject", "RoleBinding/demo/shop"), given) == ["warning", "this setting wants serviceAccount.name beside it, and that cures it"]
}

test_a_made_up_name_only_counts_beside_a_second_setting if {
	made_up := {"key": "namespace", "madeUp": true}
	pair := proposed({"settings": [made_up, {"key": "scoped"}]})
	outcome(refusal, pair) == ["warning", "it takes a made-up name and a second setting together, which the chart may rule out"]
	outcome(failure("dangling-subject", "RoleBinding/demo/shop"), pair) == stands
	outcome(refusal, proposed({"settings": [made_up]})) == stands
	outcome(refusal, proposed({"settings": [{"key": "lite"}, {"key": "scoped"}]})) == stands
}

test_a_name_that_the_chart_does_not_offer if {
	given := proposed({"settings": [{"key": "rbac.name", "madeUp": true, "unoffered": true}]})
	outcome(refusal, given) == ["warning", "the chart's values do not offer rbac.name"]
}

test_a_name_that_stands_apart_from_the_charts_account if {
	absent := failure("missing-service-account", "Deployment/demo/shop")
	name := {"key": "runAs", "value": "shop", "madeUp": true}
	outcome(absent, proposed({"settings": [name]}))[0] == "warning"
	outcome(absent, proposed({"settings": [object.union(name, {"shapesAccount": true})]})) == stands
	outcome(absent, proposed({"settings": [object.union(name, {"value": "team"})]})) == stands
}

test_a_contract_is_never_lowered if outcome(failure("contract", "Deployment/demo/shop"), proposed({"companion": "name"})) == stands

test_iam_roles_are_only_held_to_the_users_values if {
	outcome(failure("missing-cloud-permission", "Deployment/demo/shop"), proposed({}))[0] == "left"
	outcome(failure("missing-cloud-permission", "Deployment/demo/shop"), testing.release(shop)) == stands
}
