package lib.scopecheck.programs.ingress_nginx_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["registry.k8s.io/ingress-nginx/controller", version]), "args": args})

test_current_version if {
	_needs("1.15.1", ["--election-id=leader", "--publish-service=edge/proxy"]) == {
		"list,watch configmaps cluster-wide",
		"list,watch secrets cluster-wide",
		"list,watch services cluster-wide",
		"list,watch ingresses.networking.k8s.io cluster-wide",
		"list,watch endpointslices.discovery.k8s.io cluster-wide",
		"get pods named * in demo",
		"get services named proxy in edge",
		"optional list,watch ingressclasses.networking.k8s.io cluster-wide",
		"optional get ingresses.networking.k8s.io cluster-wide",
		"optional update ingresses.networking.k8s.io/status cluster-wide",
		"optional get,update leases.coordination.k8s.io named leader in demo",
		"optional create leases.coordination.k8s.io in demo",
		"optional create,patch events cluster-wide",
	}
}

test_old_version_in_one_namespace_names_its_lock_after_its_class if {
	_needs("0.49.3", ["--watch-namespace=shop", "--ingress-class=inner", "--update-status=false"]) == {
		"list,watch configmaps in shop",
		"list,watch secrets in shop",
		"list,watch services in shop",
		"list,watch ingresses.networking.k8s.io in shop",
		"list,watch endpoints in shop",
		"get namespaces named shop cluster-wide",
		"get pods named * in demo",
		"optional get,update configmaps named ingress-controller-leader-inner in demo",
		"optional create configmaps in demo",
		"optional create,patch events in shop",
	}
}

test_namespace_selector if {
	_needs("1.15.1", ["--watch-namespace-selector=team=a"]) - _needs("1.15.1", []) == {"list,watch namespaces cluster-wide"}
}

test_without_a_published_service_it_reads_nodes if {
	_needs("1.15.1", []) - _needs("1.15.1", ["--publish-status-address=10.0.0.1"]) == {"optional list pods in demo", "optional get nodes cluster-wide"}
}

test_reads_its_config_map_at_start if {
	testing.changes({"image": "ingress-nginx/controller:v1.15.1"}, {"args": ["--configmap=edge/proxy"]}) == {"+ optional get configmaps named proxy in edge"}
}
