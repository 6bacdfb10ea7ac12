package lib.scopecheck.programs.opentelemetry_operator_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":", ["ghcr.io/open-telemetry/opentelemetry-operator/opentelemetry-operator", version]), "args": args})

test_what_it_cannot_work_without_follows_its_namespaces if {
	needs := _needs("0.158.0", ["--watch-namespace=shop", "--feature-gates=-operator.networkpolicy"])
	{regex.replace(line, `.* `, "") | some line in needs; not startswith(line, "optional")} == {"shop"}
}

test_its_own_network_policy_became_the_default if {
	fence := {
		"create networkpolicies.networking.k8s.io in demo",
		"get deployments.apps named opentelemetry-operator-controller-manager in demo",
		"list endpointslices.discovery.k8s.io in default",
	}
	_needs("0.158.0", []) - _needs("0.157.0", []) == fence
	_needs("0.157.0", ["--feature-gates=+operator.networkpolicy"]) - _needs("0.157.0", []) == fence
}

test_leader_election if {
	_needs("0.158.0", ["--enable-leader-election"]) - _needs("0.158.0", []) == {
		"get,update leases.coordination.k8s.io named 9f7554c3.opentelemetry.io in demo",
		"create leases.coordination.k8s.io in demo",
	}
}

test_switches_that_reach_further if {
	operator := {"image": "otel/opentelemetry-operator:0.158.0", "args": ["--watch-namespace=shop"]}
	switches := testing.env({"TLS_CLUSTER_PROFILE": "true", "ENABLE_CR_METRICS": "true", "OPENSHIFT_CREATE_DASHBOARD": "true"})
	testing.changes(operator, {"env": switches}) == {
		"+ get,list,watch apiservers.config.openshift.io cluster-wide",
		"+ optional list opentelemetrycollectors.opentelemetry.io cluster-wide",
		"+ optional create,get,update configmaps in openshift-config-managed",
	}
}

test_gates_that_reach_further if {
	changes := testing.changes({"image": "otel/opentelemetry-operator:0.158.0"}, {"args": ["--feature-gates=-operator.networkpolicy,operator.clusterobservability"]})
	"- get deployments.apps named opentelemetry-operator-controller-manager in demo" in changes
	"+ list,watch namespaces cluster-wide" in changes
}
