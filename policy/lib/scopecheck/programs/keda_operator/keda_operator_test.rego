package lib.scopecheck.programs.keda_operator_test

import data.testing

_base := testing.needs({
	"image": "ghcr.io/kedacore/keda:2.17.0",
	"env": [{"name": "POD_NAMESPACE", "value": "demo"}, {"name": "WATCH_NAMESPACE", "value": "shop"}],
})

test_still_watches_its_own_secrets_when_narrowed if {
	{line | some line in _base; not endswith(line, " in shop")} == {
		"list,watch clustercloudeventsources.eventing.keda.sh cluster-wide",
		"list,watch clustertriggerauthentications.keda.sh cluster-wide",
		"list,watch secrets in demo",
	}
}

test_certificates_and_election if {
	needs := testing.needs({
		"image": "ghcr.io/kedacore/keda:2.17.0",
		"args": ["--leader-elect", "--enable-cert-rotation=true", "--enable-webhook-patching=false"],
		"env": [{"name": "POD_NAMESPACE", "value": "demo"}, {"name": "WATCH_NAMESPACE", "value": "shop"}],
	})
	needs - _base == {
		"create leases.coordination.k8s.io in demo",
		"get secrets named kedaorg-certs in demo",
		"get,update leases.coordination.k8s.io named operator.keda.sh in demo",
		"list,watch apiservices.apiregistration.k8s.io cluster-wide",
		"optional create secrets in demo",
		"update apiservices.apiregistration.k8s.io named v1beta1.external.metrics.k8s.io cluster-wide",
		"update secrets named kedaorg-certs in demo",
	}
	_base - needs == set()
}

test_restricted_secrets if {
	needs := testing.needs({
		"image": "ghcr.io/kedacore/keda:2.17.0",
		"env": [{"name": "POD_NAMESPACE", "value": "demo"}, {"name": "WATCH_NAMESPACE", "value": "shop"}, {"name": "KEDA_RESTRICT_SECRET_ACCESS", "value": "true"}],
	})
	needs - _base == set()
	_base - needs == {"optional list,watch secrets in shop"}
}

test_version_2_20_moves_its_events if {
	needs := testing.needs({
		"image": "ghcr.io/kedacore/keda:2.20.0",
		"env": [{"name": "POD_NAMESPACE", "value": "demo"}, {"name": "WATCH_NAMESPACE", "value": "shop"}],
	})
	needs - _base == {
		"optional create,patch events.events.k8s.io in shop",
		"optional list,watch endpointslices.discovery.k8s.io in shop",
		"optional list,watch replicasets.apps in shop",
	}
	_base - needs == {"optional create,patch events in shop"}
}

test_only_true_restricts_secrets if {
	operator := {"image": "ghcr.io/kedacore/keda:2.20.2"}
	testing.changes(operator, {"env": testing.env({"KEDA_RESTRICT_SECRET_ACCESS": "True"})}) == {"- optional list,watch secrets cluster-wide"}
	testing.changes(operator, {"env": testing.env({"KEDA_RESTRICT_SECRET_ACCESS": "False"})}) == set()
}
