package lib.scopecheck.needs.derived_test

import data.lib.scopecheck.needs
import data.testing

_row(verb, resource, more) := object.union(
	{
		"verbs": [verb], "group": "", "resource": resource, "name": "", "in": "<own>",
		"optional": false, "reason": "main.go:7", "call": {"file": "main.go", "line": 7},
	},
	more,
)

_case(ways, doubt, rows) := {"ways": ways, "doubt": doubt, "rows": rows}

_table(cases) := {
	"origin": "source",
	"tests": [
		{"keys": ["--sync"], "check": "on", "text": ""},
		{"keys": ["$WATCH"], "check": "given", "text": ""},
		{"keys": ["words"], "check": "lists", "text": "certs"},
	],
	"cases": cases,
	"calls": [],
	"unresolved": [],
}

# The account may read pods in its own namespace.
_release(container, cases, more) := object.union(
	testing.release([
		testing.deployment("app", container),
		testing.account("app"),
		testing.role("Role", "app", [testing.rule("", ["pods"], ["get", "list", "watch"])]),
		testing.binding("RoleBinding", "Role", "app", "app"),
	]),
	{"context": {"derived": object.union(
		{"tables": {"cmd": _table(cases)}, "containers": {"Deployment/demo/app/main": {"table": "cmd"}}},
		more,
	)}},
)

_findings(container, cases, more) := testing.findings("missing-permission", _release(container, cases, more))

_secrets := [_case([[1]], "", [_row("get", "secrets", {})])]

_refused := "Deployment demo/app cannot get secrets in namespace demo"

test_a_call_that_runs_fails if {
	_findings({"args": ["--sync"]}, _secrets, {}) == {concat(": ", ["failure", _refused])}
}

test_a_call_that_does_not_run_is_absent if {
	_findings({"args": ["--sync=false"]}, _secrets, {}) == set()
}

test_a_value_from_a_secret_leaves_it_open if {
	container := {"args": ["--sync=$(ON)"], "env": [{"name": "ON", "valueFrom": {"secretKeyRef": {"name": "a", "key": "b"}}}]}
	_findings(container, _secrets, {}) == {concat(": ", ["warning", _refused])}
}

test_another_tag_only_warns if {
	match := {"containers": {"Deployment/demo/app/main": {"tag": "0.9"}}}
	_findings({"args": ["--sync"]}, _secrets, match) == {concat(": ", ["warning", _refused])}
}

test_the_arguments_of_the_image_count if {
	match := {"containers": {"Deployment/demo/app/main": {"args": ["--sync"]}}}
	_findings({}, _secrets, match) == {concat(": ", ["failure", _refused])}
}

test_a_marker_that_was_found_only_warns if {
	_findings({}, [_case([[]], "", [_row("get", "secrets", {"role": "marked"})])], {}) == {concat(": ", ["warning", _refused])}
}

test_a_marker_for_what_a_built_in_group_lacks_is_no_need if {
	_findings({}, [_case([[]], "", [_row("get", "secrets", {"role": "marked", "group": "apps"})])], {}) == set()
}

test_a_marker_for_what_is_only_authorized_is_a_need if {
	count(_findings({}, [_case([[]], "", [_row("impersonate", "users", {"role": "marked"})])], {})) == 1
}

test_a_marker_for_a_custom_group_is_a_need if {
	cases := [_case([[]], "", [_row("get", "secrets", {"role": "marked", "group": "vault.test"})])]
	_findings({}, cases, {}) == {"warning: Deployment demo/app cannot get secrets.vault.test in namespace demo"}
}

_cache := [
	_case([[2]], "", [_row("watch", "pods", {"told": {"keys": ["$WATCH"]}})]),
	_case([[-2]], "", [_row("watch", "pods", {"in": ""})]),
]

test_a_cache_that_is_told_no_namespace_is_cluster_wide if {
	_findings({}, _cache, {}) == {"failure: Deployment demo/app cannot watch pods cluster-wide"}
}

test_a_cache_keeps_to_the_namespaces_that_it_is_told if {
	container := {"env": [{"name": "WATCH", "value": "demo,shop"}]}
	_findings(container, _cache, {}) == {"failure: Deployment demo/app cannot watch pods in namespace shop"}
}

_switched := {"switched": {"test.yaml": {"/secrets": ["get"], "/pods": ["patch"]}}}

test_a_rule_under_a_setting_settles_an_open_need if {
	_findings({}, [_case([[]], "setting", [_row("get", "secrets", {})])], _switched) == set()
}

test_the_rule_of_another_account_settles_nothing if {
	given := _release({}, [_case([[]], "setting", [_row("get", "secrets", {})])], {"switched": {"other.yaml": {"/secrets": ["get"]}}})
	other := {"path": "chart/other.yaml", "contents": testing.role("Role", "other", [testing.rule("", ["secrets"], ["get"])])}
	both := object.union(given, {"documents": array.concat(given.documents, [other])})
	testing.findings("missing-permission", both) == {concat(": ", ["warning", _refused])}
}

test_a_rule_under_a_setting_does_not_settle_a_sure_need if {
	_findings({"args": ["--sync"]}, _secrets, _switched) == {concat(": ", ["failure", _refused])}
}

test_a_verb_of_a_resource_in_use_is_not_settled if {
	cases := [_case([[]], "data", [_row("patch", "pods", {})])]
	_findings({}, cases, _switched) == {"warning: Deployment demo/app cannot patch pods in namespace demo"}
}

test_an_unknown_call_counts_only_for_its_own_subcommand if {
	cases := [_case([[]], "", [_row("get", "pods", {})]), object.union(_case([[3]], "data", []), {"calls": ["main.go:9: List"]})]
	serving := needs.profiles[0] with input as _release({"args": ["serve"]}, cases, {})
	serving.coverage == "known"
	rotating := needs.profiles[0] with input as _release({"args": ["certs"]}, cases, {})
	rotating.unchecked == {"its source, at main.go:9: List"}
}
