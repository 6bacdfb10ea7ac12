package lib.scopecheck.needs.conventions.applying_test

import data.testing

_unread := {"appliesUnread": true, "needs": [], "unresolved": ["its manifest is not mounted"]}

_findings(verbs, facts) := testing.findings("missing-permission", {
	"documents": [
		{"contents": testing.deployment("hook", {"command": ["kubectl"]}), "facts": facts},
		{"contents": testing.role("Role", "hook", [testing.rule("", ["configmaps", "events"], verbs)])},
		{"contents": testing.binding("RoleBinding", "Role", "hook", "hook")},
	],
	"settings": {"namespace": "demo"},
})

_warned(verbs, facts) := {line | some line in _findings(verbs, facts); not startswith(line, "skipped")}

test_what_it_may_patch_it_must_be_able_to_create if {
	_warned(["get", "patch"], _unread) == {"warning: Deployment demo/hook cannot create configmaps in namespace demo"}
	_warned(["get", "patch", "create"], _unread) == set()
}

test_a_patch_that_another_command_may_explain_shows_nothing if {
	_warned(["patch"], object.union(_unread, {"needs": [{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["patch"]}]})) == set()
	_warned(["patch"], object.union(_unread, {"unresolved": ["its manifest is not mounted", "it runs a plugin"]})) == set()
}
