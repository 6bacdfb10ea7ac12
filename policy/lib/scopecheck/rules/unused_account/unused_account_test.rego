package lib.scopecheck.rules.unused_account_test

import data.lib.scopecheck.rules.unused_account
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := unused_account.findings with input as given
}

test_an_account_with_the_name_of_a_workload_that_names_none if {
	findings := unused_account.findings with input as testing.release([testing.account("shop"), wired.running("shop", "")])
	findings == {{
		"level": "warning",
		"object": "ServiceAccount/demo/shop",
		"summary": "ServiceAccount demo/shop goes unused, while the default account runs Deployment demo/shop",
		"fix": "set serviceAccountName to shop in the pod",
		"workloads": ["Deployment/demo/shop"],
		"at": {"document": 1, "path": ["spec", "template", "spec"]},
	}}
}

test_an_account_that_a_setting_stops_the_pod_from_naming if {
	given := wired.changed([testing.account("own"), wired.running("web", "own")], [testing.account("own"), wired.running("web", "")])
	found(given) == {"warning: ServiceAccount demo/own goes unused, while the default account runs Deployment demo/web"}
}

test_accounts_for_someone_else if {
	found(testing.release([testing.account("shop-agent"), wired.running("shop", "")])) == set()
	found(testing.release([testing.account("shop"), wired.running("shop", "shop"), wired.running("shop-cache", "")])) == set()
	found(testing.release([testing.account("shop"), wired.annotated(wired.job("shop-test", ""), {"helm.sh/hook": "test"})])) == set()
}
