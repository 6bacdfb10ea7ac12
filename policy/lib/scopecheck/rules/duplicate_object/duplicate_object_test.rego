package lib.scopecheck.rules.duplicate_object_test

import data.lib.scopecheck.rules.duplicate_object
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := duplicate_object.findings with input as given
}

chart(paths) := {
	"documents": [{"path": path, "contents": wired.definition("carts")} | some path in paths],
	"context": {"appVersion": "1"},
}

twice := "CustomResourceDefinition carts.example.com is rendered twice"

test_an_object_rendered_twice if {
	findings := duplicate_object.findings with input as testing.release([testing.account("shop"), testing.account("shop")])
	findings == {{
		"level": "failure",
		"object": "ServiceAccount/demo/shop",
		"summary": "ServiceAccount demo/shop is rendered twice",
		"notes": [{"label": "effect", "text": "Helm refuses to install it, and under kubectl apply the later one replaces the earlier"}],
		"fix": "render it once, or give each its own name",
		"cause": "two of ServiceAccount/demo/shop",
		"at": {"document": 1, "path": ["metadata", "name"]},
		"related": [{"document": 0, "path": ["metadata", "name"]}],
	}}
}

test_helm_skips_a_second_copy_in_crds if {
	found(chart(["shop/crds/a.yaml", "shop/charts/db/crds/a.yaml"])) == set()
	found(chart(["shop/templates/crds/a.yaml", "shop/charts/crds/templates/a.yaml"])) == {concat(": ", ["failure", twice])}
	found(object.remove(chart(["one/crds/a.yaml", "two/crds/a.yaml"]), {"context"})) == {concat(": ", ["failure", twice])}
}

test_a_copy_among_the_templates_fails_unless_a_setting_brings_it if {
	both := chart(["shop/crds/a.yaml", "shop/templates/a.yaml"])
	found(both) == {concat(": ", ["failure", twice])}
	found(object.union(both, {"previous": both})) == {concat(": ", ["failure", twice])}
	found(object.union(both, {"previous": chart(["shop/crds/a.yaml"])})) == {concat(": ", ["warning", twice])}
}

test_hooks_clash_only_at_one_event if {
	hook := {event: wired.annotated(testing.account("shop"), {"helm.sh/hook": event}) | some event in ["test", "Test-Success", "pre-install", "crd-install"]}
	found(testing.release([hook.test, hook["pre-install"]])) == set()
	found(testing.release([hook["crd-install"], hook["crd-install"]])) == set()
	found(testing.release([hook.test, hook["Test-Success"]])) == {"failure: ServiceAccount demo/shop is rendered twice"}
}
