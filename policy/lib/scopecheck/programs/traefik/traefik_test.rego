package lib.scopecheck.programs.traefik_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":", ["traefik", version]), "args": args})

_ingress_in_shop := {
	"list,watch ingresses.networking.k8s.io in shop",
	"list,watch services in shop",
	"list,watch secrets in shop",
	"list,watch endpointslices.discovery.k8s.io in shop",
}

_narrowed := ["--providers.kubernetesingress.namespaces=shop", "--providers.kubernetesIngress.disableClusterScopeResources=true"]

test_flags_in_any_case if _needs("v3.7.9", _narrowed) == _ingress_in_shop

test_cluster_scoped_kinds_before_the_switch_existed if {
	_needs("v3.1.0", [_narrowed[0]]) == _ingress_in_shop | {"list,watch ingressclasses.networking.k8s.io cluster-wide", "list,watch nodes cluster-wide"}
}

test_one_flag_in_two_spellings if {
	_needs("v3.7.9", array.concat(_narrowed, ["--providers.kubernetesingress=true", "--providers.kubernetesIngress=True"])) == _ingress_in_shop
}

test_publishing_its_address if {
	args := array.concat(_narrowed, ["--providers.kubernetesingress.ingressendpoint.publishedservice=demo/proxy"])
	_needs("v3.7.9", args) == _ingress_in_shop | {"optional update ingresses.networking.k8s.io/status in shop"}
}

test_a_provider_set_to_false_is_off if {
	_needs("v3.7.9", array.concat(_narrowed, ["--providers.kubernetescrd=false", "--providers.kubernetescrd.namespaces=a"])) == _ingress_in_shop
}

test_a_file_replaces_the_flags if {
	config := {"providers": {"kubernetesIngress": {"namespaces": ["shop"], "disableClusterScopeResources": true}}}
	files := [{"path": "/config/static.yaml", "text": "", "data": config}]
	testing.needs({"image": "traefik:v3.7.9", "args": ["--configFile=/config/static.yaml", "--providers.kubernetescrd"], "files": files}) == _ingress_in_shop
}

test_an_absent_file_is_not_checked if {
	_needs("v3.7.9", ["--configfile=/static.toml"]) == {"unchecked: its static configuration, /static.toml, is not among the mounted files"}
}

test_environment if {
	env := [
		{"name": "TRAEFIK_PROVIDERS_KUBERNETESINGRESS_NAMESPACES", "value": "shop"},
		{"name": "TRAEFIK_PROVIDERS_KUBERNETESINGRESS_DISABLECLUSTERSCOPERESOURCES", "value": "true"},
	]
	testing.needs({"image": "traefik:v3.7.9", "env": env}) == _ingress_in_shop
}

test_what_version_3_added_to_the_crd_provider if {
	_needs("v3.4.0", ["--providers.kubernetescrd"]) - _needs("v2.11.0", ["--providers.kubernetescrd"]) == {
		"list,watch serverstransporttcps.traefik.io cluster-wide",
		"list,watch endpointslices.discovery.k8s.io cluster-wide",
		"list,watch nodes cluster-wide",
		"list,watch configmaps cluster-wide",
	}
}

test_the_gateway_apis_experimental_channel if {
	_needs("v3.7.9", ["--providers.kubernetesgateway.experimentalchannel"]) - _needs("v3.7.9", ["--providers.kubernetesgateway"]) == {
		"list,watch tcproutes.gateway.networking.k8s.io cluster-wide",
		"optional update tcproutes.gateway.networking.k8s.io/status cluster-wide",
	}
}

test_the_older_switch_no_longer_spares_ingress_classes if {
	args := ["--providers.kubernetesingress.disableIngressClassLookup=true"]
	testing.changes({"image": "traefik:v3.1.1", "args": args}, {"image": "traefik:v3.1.2"}) == {"+ list,watch ingressclasses.networking.k8s.io cluster-wide"}
}

test_a_file_in_the_working_directory if {
	files := [{"path": "/traefik.yml", "text": "", "data": {"providers": {"kubernetesIngress": {}}}}]
	"list,watch ingresses.networking.k8s.io cluster-wide" in testing.needs({"image": "traefik:v3.7.9", "files": files})
}
