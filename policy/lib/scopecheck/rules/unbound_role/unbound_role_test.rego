package lib.scopecheck.rules.unbound_role_test

import data.lib.scopecheck.rules.unbound_role
import data.testing
import data.testing.wired

found(given) := wired.summaries(findings) if {
	findings := unbound_role.findings with input as given
}

component(contents, name) := testing.described(contents, {"labels": {"app.kubernetes.io/component": name}})

test_a_role_with_the_name_of_a_workload if {
	findings := unbound_role.findings with input as testing.release([wired.running("shop", "shop"), wired.role("shop-role")])
	findings == {{
		"level": "warning",
		"object": "Role/demo/shop-role",
		"summary": "Role demo/shop-role is bound to nothing, while Deployment demo/shop runs as ServiceAccount demo/shop and goes without",
		"notes": [],
		"fix": "bind Role demo/shop-role to ServiceAccount demo/shop",
		"workloads": ["Deployment/demo/shop"],
	}}
}

test_a_label_counts_only_where_it_tells_workloads_apart if {
	alone := [component(wired.running("shop", "shop"), "server"), component(wired.role("support"), "server")]
	found(testing.release(alone)) == set()
	found(testing.release(array.concat(alone, [component(wired.running("db", "db"), "database")]))) == {"warning: Role demo/support is bound to nothing, while Deployment demo/shop runs as ServiceAccount demo/shop and goes without"}
}

test_a_role_whose_binding_a_setting_takes_away if {
	after := [wired.running("shop", "shop"), wired.role("leases")]
	found(wired.changed(array.concat(after, [wired.binding("leases", "leases", "shop")]), after)) == {"warning: Role demo/leases is bound to nothing, while Deployment demo/shop runs as ServiceAccount demo/shop and goes without"}
}
