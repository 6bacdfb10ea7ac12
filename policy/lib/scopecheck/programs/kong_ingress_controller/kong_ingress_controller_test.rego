package lib.scopecheck.programs.kong_ingress_controller_test

import data.testing

_needs(version, env) := testing.needs({
	"image": concat(":", ["kong/kubernetes-ingress-controller", version]),
	"env": [{"name": concat("_", ["CONTROLLER", name]), "value": value} | some name, value in env],
})

test_one_namespace if {
	_needs("2.5.0", {"WATCH_NAMESPACE": "shop", "ELECTION_ID": "leader", "ENABLE_CONTROLLER_UDPINGRESS": "false"}) == {
		"list,watch secrets in shop",
		"list,watch services in shop",
		"list,watch endpoints in shop",
		"list,watch ingresses.networking.k8s.io in shop",
		"list,watch ingressclasses.networking.k8s.io cluster-wide",
		"list,watch kongclusterplugins.configuration.konghq.com cluster-wide",
		"list,watch kongconsumers.configuration.konghq.com in shop",
		"list,watch kongingresses.configuration.konghq.com in shop",
		"list,watch kongplugins.configuration.konghq.com in shop",
		"list,watch tcpingresses.configuration.konghq.com in shop",
		"optional update ingresses.networking.k8s.io/status in shop",
		"optional get,update leases.coordination.k8s.io named leader in demo",
		"optional create leases.coordination.k8s.io in demo",
		"optional create,patch events in shop",
	}
}

test_what_version_3_added if {
	_needs("3.5", {}) - _needs("2.12", {}) == {
		"list,watch configmaps cluster-wide",
		"list,watch kongcustomentities.configuration.konghq.com cluster-wide",
		"list,watch kongupstreampolicies.configuration.konghq.com cluster-wide",
		"list,watch kongvaults.configuration.konghq.com cluster-wide",
		"optional list,watch konglicenses.configuration.konghq.com cluster-wide",
	}
}

test_the_proxys_namespace_joins_the_list if {
	listed := {"WATCH_NAMESPACE": "shop"}
	_needs("2.5.0", object.union(listed, {"PUBLISH_SERVICE": "edge/proxy"})) - _needs("2.5.0", listed) == {
		"list,watch services in edge",
		"list,watch endpoints in edge",
		"list,watch ingresses.networking.k8s.io in edge",
		"list,watch kongconsumers.configuration.konghq.com in edge",
		"list,watch kongingresses.configuration.konghq.com in edge",
		"list,watch kongplugins.configuration.konghq.com in edge",
		"list,watch tcpingresses.configuration.konghq.com in edge",
		"list,watch udpingresses.configuration.konghq.com in edge",
	}
}

test_gateway_discovery_requires_the_lock if {
	_needs("3.5", {"KONG_ADMIN_SVC": "demo/admin"}) - _needs("3.5", {}) == {
		"get,update leases.coordination.k8s.io named 5b374a9e.konghq.com in demo",
		"create leases.coordination.k8s.io in demo",
	}
}

test_what_else_decides_the_election if {
	lock := _needs("3.5", {"KONG_ADMIN_SVC": "demo/admin"}) - _needs("3.5", {})
	_needs("3.5", {"KONNECT_SYNC_ENABLED": "true"}) - _needs("3.5", {}) == lock
	_needs("3.5", {"FORCE_LEADER_ELECTION": "enabled"}) - _needs("3.5", {}) == lock
	every line in _needs("3.5", {"KONG_ADMIN_SVC": "demo/admin", "FORCE_LEADER_ELECTION": "disabled"}) { not contains(line, "leases") }
}

test_guarded_metrics if {
	_needs("3.5.0", {"METRICS_ACCESS_FILTER": "rbac"}) - _needs("3.5.0", {}) == {
		"create tokenreviews.authentication.k8s.io cluster-wide",
		"create subjectaccessreviews.authorization.k8s.io cluster-wide",
	}
}
