package lib.scopecheck.rules.stranded_role_test

import data.lib.scopecheck.rules.stranded_role
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := stranded_role.findings with input as given
}

before := [wired.running("shop", "shop"), wired.role("shop"), wired.binding("shop", "shop", "shop")]

following := object.union(before[2], {"subjects": [{"kind": "ServiceAccount", "name": "shop", "namespace": "team"}]})

test_a_role_that_stays_while_its_workload_moves if {
	findings := stranded_role.findings with input as wired.changed(before, [wired.moved(before[0], "team"), before[1], following])
	findings == {{
		"level": "warning",
		"object": "RoleBinding/demo/shop",
		"summary": "RoleBinding demo/shop stays behind, while Deployment team/shop moves to namespace team and has no such rights there",
		"notes": [{"label": "lost", "text": "pods"}],
		"fix": "render the binding and its role in namespace team, as the workload is",
		"cause": "moving ServiceAccount/team/shop",
		"workloads": ["Deployment/team/shop"],
		"at": {"document": 2, "path": ["metadata"]},
	}}
}

test_a_role_that_follows if {
	found(wired.changed(before, [wired.moved(contents, "team") | some contents in [before[0], before[1], following]])) == set()
}

test_a_role_that_moves_to_a_watched_namespace if {
	found(wired.changed(before, [before[0], wired.moved(before[1], "team"), wired.moved(before[2], "team")])) == set()
}

test_a_workload_that_is_told_of_the_old_namespace if {
	told := wired.moved(testing.deployment("shop", {"args": ["--target=demo"]}), "team")
	found(wired.changed(before, [told, before[1], following])) == set()
}

test_a_known_need_is_left_to_missing_permission if {
	found(wired.changed(before, [wired.moved(wired.needing(before[0], "pods"), "team"), before[1], following])) == set()
}
