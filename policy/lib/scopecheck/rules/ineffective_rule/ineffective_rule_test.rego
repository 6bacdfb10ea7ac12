package lib.scopecheck.rules.ineffective_rule_test

import data.lib.scopecheck.rules.ineffective_rule
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := ineffective_rule.findings with input as given
}

granted(rule, more) := array.concat([testing.role("Role", "shop", [rule]), wired.binding("shop", "shop", "shop")], more)

named(verbs, name) := object.union(testing.rule("", ["secrets"], verbs), {"resourceNames": [name]})

secret(name) := {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}}

test_says_which_verb_is_lost_where_the_others_work if {
	findings := ineffective_rule.findings with input as testing.release(granted(named(["get", "create"], "state"), []))
	why := "this create request carries no name, so a rule with resourceNames never allows it"
	findings == {{
		"level": "warning",
		"object": "Role/demo/shop",
		"summary": concat(": ", ["Role demo/shop does not grant create on secrets", why]),
		"fix": "grant create in a rule without resourceNames",
		"permission": {"verbs": ["create"], "apiGroup": "", "resource": "secrets", "namespace": "*"},
		"key": "names",
		"cause": concat(" ", ["shop", why, "secrets"]),
		"workloads": [],
		"at": {"document": 0, "path": ["rules", 0]},
		"extra": {},
	}}
}

test_another_projects_name_is_no_slip if {
	found(testing.release(granted(named(["get"], "mesh-webhook-cert"), [secret("shop-webhook-cert")]))) == set()
	found(testing.release(granted(named(["get"], "webhook-cert"), [secret("shop-webhook-cert")]))) == {`warning: Role demo/shop grants nothing on secrets: its resourceNames has "webhook-cert", while the release renders that object as "shop-webhook-cert"`}
}

test_a_name_that_does_not_follow_a_setting if {
	given := wired.changed(granted(named(["get"], "keys"), [secret("keys")]), granted(named(["get"], "keys"), [secret("own")]))
	found(given) == {`warning: Role demo/shop grants nothing on secrets: its resourceNames has "keys", while the release renders that object as "own"`}
}

test_a_leftover_rule_is_harmless_only_where_all_needs_are_known if {
	nodes := testing.rule("", ["nodes"], ["get"])
	shop := wired.needing(wired.running("shop", "shop"), "pods")
	found(testing.release(granted(nodes, [shop]))) == {"warning: Role demo/shop grants nothing on nodes to Deployment demo/shop: a cluster-scoped kind takes a ClusterRole and a ClusterRoleBinding, and this role is only bound in a namespace"}
	found(testing.release(granted(nodes, [wired.annotated(shop, {"scopecheck/needs-complete": "true"})]))) == set()
}
