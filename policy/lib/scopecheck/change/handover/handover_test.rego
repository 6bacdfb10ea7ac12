package lib.scopecheck.change.handover_test

import data.lib.scopecheck.report
import data.testing

_app := testing.described(testing.deployment("app", {}), {"annotations": {"scopecheck/needs": json.marshal([{
	"apiGroups": [""], "resources": ["pods"], "verbs": ["list"],
}])}})

_account := testing.account("app")

_role := testing.role("Role", "app", [testing.rule("", ["pods"], ["list"])])

_binding := testing.binding("RoleBinding", "Role", "app", "app")

_rules_after(key, objects) := {found.rule | some found in reported; found.level != "skipped"} if {
	previous := object.union(testing.release([_app, _account, _role, _binding]), {"context": {"setting": {"key": key}}})
	reported := report.findings with input as object.union(testing.release(objects), {"previous": previous})
}

test_roles_go_with_their_bindings if _rules_after("rbac.create", [_app, _account]) == set()

test_a_binding_is_left_behind if _rules_after("rbac.create", [_app, _account, _binding]) == {"dangling-role-ref"}

test_the_user_brings_the_role if _rules_after("role.create", [_app, _account, _binding]) == set()

test_the_user_brings_the_account if _rules_after("serviceAccount.create", [_app, _role, _binding]) == set()

test_the_binding_goes_with_the_account if count(_rules_after("serviceAccount.create", [_app, _role])) > 0

test_a_scope_switch_hands_nothing_over if _rules_after("namespaced", [_app, _account]) == {"missing-permission"}
