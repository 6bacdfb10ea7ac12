package lib.scopecheck.report.waivers_test

import data.lib.scopecheck.report.waivers

test_when_limits_a_waiver_to_values[name] if {
	some name, [when, values, holds] in {
		"same": [{"a.b": false}, {"a.b": false}, true],
		"other": [{"a.b": false}, {"a.b": true}, false],
		"as text": [{"a": "2"}, {"a": 2}, true],
		"one of two": [{"a": 1, "b": 1}, {"a": 1, "b": 2}, false],
		"any": [{"a": "*"}, {"a": ["x"]}, true],
		"empty": [{"a": "*"}, {"a": []}, false],
		"nested": [{"a": {"b": 1}}, {"a": {"b": 1, "c": 2}}, true],
		"no chart": [{"a": 1}, {}, false],
	}
	given := {"settings": {"waivers": [{"rule": "r", "reason": "x", "when": when}]}, "context": {"values": values}}
	matched := waivers.matching({"rule": "r", "object": "Pod/demo/app", "workloads": []}) with input as given
	count(matched) == to_number(holds)
}
