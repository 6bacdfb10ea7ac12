package lib.scopecheck.programs.opentelemetry_collector_test

import data.testing

_configured(version, config) := testing.needs({
	"image": concat(":", ["otel/opentelemetry-collector-contrib", version]),
	"args": ["--config=file:/conf/relay.yaml"],
	"env": [{"name": "TEAM", "value": "shop"}],
	"files": [{"path": "/conf/relay.yaml", "data": config}],
})

_in_version(version, section, id, settings) := _configured(version, {
	section: {id: settings},
	"service": {"extensions": [id | section == "extensions"], "pipelines": {"logs": {section: [id]}}},
})

_needs(section, id, settings) := _in_version("0.160.0", section, id, settings)

_pods := "list,watch pods cluster-wide"

test_a_component_outside_the_pipelines_needs_nothing if {
	_configured("0.160.0", {"receivers": {"k8s_cluster": {}}, "service": {"pipelines": {"logs": {"receivers": ["otlp"]}}}}) == set()
}

test_an_absent_configuration_is_not_a_pass if {
	testing.needs({"image": "otel/opentelemetry-collector-k8s:0.160.0", "args": ["--config=/conf/relay.yaml"]}) == {"unchecked: its configuration /conf/relay.yaml is not in the input"}
}

test_the_deployments_name_needs_replica_sets_in_some_versions if {
	named := {"extract": {"metadata": ["k8s.deployment.name"]}}
	_in_version("0.77.0", "processors", "k8sattributes", named) == {_pods}
	_in_version("0.78.0", "processors", "k8sattributes", named) == {_pods, "list,watch replicasets.apps cluster-wide"}
	_in_version("0.78.0", "processors", "k8sattributes", null) == {_pods, "optional list,watch replicasets.apps cluster-wide"}
	_in_version("0.153.0", "processors", "k8s_attributes", named) == {_pods}
}

test_attributes_follow_their_sources_and_the_filter if {
	_needs("processors", "k8s_attributes/own", {
		"filter": {"namespace": "${env:TEAM}"},
		"extract": {"metadata": ["k8s.cluster.uid"], "labels": [{"from": "node"}], "annotations": [{"from": "job"}]},
	}) == {
		"list,watch pods in shop",
		"list,watch jobs.batch in shop",
		"list,watch nodes cluster-wide",
		"list,watch namespaces named kube-system cluster-wide",
	}
	_needs("processors", "k8sattributes", {"passthrough": true}) == set()
	_needs("processors", "k8sattributes", {"auth_type": "kubeConfig"}) == set()
}

test_detectors if {
	_needs("processors", "resourcedetection", {"detectors": ["env", "k8s_api"]}) == {
		"get nodes named * cluster-wide",
		"optional get namespaces named kube-system cluster-wide",
	}
}

test_namespaces_spare_the_cluster_receiver_its_cluster_scoped_kinds if {
	narrowed := {replace(line, "in shop", "cluster-wide") | some line in _needs("receivers", "k8s_cluster", {"namespaces": ["shop"]})}
	_needs("receivers", "k8s_cluster", {}) == narrowed | {"list,watch nodes cluster-wide", "list,watch namespaces cluster-wide"}
}

test_the_kubelet_is_asked_only_with_the_token if {
	_needs("receivers", "kubeletstats", {}) == set()
	_needs("receivers", "kubelet_stats", {"auth_type": "serviceAccount", "extra_metadata_labels": ["container.id"]}) == {
		"get nodes/stats cluster-wide",
		"get nodes/pods cluster-wide",
	}
}

test_objects_take_their_group_as_the_receiver_does if {
	_needs("receivers", "k8sobjects", {"objects": [
		{"name": "events", "mode": "watch", "group": "events.k8s.io"},
		{"name": "events", "namespaces": ["shop"]},
		{"name": "deployments"},
		{"name": "widgets", "group": "example.com"},
		{"name": "gadgets"},
	]}) == {
		"list events.events.k8s.io cluster-wide",
		"watch events.events.k8s.io cluster-wide",
		"list events in shop",
		"list deployments.apps cluster-wide",
		"list widgets.example.com cluster-wide",
		"unchecked: its k8sobjects receiver names gadgets without a group",
	}
}

test_old_versions_watch_objects_without_a_list if {
	_in_version("0.81.0", "receivers", "k8sobjects", {"objects": [{"name": "pods", "mode": "watch"}]}) == {"watch pods cluster-wide"}
}

test_scrape_jobs_unless_an_allocator_discovers if {
	scraping := {"config": {"scrape_configs": [{"kubernetes_sd_configs": [{"role": "pod"}]}]}}
	_needs("receivers", "prometheus", scraping) == {_pods}
	_needs("receivers", "prometheus", object.union(scraping, {"target_allocator": {"endpoint": "http://allocator"}})) == set()
}

test_created_receivers if {
	_needs("receivers", "receiver_creator", {"receivers": {"kubeletstats": {"config": {"auth_type": "serviceAccount"}}}}) == {"get nodes/stats cluster-wide"}
}

test_extensions if {
	_needs("extensions", "k8s_observer", {"observe_services": true, "namespaces": ["shop"]}) == {"list,watch pods in shop", "list,watch services in shop"}
	_needs("extensions", "k8s_leader_elector", {"lease_name": "one", "lease_namespace": "shop"}) == {
		"get,update leases.coordination.k8s.io named one in shop",
		"create leases.coordination.k8s.io in shop",
	}
}

test_load_balancing_moved_to_endpoint_slices if {
	_in_version("0.139.0", "exporters", "loadbalancing", {"resolver": {"k8s": {"service": "web"}}}) == {"list,watch endpoints in demo"}
	_needs("exporters", "load_balancing", {"resolver": {"k8s": {"service": "web.${TEAM}"}}}) == {"list,watch endpointslices.discovery.k8s.io in shop"}
}
