package lib.scopecheck.needs.declared_test

import data.lib.scopecheck.needs.declared

_workload(side) := {"namespace": "demo", "object": {"body": {}}, "template": {}, "id": "Pod/demo/a", "account": "ServiceAccount/demo/a", "facts": {"needs": [{
	"verbs": ["get"],
	"apiGroups": words,
	"resources": words,
	"resourceNames": words,
	"namespaces": words,
}]}} if {
	words := [sprintf("w%d", [number]) | some number in numbers.range(1, side)]
}

test_a_small_product_is_checked_whole if {
	count(declared.needs(_workload(3))) == 81
	declared.unresolved(_workload(3)) == set()
}

test_of_a_large_product_each_word_is_checked_once_and_the_report_says_so if {
	count(declared.needs(_workload(30))) == 120
	declared.unresolved(_workload(30)) == {"a need stands for 810000 requests, so each of its words was tried in only one; split it"}
}
