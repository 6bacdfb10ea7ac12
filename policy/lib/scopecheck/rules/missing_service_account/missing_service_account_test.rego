package lib.scopecheck.rules.missing_service_account_test

import data.lib.scopecheck.rules.missing_service_account
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := missing_service_account.findings with input as given
}

healthy := [testing.account("shop"), wired.running("web", "shop"), wired.running("worker", "shop")]

test_an_account_that_a_setting_renames_without_its_pods if {
	renamed := [testing.account("own"), wired.running("web", "shop"), wired.running("worker", "shop")]
	findings := missing_service_account.findings with input as wired.changed(healthy, renamed)
	findings == {{
		"level": "failure",
		"object": "Deployment/demo/web",
		"summary": "Deployment demo/web runs as ServiceAccount demo/shop, which is not rendered, while ServiceAccount demo/own is and goes unused",
		"notes": [{"label": "likewise", "text": "Deployment demo/worker"}, {"label": "effect", "text": "the API server refuses its pods"}],
		"fix": "run it as ServiceAccount demo/own, or render ServiceAccount demo/shop",
		"workloads": ["Deployment/demo/web", "Deployment/demo/worker"],
		"at": {"document": 1, "path": ["spec", "template", "spec", "serviceAccountName"]},
		"extra": {"objects": ["Deployment/demo/web", "Deployment/demo/worker"]},
	}}
	found(testing.release(renamed)) == set()
}

test_pods_that_take_a_name_which_their_account_ignores if {
	ignored := [testing.account("shop"), wired.running("web", "own"), wired.running("worker", "own")]
	found(wired.changed(healthy, ignored)) == {"warning: Deployment demo/web runs as ServiceAccount demo/own, which is not rendered, while ServiceAccount demo/shop is and goes unused"}
}

test_one_pod_may_be_given_an_existing_account if {
	found(wired.changed(healthy, [testing.account("shop"), wired.running("web", "own"), wired.running("worker", "shop")])) == set()
}

test_an_account_that_follows_or_is_taken_away if {
	found(wired.changed(healthy, [testing.account("own"), wired.running("web", "own"), wired.running("worker", "own")])) == set()
	found(wired.changed(healthy, [wired.running("web", "shop"), wired.running("worker", "shop")])) == set()
}

test_a_test_pod_hides_nothing if {
	smoke := wired.annotated(wired.job("smoke", ""), {"helm.sh/hook": "test-success"})
	found(testing.release([testing.account("own"), wired.running("shop", "shop"), smoke])) == {"failure: Deployment demo/shop runs as ServiceAccount demo/shop, which is not rendered, while ServiceAccount demo/own is and goes unused"}
}

computed(text) := {"text": text, "pattern": "*"}

suffixed := {"text": "{{fullname}}-scaler", "pattern": "*-scaler"}

written(asked, made) := object.union(
	testing.release([wired.running("scaler", "rel-scaler"), wired.role("scale"), wired.binding("scale", "scale", "rel-scaler")]),
	{"context": {"ownNames": ["rel"], "templates": {
		"accounts": made,
		"accountsAskedFor": {"test.yaml": [asked], "web.yaml": [computed("{{account}}")]},
	}}},
)

test_an_account_that_no_template_writes if {
	summary := "Deployment demo/scaler runs as ServiceAccount demo/rel-scaler, which no template of the chart creates"
	found(written(suffixed, [computed("{{account}}")])) == {concat(": ", ["failure", summary])}
	found(written(computed("{{fullname}}"), [])) == {concat(": ", ["failure", summary])}
	found(written({"text": "rel-scaler", "pattern": "rel-scaler"}, [])) == {concat(": ", ["warning", summary])}
}

test_an_account_that_a_template_may_write_or_a_value_names if {
	found(written(suffixed, [suffixed])) == set()
	found(written(suffixed, [computed("{{$name}}")])) == set()
	found(written(computed("{{fullname}}"), [computed("{{account}}")])) == set()
	found(written(computed("{{.Values.account}}"), [])) == set()
}
