package lib.scopecheck.rules.crd_order_test

import data.lib.scopecheck.rules.crd_order
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := crd_order.findings with input as given
}

queue := {"apiVersion": "example.com/v1", "kind": "queues", "metadata": {"name": "orders"}}

beside_its_operator(resource, sync_policy) := {
	"documents": [{"application": "operator", "contents": wired.definition("queues")}, {"application": "shop", "contents": resource}],
	"settings": {"namespace": "demo"},
	"context": {"applications": {"operator": {"kind": "Application"}, "shop": {"kind": "Application", "syncPolicy": sync_policy}}},
}

test_a_definition_in_another_application if {
	findings := crd_order.findings with input as beside_its_operator(queue, {})
	findings == {{
		"level": "failure",
		"object": "queues/demo/orders",
		"summary": "queues demo/orders may be synced before its CRD, which comes from Application operator",
		"notes": [{"label": "then", "text": "the whole Application fails its dry run, and stays unsynced once its retries are spent"}],
		"fix": "annotate it with argocd.argoproj.io/sync-options: SkipDryRunOnMissingResource=true",
		"key": "application",
		"extra": {},
		"causes": [],
	}}
}

test_unlimited_retry_heals_it if {
	found(beside_its_operator(queue, {"retry": {"limit": -1}})) == {"warning: queues demo/orders may be synced before its CRD, which comes from Application operator"}
}

test_a_resource_that_skips_its_dry_run if {
	found(beside_its_operator(wired.annotated(queue, {"argocd.argoproj.io/sync-options": "SkipDryRunOnMissingResource=true"}), {})) == set()
}

test_waves_are_read_as_argo_reads_them if {
	late := wired.annotated(wired.definition("queues"), {"argocd.argoproj.io/sync-wave": "+5"})
	given := object.union(beside_its_operator(queue, {}), {"documents": [{"application": "shop", "contents": held} | some held in [late, queue]]})
	found(given) == {"failure: queues demo/orders is applied in an earlier wave than its CRD"}
}
