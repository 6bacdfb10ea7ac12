package lib.scopecheck.discovery_test

import data.lib.scopecheck.discovery

_token := "/var/run/secrets/kubernetes.io/serviceaccount/token"

_asked(job) := {object.remove(row, ["why"]) |
	rows := discovery.needs({"scrape_configs": [job]}) with input as {"namespace": "demo"}
	some row in rows
}

_found(finder) := _asked({"kubernetes_sd_configs": [finder]})

_nodes := {"watch": ["nodes"], "in": []}

_kubelets := {"scheme": "https", "bearer_token_file": _token, "kubernetes_sd_configs": [{"role": "node"}]}

test_endpoint_slices_bring_services_and_pods_in_both_spellings if {
	every role in ["endpointslice", "endpointslices"] {
		_found({"role": role}) == {{"watch": ["endpointslices.discovery.k8s.io", "services", "pods"], "in": []}}
	}
}

test_follows_namespaces if {
	namespaces := {"names": ["shop", "${TEAM}"], "own_namespace": true}
	_found({"role": "pod", "namespaces": namespaces}) == {{"watch": ["pods"], "in": ["shop", "<unknown>", "demo"]}}
}

test_attaches_only_the_metadata_that_the_role_has if {
	attach := {"node": true, "namespace": true, "deployment": false}
	_found({"role": "pod", "attach_metadata": attach}) == {{"watch": ["pods", "nodes", "namespaces"], "in": []}}
	_found({"role": "service", "attach_metadata": attach}) == {{"watch": ["services", "namespaces"], "in": []}}
}

test_another_cluster_needs_nothing if {
	_found({"role": "node", "api_server": "https://other.example"}) == set()
	_found({"role": "node", "kubeconfig_file": "/etc/other"}) == set()
	_found({"role": "node", "api_server": "https://kubernetes.default.svc", "bearer_token_file": _token}) == {_nodes}
}

test_kubelets_are_asked_only_with_the_token_on_their_own_port if {
	_asked(_kubelets) == {_nodes, {"verbs": ["get"], "on": ["nodes/metrics"]}}
	_asked(object.remove(_kubelets, ["bearer_token_file"])) == {_nodes}
	exporter := [{"target_label": "__address__", "replacement": "$1:9100"}]
	_asked(object.union(_kubelets, {"relabel_configs": exporter})) == {_nodes}
}

test_the_node_proxy_replaces_the_kubelets_own_check if {
	proxied := [
		{"target_label": "__address__", "replacement": "kubernetes.default.svc:443"},
		{"target_label": "__metrics_path__", "replacement": "/api/v1/nodes/$1/proxy/metrics"},
	]
	_asked(object.union(_kubelets, {"relabel_configs": proxied})) == {_nodes, {"verbs": ["get"], "on": ["nodes/proxy"]}}
}

test_a_service_behind_the_proxy if {
	_asked({
		"authorization": {"credentials_file": _token},
		"static_configs": [{"targets": ["kubernetes.default.svc"]}],
		"metrics_path": "/api/v1/namespaces/shop/services/web:80/proxy/metrics",
	}) == {{"verbs": ["get"], "on": ["services/proxy"], "in": ["shop"]}}
}

test_the_api_server_is_scraped_only_where_discovery_finds_it if {
	job := {"bearer_token_file": _token, "relabel_configs": [{"action": "keep", "regex": "default;kubernetes;https"}]}
	watched := ["endpoints", "services", "pods"]
	everywhere := {"kubernetes_sd_configs": [{"role": "endpoints"}]}
	_asked(object.union(job, everywhere)) == {{"watch": watched, "in": []}, {"urls": ["/metrics"]}}
	narrowed := {"kubernetes_sd_configs": [{"role": "endpoints", "namespaces": {"names": ["shop"]}}]}
	_asked(object.union(job, narrowed)) == {{"watch": watched, "in": ["shop"]}}
}

test_other_documents_give_nothing if {
	every config in [null, "text", [], {"scrape_configs": 3}, {"scrape_configs": [null, {"kubernetes_sd_configs": [1]}]}] {
		discovery.needs(config) == set()
	}
}
