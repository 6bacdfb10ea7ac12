package lib.scopecheck.programs.kube_state_metrics_test

import data.testing

_needs(version, args) := testing.needs({"image": concat("", ["registry.k8s.io/kube-state-metrics/kube-state-metrics:v", version]), "args": args})

test_follows_its_resources_and_namespaces if {
	_needs("2.20.0", ["--resources=pods,nodes,ingresses", "--namespaces=shop"]) == {
		"list,watch pods in shop",
		"list,watch ingresses.networking.k8s.io in shop",
		"list,watch nodes cluster-wide",
	}
}

test_the_first_major_version_has_other_flags_and_groups if {
	_needs("1.9.7", ["--collectors=ingresses", "--collectors=jobs", "--namespace=shop"]) == {
		"list,watch ingresses.extensions in shop",
		"list,watch jobs.batch in shop",
	}
}

test_leases_moved_twice if {
	args := ["--resources=leases", "--namespaces=shop"]
	_needs("2.6.0", args) == {"list,watch leases.coordination.k8s.io in kube-node-lease"}
	_needs("2.9.2", args) == {"list,watch leases.coordination.k8s.io cluster-wide"}
	_needs("2.10.0", args) == {"list,watch leases.coordination.k8s.io in shop"}
}

test_endpoint_slices_replace_endpoints_among_the_defaults if {
	_needs("2.18.0", []) - _needs("2.17.0", []) == {"list,watch endpointslices.discovery.k8s.io cluster-wide"}
	_needs("2.17.0", []) - _needs("2.18.0", []) == {"list,watch endpoints cluster-wide"}
}

test_sharding_and_the_auth_filter if {
	_needs("2.20.0", ["--resources=jobs", "--pod=app-0", "--pod-namespace=demo", "--auth-filter"]) == {
		"list,watch jobs.batch cluster-wide",
		"get pods named * in demo",
		"get,list,watch statefulsets.apps named * in demo",
		"create tokenreviews.authentication.k8s.io cluster-wide",
		"create subjectaccessreviews.authorization.k8s.io cluster-wide",
	}
}

test_custom_resources if {
	config := `--custom-resource-state-config={spec: {resources: [{groupVersionKind: {group: example.com, kind: Policy}}]}}`
	_needs("2.20.0", ["--custom-resource-state-only", config]) == {
		"list,watch customresourcedefinitions.apiextensions.k8s.io cluster-wide",
		"optional list,watch policies.example.com cluster-wide",
	}
}

test_the_options_file_wins if {
	testing.needs({
		"image": "registry.k8s.io/kube-state-metrics/kube-state-metrics:v2.20.0",
		"args": ["--resources=nodes", "--config=/etc/options.yaml"],
		"files": [{"path": "/etc/options.yaml", "data": {"resources": {"pods": {}}, "namespaces": ["shop"]}}],
	}) == {"list,watch pods in shop"}
}

test_another_clusters_credentials if {
	_needs("2.20.0", ["--kubeconfig=/etc/kubeconfig"]) == {"unchecked: it takes its credentials from the file in --kubeconfig"}
}

test_the_older_key_for_a_file_of_custom_resources if {
	"list,watch customresourcedefinitions.apiextensions.k8s.io cluster-wide" in testing.needs({
		"image": "kube-state-metrics:v2.15.0",
		"args": ["--config=/c.yaml"],
		"files": [{"path": "/c.yaml", "text": "", "data": {"custom_resource_config_file": "/kinds.yaml"}}],
	})
}

test_sharding_in_the_options_file if {
	testing.needs({
		"image": "kube-state-metrics:v2.20.0",
		"args": ["--resources=jobs", "--config=/c.yaml"],
		"files": [{"path": "/c.yaml", "text": "", "data": {"pod": "app-0", "namespace": "shop"}}],
	}) == {"list,watch jobs.batch cluster-wide", "get pods named * in shop", "get,list,watch statefulsets.apps named * in shop"}
}
