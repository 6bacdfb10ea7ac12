package lib.scopecheck.rules.unschedulable_test

import data.lib.scopecheck.rules.unschedulable
import data.testing.cloud
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := unschedulable.findings with input as given
}

selecting(group) := {"nodeSelector": {"eks.amazonaws.com/nodegroup": group}}

test_a_selector_that_no_node_meets if {
	findings := unschedulable.findings with input as cloud.on_nodes(selecting("gpu"), ["general"])
	findings == {{
		"level": "failure",
		"object": "Deployment/demo/shop",
		"summary": "Deployment demo/shop fits no node: none meets its nodeSelector and node affinity",
		"notes": [],
		"fix": "correct them, or label a node",
		"key": "nodes",
		"at": {"document": 0, "path": ["spec", "template", "spec", "nodeSelector"]},
	}}
}

test_a_request_beyond_every_node if {
	found(cloud.on_nodes({"containers": [{"name": "main", "resources": {"requests": {"cpu": 3}}}]}, ["general"])) == {"failure: Deployment demo/shop fits no node: it requests 3000m of cpu, more than any has"}
}

test_a_pod_that_fits_or_whose_nodes_are_unknown if {
	found(cloud.on_nodes(selecting("gpu"), ["general", "gpu"])) == set()
	found(cloud.on_nodes(selecting("gpu"), [])) == set()
}
