package lib.scopecheck.rules.missing_reference_test

import data.lib.scopecheck.rules.missing_reference
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := missing_reference.findings with input as given
}

beside_its_config(container) := testing.release([
	testing.deployment("shop", container),
	{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "shop-config"}, "data": {"mode": "fast"}},
])

test_a_slip_in_a_name if {
	findings := missing_reference.findings with input as beside_its_config({"envFrom": [{"configMapRef": {"name": "shop-confg"}}]})
	findings == {{
		"level": "failure",
		"object": "Deployment/demo/shop",
		"summary": "Deployment demo/shop needs ConfigMap demo/shop-confg, which nothing provides",
		"notes": [{"label": "near", "text": "ConfigMap demo/shop-config"}],
		"fix": "create it, or correct the name",
		"key": "ConfigMap shop-confg",
		"workloads": ["Deployment/demo/shop"],
		"at": {"document": 0, "path": ["spec", "template", "spec", "containers", 0, "envFrom", 0]},
		"extra": {},
	}}
}

test_an_absent_key if {
	found(beside_its_config({"env": [{"name": "A", "valueFrom": {"configMapKeyRef": {"name": "shop-config", "key": "speed"}}}]})) == {"failure: Deployment demo/shop needs the key speed of ConfigMap demo/shop-config"}
}

test_what_is_optional_or_may_come_from_elsewhere if {
	found(beside_its_config({"envFrom": [{"configMapRef": {"name": "shop-confg", "optional": true}}]})) == set()
	found(beside_its_config({"envFrom": [{"configMapRef": {"name": "cluster-facts"}}]})) == set()
}
