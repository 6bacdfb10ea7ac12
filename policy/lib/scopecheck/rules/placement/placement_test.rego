package lib.scopecheck.rules.placement_test

import data.lib.scopecheck.rules.placement
import data.testing.cloud
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := placement.findings with input as given
}

placed(pod, intent) := object.union(cloud.on_nodes(pod, ["system", "general"]), {"settings": {"placement": [intent]}})

on_system := {"nodeSelector": {"eks.amazonaws.com/nodegroup": "system"}, "resources": {"requests": {"cpu": 1}}}

test_a_priority_class_places_nothing if {
	findings := placement.findings with input as placed({"priorityClassName": "high"}, {"nodeGroup": "system", "keepOff": ["shop"]})
	findings == {{
		"level": "failure",
		"object": "Deployment/demo/shop",
		"summary": "Deployment demo/shop belongs off node group system, but may run there",
		"notes": [{"label": "note", "text": "its PriorityClass high decides who is evicted, not where it runs"}],
		"fix": "taint the group, and tolerate the taint only in what belongs there",
		"key": "node group system: taint the group, and tolerate the taint only in what belongs there",
		"at": {"document": 0, "path": ["spec", "template", "spec"]},
	}}
}

test_a_selector_holds_a_pod if {
	found(placed(on_system, {"nodeGroup": "system", "keepOn": ["shop"]})) == set()
	found(placed(on_system, {"nodeGroup": "general", "keepOff": ["shop"]})) == set()
}

test_a_group_that_no_node_is_in if {
	found(placed({}, {"nodeGroup": "gpu", "keepOn": ["shop"]})) == {"skipped: the placement on node group gpu is not checked: no Node or NodePool in --cluster or in Terraform matches it"}
}
