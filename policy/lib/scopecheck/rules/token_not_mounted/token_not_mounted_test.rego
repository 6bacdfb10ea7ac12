package lib.scopecheck.rules.token_not_mounted_test

import data.lib.scopecheck.rules.token_not_mounted
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := token_not_mounted.findings with input as given
}

shop := wired.needing(wired.running("shop", "shop"), "pods")

withholding := object.union(testing.account("shop"), {"automountServiceAccountToken": false})

test_an_account_that_withholds_its_token if {
	findings := token_not_mounted.findings with input as testing.release([shop, withholding])
	findings == {{
		"level": "failure",
		"object": "Deployment/demo/shop",
		"summary": "Deployment demo/shop has no token for ServiceAccount demo/shop: the account sets automountServiceAccountToken to false",
		"notes": [{"label": "needs", "text": "to get pods in namespace demo, since its scopecheck/needs annotation says so"}],
		"fix": "set automountServiceAccountToken to true in the pod, or mount a projected token",
		"at": {"document": 1, "path": ["automountServiceAccountToken"]},
	}}
}

test_a_pod_that_asks_for_the_token_or_needs_none if {
	found(testing.release([object.union(shop, {"spec": {"template": {"spec": {"automountServiceAccountToken": true}}}}), withholding])) == set()
	found(testing.release([wired.running("shop", "shop"), withholding])) == set()
}
