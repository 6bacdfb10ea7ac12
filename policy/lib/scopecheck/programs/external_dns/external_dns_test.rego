package lib.scopecheck.programs.external_dns_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["registry.k8s.io/external-dns/external-dns", version]), "args": args})

test_services_need_nodes_even_in_one_namespace if {
	_needs("0.17.0", ["--source=service", "--source=ingress", "--namespace=shop", "--service-type-filter=LoadBalancer"]) == {
		"list,watch services in shop",
		"list,watch endpoints in shop",
		"list,watch pods in shop",
		"list,watch nodes cluster-wide",
		"list,watch ingresses.networking.k8s.io in shop",
	}
}

test_the_type_filter_narrows_newer_versions if {
	_needs("0.19.0", ["--source=service", "--service-type-filter=LoadBalancer"]) == {"list,watch services cluster-wide"}
	_needs("0.19.0", ["--source=service", "--service-type-filter=ClusterIP"]) == {
		"list,watch services cluster-wide",
		"list,watch pods cluster-wide",
		"list,watch endpointslices.discovery.k8s.io cluster-wide",
	}
}

test_routes_and_gateways_have_a_namespace_each if {
	_needs("0.22.0", ["--source=gateway-tlsroute", "--namespace=shop", "--gateway-namespace=edge"]) == {
		"list,watch tlsroutes.gateway.networking.k8s.io in shop",
		"list,watch gateways.gateway.networking.k8s.io in edge",
		"list,watch namespaces cluster-wide",
	}
}

test_istio_gateways_follow_the_namespace_only_in_newer_versions if {
	args := ["--source=istio-gateway", "--namespace=shop"]
	_needs("0.18.0", args) == {"list,watch services in shop", "list,watch gateways.networking.istio.io cluster-wide"}
	_needs("0.21.0", args) == {"list,watch services in shop", "list,watch gateways.networking.istio.io in shop", "list,watch ingresses.networking.k8s.io in shop"}
}

test_sources_that_are_told_their_kind if {
	_needs("0.20.0", ["--source=crd", "--crd-source-kind=Record", "--crd-source-apiversion=example.com/v1"]) == {
		"list records.example.com cluster-wide",
		"optional update records.example.com/status cluster-wide",
	}
	_needs("0.21.0", ["--source=unstructured", "--unstructured-resource=machines.v1beta1.example.com", "--unstructured-resource=configmaps.v1"]) == {
		"list,watch machines.example.com cluster-wide",
		"list,watch configmaps cluster-wide",
	}
}

test_variables_stand_for_flags if {
	env := [{"name": "EXTERNAL_DNS_SOURCE", "value": "node\ningress"}, {"name": "EXTERNAL_DNS_NAMESPACE", "value": "shop"}]
	testing.needs({"image": "external-dns:v0.22.0", "env": env}) == {"list,watch nodes cluster-wide", "list,watch ingresses.networking.k8s.io in shop"}
}

test_newer_versions_ignore_the_kind if {
	_needs("0.21.0", ["--source=crd", "--crd-source-kind=Record"]) == {
		"list,watch dnsendpoints.externaldns.k8s.io cluster-wide",
		"optional update dnsendpoints.externaldns.k8s.io/status cluster-wide",
	}
}
