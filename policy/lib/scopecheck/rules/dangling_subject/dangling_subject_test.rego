package lib.scopecheck.rules.dangling_subject_test

import data.lib.scopecheck.rules.dangling_subject
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := dangling_subject.findings with input as given
}

healthy := [testing.account("shop"), wired.running("web", "shop"), wired.role("read"), wired.binding("read", "read", "shop")]

test_a_binding_that_does_not_follow_a_renamed_account if {
	renamed := [testing.account("own"), wired.running("web", "own"), wired.role("read"), wired.binding("read", "read", "shop")]
	findings := dangling_subject.findings with input as wired.changed(healthy, renamed)
	findings == {{
		"level": "failure",
		"object": "RoleBinding/demo/read",
		"summary": "RoleBinding demo/read names ServiceAccount demo/shop, which nothing runs as, while ServiceAccount demo/own, the account of Deployment demo/web, goes without",
		"notes": [],
		"fix": "name ServiceAccount demo/own there",
		"workloads": ["Deployment/demo/web"],
		"at": {"document": 3, "path": ["subjects", 0]},
		"extra": {},
	}}
	found(testing.release(renamed)) == set()
}

test_a_binding_that_follows_an_existing_account_without_the_pod if {
	after := [wired.running("web", "shop"), wired.role("read"), wired.binding("read", "read", "own")]
	found(wired.changed(healthy, after)) == {"failure: RoleBinding demo/read names ServiceAccount demo/own, which nothing runs as, while ServiceAccount demo/shop, the account of Deployment demo/web, goes without"}
}

test_a_setting_may_grant_to_someone_else if {
	after := [testing.account("shop"), wired.running("web", "shop"), wired.role("read"), wired.binding("read", "read", "scraper")]
	found(wired.changed(healthy, after)) == set()
}

test_a_bound_account_whose_pod_runs_as_default if {
	found(testing.release([testing.account("shop"), wired.running("shop-web", ""), wired.role("read"), wired.binding("read", "read", "shop")])) == {"warning: RoleBinding demo/read names ServiceAccount demo/shop, which nothing runs as, while ServiceAccount demo/default, the account of Deployment demo/shop-web, goes without"}
}
