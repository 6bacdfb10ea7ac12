package lib.scopecheck.rules.dangling_role_ref_test

import data.lib.scopecheck.rules.dangling_role_ref
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := dangling_role_ref.findings with input as given
}

healthy := [wired.role("reader"), wired.binding("grant", "reader", "shop")]

test_a_binding_that_does_not_follow_a_renamed_role if {
	renamed := [wired.role("own"), wired.binding("grant", "reader", "shop")]
	findings := dangling_role_ref.findings with input as wired.changed(healthy, renamed)
	findings == {{
		"level": "failure",
		"object": "RoleBinding/demo/grant",
		"summary": "RoleBinding demo/grant grants nothing: it refers to Role demo/reader, which is not rendered, while Role demo/own is there",
		"notes": [],
		"fix": "refer to Role demo/own",
		"cause": "Role named reader",
		"workloads": [],
		"at": {"document": 1, "path": ["roleRef"]},
	}}
	found(testing.release(renamed)) == set()
}

test_a_setting_may_name_a_role_of_the_users if {
	found(wired.changed(healthy, [wired.role("reader"), wired.binding("grant", "own", "shop")])) == set()
}

test_bindings_of_one_absent_role_share_a_cause if {
	given := testing.release([wired.moved(wired.binding("read", "read", "shop"), namespace) | some namespace in ["east", "west"]])
	findings := dangling_role_ref.findings with input as given
	[[one.object, one.cause] | some one in findings] == [["RoleBinding/east/read", "Role named read"], ["RoleBinding/west/read", "Role named read"]]
}

test_a_slip_is_found_among_many_names if {
	others := [contents |
		some i in numbers.range(1, 20)
		name := substring(crypto.md5(sprintf("%d", [i])), 0, 8)
		some contents in [wired.role(concat("", ["x", name])), wired.binding(name, concat("", [name, "-elsewhere"]), "shop")]
	]
	given := testing.release(array.concat(others, [wired.role("billing"), wired.binding("grant", "biling", "shop")]))
	found(given) == {"failure: RoleBinding demo/grant grants nothing: it refers to Role demo/biling, which is not rendered, while Role demo/billing is there"}
}
