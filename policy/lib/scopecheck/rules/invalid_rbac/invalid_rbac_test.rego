package lib.scopecheck.rules.invalid_rbac_test

import data.lib.scopecheck.rules.invalid_rbac
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := invalid_rbac.findings with input as given
}

test_what_the_api_server_refuses if {
	findings := invalid_rbac.findings with input as testing.release([testing.role("Role", "idle", [testing.rule("", ["pods"], [])])])
	findings == {{
		"level": "failure",
		"object": "Role/demo/idle",
		"summary": "Role demo/idle is refused by the API server: rules[0] has no verbs",
		"fix": "correct rules[0]",
		"key": "failure",
		"at": {"document": 0, "path": ["rules", 0]},
	}}
}

test_a_cluster_binding_to_a_role if {
	found(testing.release([testing.binding("ClusterRoleBinding", "Role", "wide", "shop")])) == {`failure: ClusterRoleBinding wide is refused by the API server: roleRef has the kind "Role", where a ClusterRoleBinding takes ClusterRole`}
}

test_an_unknown_field if {
	given := testing.release([testing.role("Role", "read", [object.union(testing.rule("", ["pods"], ["get"]), {"resourceName": ["a"]})])])
	found(given) == {`warning: Role demo/read is refused by kubectl, and loses a field under Helm: rules[0] has the unknown key "resourceName" (did you mean "resourceNames"?)`}
}

test_sound_objects if {
	found(testing.release([testing.account("shop"), wired.role("system:read"), wired.binding("read", "system:read", "shop")])) == set()
}
