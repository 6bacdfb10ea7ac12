package lib.scopecheck.rules.incomplete_grant_test

import data.lib.scopecheck.needs
import data.lib.scopecheck.rules.incomplete_grant
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := incomplete_grant.findings with input as given
}

granted(workload, rules) := [workload, testing.role("Role", "shop", rules), wired.binding("shop", "shop", "shop")]

shop := wired.running("shop", "shop")

leases := testing.rule("coordination.k8s.io", ["leases"], ["get", "create", "update"])

status := testing.rule("example.com", ["carts/status"], ["patch", "update"])

test_events_that_cannot_be_patched if {
	findings := incomplete_grant.findings with input as testing.release(granted(shop, [testing.rule("", ["events"], ["create"]), status]))
	findings == {{
		"level": "warning",
		"object": "Deployment/demo/shop",
		"summary": "Deployment demo/shop may create events but not patch them",
		"notes": [{"label": "effect", "text": "an event that repeats is refused, and logged as an error"}],
		"fix": `add {apiGroups: [""], resources: [events], verbs: [patch]} to Role demo/shop`,
		"permission": {"verbs": ["patch"], "apiGroup": "", "resource": "events", "namespace": "demo"},
		"at": {"document": 1, "path": ["rules", 0]},
	}}
}

test_a_lease_without_core_events if {
	lacking := {"warning: Deployment demo/shop may take a Lease but not record events"}
	found(testing.release(granted(shop, [leases, status]))) == lacking
	found(testing.release(granted(shop, [leases, testing.rule("events.k8s.io", ["events"], ["create", "patch"])]))) == lacking
	found(testing.release(granted(shop, [leases, status, testing.rule("", ["events"], ["create", "patch"])]))) == set()
}

test_a_program_that_is_no_controller if {
	found(testing.release(granted(shop, [leases]))) == set()
	found(testing.release(granted(shop, [testing.rule("", ["events"], ["create"]), testing.rule("", ["pods"], ["watch"])]))) == set()
}

test_known_needs_leave_nothing_to_guess if {
	found(testing.release(granted(wired.needing(shop, "pods"), [leases, status]))) == set()
}

shipped(watched, words) := object.union(
	testing.release(array.concat(
		granted(shop, [testing.rule("example.com", watched, ["list", "watch"])]),
		[wired.definition("carts"), wired.definition("orders")],
	)),
	{"context": {"templates": {"ruleWords": words}}},
)

test_a_definition_that_no_rule_mentions if {
	found(shipped(["carts"], ["carts"])) == {"warning: CustomResourceDefinition orders.example.com is shipped, but no rule lets Deployment demo/shop read it"}
}

test_a_complete_entry_leaves_nothing_to_guess if {
	every complete, total in {true: 0, false: 1} {
		profile := object.union(needs.profiles[0], {"programs": [{"complete": complete}]}) with input as shipped(["carts"], ["carts"])
		count(found(shipped(["carts"], ["carts"]))) == total with needs.profiles as [profile]
	}
}

test_definitions_that_are_read_switched_off_or_another_programs if {
	found(shipped(["*"], [])) == set()
	found(shipped(["carts"], ["carts", "orders"])) == set()
	found(shipped(["stock"], ["stock"])) == set()
}
