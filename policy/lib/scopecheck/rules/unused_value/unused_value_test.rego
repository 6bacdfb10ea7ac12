package lib.scopecheck.rules.unused_value_test

import data.lib.scopecheck.rules.unused_value
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := unused_value.findings with input as given
}

leaving(unread) := object.union(
	testing.release([{"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": "shop"}}]),
	{"context": {"declarations": [{"document": 0, "unreadValues": unread}]}},
)

test_a_key_that_no_chart_reads if {
	path := ["spec", "source", "helm", "valuesObject", "colour"]
	findings := unused_value.findings with input as leaving([{"key": "colour", "path": path}])
	findings == {{
		"level": "warning",
		"object": "Application/demo/shop",
		"summary": "Application demo/shop sets the value colour, which none of its charts reads",
		"fix": "correct the key, or remove it from valuesObject",
		"key": "colour",
		"at": {"document": 0, "path": path},
	}}
}

test_all_keys_are_read if found(leaving([])) == set()
