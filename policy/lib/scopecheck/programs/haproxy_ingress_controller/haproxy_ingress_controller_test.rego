package lib.scopecheck.programs.haproxy_ingress_controller_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":", ["haproxytech/kubernetes-ingress", version]), "args": args})

test_the_config_maps_namespace_joins_the_list if {
	_needs("1.5.0", ["--namespace-whitelist=shop", "--configmap=demo/proxy"]) == {"list,watch namespaces cluster-wide", "list,watch ingressclasses.networking.k8s.io cluster-wide"} | {line |
		some resource in ["configmaps", "endpoints", "secrets", "services", "ingresses.networking.k8s.io"]
		some namespace in ["shop", "demo"]
		line := sprintf("list,watch %s in %s", [resource, namespace])
	}
}

test_newer_versions_watch_config_maps_by_name if {
	_needs("3.2.11", ["--configmap-tcp-services=edge/tcp", "--publish-service=demo/proxy"]) - _needs("3.2.11", []) == {
		"list,watch configmaps named tcp in edge",
		"optional get ingresses.networking.k8s.io cluster-wide",
		"optional update ingresses.networking.k8s.io/status cluster-wide",
	}
}

test_the_job_only_installs_definitions if {
	_needs("3.2.11", ["--job-check-crd"]) == {"create,get,update customresourcedefinitions.apiextensions.k8s.io cluster-wide"}
}
