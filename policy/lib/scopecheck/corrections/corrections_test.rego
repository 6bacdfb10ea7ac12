package lib.scopecheck.corrections_test

import data.lib.scopecheck.corrections

test_changes_only_the_requests_that_it_picks if {
	rows := {{"verbs": ["get", "list", "update"], "on": ["pods", "secrets"], "in": ["a"]}, {"urls": ["/metrics"]}}
	corrected := corrections.applied(rows, [
		{"on": ["secrets"], "set": {"in": []}},
		{"on": ["secrets"], "verbs": ["update"], "set": {"in": ["b"], "optional": true}},
	])
	{row | some row in corrected} == {
		{"urls": ["/metrics"]},
		{"verbs": ["get", "list", "update"], "on": ["pods"], "in": ["a"]},
		{"verbs": ["get", "list"], "on": ["secrets"], "in": []},
		{"verbs": ["update"], "on": ["secrets"], "in": ["b"], "optional": true},
	}
}
