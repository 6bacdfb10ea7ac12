package lib.scopecheck.rules.contract_test

import data.lib.scopecheck.rules.contract
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := contract.findings with input as given
}

under(terms) := object.union(
	testing.release([wired.running("shop", "shop"), wired.role("shop"), wired.binding("shop", "shop", "shop")]),
	{"context": {"contract": object.union({"workload": "Deployment/shop"}, terms)}},
)

test_what_a_workload_cannot_do_by_contract if {
	findings := contract.findings with input as under({"cannot": [testing.rule("", ["pods"], ["*"])]})
	findings == {{
		"level": "failure",
		"object": "Deployment/demo/shop",
		"summary": "Deployment demo/shop can get pods in namespace demo",
		"notes": [{"label": "by", "text": "Role demo/shop through RoleBinding demo/shop"}],
		"permission": {"verbs": ["get"], "apiGroup": "", "resource": "pods", "namespace": "demo"},
		"key": "cannot",
		"at": {"document": 1, "path": ["rules", 0]},
	}}
}

test_a_contract_that_holds if {
	found(under({"account": "demo/shop", "namespaced": true, "absent": ["Secret/*"], "can": [testing.rule("", ["pods"], ["get"])]})) == set()
}

test_other_broken_terms if {
	found(under({"account": "demo/other", "absent": ["Role/*"], "can": [testing.rule("", ["pods"], ["list"])]})) == {
		"failure: Deployment demo/shop runs as ServiceAccount demo/shop, not as demo/other",
		"failure: Deployment demo/shop cannot list pods in namespace demo",
		"failure: the release holds Role demo/shop",
	}
}

test_a_selector_that_matches_nothing if {
	found(under({"workload": "Job/*"})) == {`failure: no workload matches "Job/*"; the release has Deployment/demo/shop`}
}
