package lib.scopecheck.programs.flagger_test

import data.testing

_needs(args) := testing.needs({"image": "ghcr.io/fluxcd/flagger:1.44.0", "args": args})

test_the_provider_chooses_the_routes if {
	_needs(["-mesh-provider=gatewayapi:v1"]) - _needs([]) == {"optional create,get,update httproutes.gateway.networking.k8s.io cluster-wide"}
}

test_its_namespace_also_holds_its_lock if {
	"create leases.coordination.k8s.io in shop" in _needs(["-enable-leader-election", "-namespace=shop", "-leader-election-namespace=other"])
}
