package lib.scopecheck.rules.unserved_api_test

import data.lib.scopecheck.rules.unserved_api
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := unserved_api.findings with input as given
}

budget(api_version) := testing.release([{"apiVersion": api_version, "kind": "PodDisruptionBudget", "metadata": {"name": "shop"}}])

on(version, given) := object.union(given, {"context": {"targetVersion": version}})

test_a_removed_version if {
	findings := unserved_api.findings with input as on("1.25.0", budget("policy/v1beta1"))
	findings == {{
		"level": "failure",
		"object": "PodDisruptionBudget/demo/shop",
		"summary": "PodDisruptionBudget demo/shop uses policy/v1beta1, which Kubernetes stopped serving in 1.25",
		"fix": "use policy/v1",
		"at": {"document": 0, "path": ["apiVersion"]},
		"extra": {},
	}}
}

test_a_version_that_is_deprecated_or_yet_to_come if {
	found(on("1.24.0", budget("policy/v1beta1"))) == {"warning: PodDisruptionBudget demo/shop uses policy/v1beta1, which is deprecated, and not served from Kubernetes 1.25"}
	found(on("1.20.0", budget("policy/v1"))) == {"failure: PodDisruptionBudget demo/shop uses policy/v1, which Kubernetes serves from 1.21, not in 1.20"}
}

test_a_served_version_or_an_unknown_cluster if {
	found(on("1.25.0", budget("policy/v1"))) == set()
	found(budget("policy/v1beta1")) == set()
}
