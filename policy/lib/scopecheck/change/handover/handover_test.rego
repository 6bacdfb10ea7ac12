package lib.scopecheck.change.handover_test

import data.lib.scopecheck.report
import data.testing

_needy(workload) := testing.described(workload, {"annotations": {"scopecheck/needs": json.marshal([{
	"apiGroups": [""], "resources": ["pods"], "verbs": ["list"],
}])}})

_app := _needy(testing.deployment("app", {}))

_account := testing.account("app")

_role := testing.role("Role", "app", [testing.rule("", ["pods"], ["list"])])

_binding := testing.binding("RoleBinding", "Role", "app", "app")

_whole := [_app, _account, _role, _binding]

_other := [testing.role("Role", "other", [testing.rule("", ["events"], ["create", "patch"])]), testing.binding("RoleBinding", "Role", "other", "app")]

_between(setting, before, after) := {concat(" ", [found.level, found.rule]) | some found in reported; found.level != "skipped"} if {
	previous := object.union(testing.release(before), {"context": {"setting": setting}})
	reported := report.findings with input as object.union(testing.release(after), {"previous": previous})
}

_after(objects) := _between({"key": "x", "value": false}, _whole, objects)

test_roles_go_with_their_bindings if _after([_app, _account]) == {"left missing-permission", "left scope-narrowed"}

test_the_name_decides_no_failure if {
	every key in ["x", "rbac.create", "clusterRole.enabled", "namespaced"] {
		found := _between({"key": key, "value": false}, array.concat(_whole, _other), array.concat([_app, _account], _other))
		"left missing-permission" in found
	}
}

test_a_scope_switch_that_leaves_nothing_is_still_doubted if {
	_between({"key": "namespaced"}, _whole, [_app, _account]) == {"left missing-permission", "warning scope-narrowed"}
}

test_the_user_brings_the_role if _after([_app, _account, _binding]) - {"left scope-narrowed"} == {"left dangling-role-ref"}

test_a_binding_is_left_behind_by_the_others if {
	"warning dangling-role-ref" in _between({"key": "x"}, array.concat(_whole, _other), [_app, _account, _binding])
}

test_a_role_is_left_without_its_binding if "warning unbound-role" in _after([_app, _account, _role])

test_the_user_brings_the_account if {
	every found in _after([_app, _role, _binding]) {
		startswith(found, "left")
	}
}

test_a_setting_that_also_tells_the_pod_hands_nothing_over if {
	_after([_needy(testing.deployment("app", {"args": ["--small"]})), _account]) == {"warning missing-permission"}
}

test_a_role_that_never_granted_it_excuses_nothing if {
	weak := [_app, _account, testing.role("Role", "app", [testing.rule("", ["pods"], ["get"])]), _binding]
	"failure missing-permission" in _between({"key": "role.create"}, array.concat(weak, _other), weak)
}

test_rules_are_the_users_only_where_the_search_replaced_them if {
	emptied := [_app, _account, testing.role("Role", "app", []), _binding]
	_between({"key": "rules", "value": [], "proposed": true}, _whole, emptied) == {"left missing-permission"}
	_between({"key": "rules", "value": []}, _whole, emptied) == {"failure missing-permission"}
}
