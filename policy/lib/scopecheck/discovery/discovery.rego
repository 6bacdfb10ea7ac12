# METADATA
# description: |
#   The rows for a Prometheus-style scrape configuration: what its Kubernetes service discovery
#   watches, and what it scrapes from the API server and the kubelets with the pod's token.
package lib.scopecheck.discovery

import data.lib.scopecheck.told

# METADATA
# description: The rows for a configuration with `scrape_configs`. Anything else gives none.
needs(config) := {row |
	some job in told.at(config, ["scrape_configs"], [])
	some row in job_needs(job)
}

# METADATA
# description: The jobs of the mounted configuration at a path, with those of the files that its `scrape_config_files` name.
jobs(path) := [job |
	included := [file.data | some pattern in told.at(told.config(path), ["scrape_config_files"], []); some file in _matching(pattern, path)]
	some config in array.concat([told.config(path)], included)

	# VictoriaMetrics includes bare lists of jobs.
	some job in told.at(config, ["scrape_configs"], config)
	is_object(job)
]

# METADATA
# description: The row which says that a configuration was read, or that it could not be.
reading(path) := {"watch": []} if is_object(told.file(path).data)

else := {"unchecked": sprintf("its configuration %s is not in the input", [path])}

# METADATA
# description: The rows for one scrape job. Jobs that ask the same give the same rows.
job_needs(job) := _scrapes(job) | {row | some finder in _finders(job); some row in watches(finder)}

# METADATA
# description: The rows for one entry of `kubernetes_sd_configs`. One that asks another cluster gives none.
watches(finder) := {row |
	_asks_this_cluster(finder)
	role := _roles[finder.role]
	attached := [_attached[key] | some key in role.attaches; finder.attach_metadata[key] == true]
	row := {
		"watch": array.concat(role.watches, attached),
		"in": _namespaces(finder),
		"why": sprintf("its configuration discovers targets with the role %s", [finder.role]),
	}
}

_pod_metadata := ["node", "namespace", "deployment", "job", "cronjob"]

_slices := {"watches": ["endpointslices.discovery.k8s.io", "services", "pods"], "attaches": _pod_metadata}

_roles := {
	"node": {"watches": ["nodes"], "attaches": []},
	"pod": {"watches": ["pods"], "attaches": _pod_metadata},
	"service": {"watches": ["services"], "attaches": ["namespace"]},
	"ingress": {"watches": ["ingresses.networking.k8s.io"], "attaches": ["namespace"]},
	"endpoints": {"watches": ["endpoints", "services", "pods"], "attaches": _pod_metadata},
	"endpointslice": _slices,
	"endpointslices": _slices, # VictoriaMetrics' spelling
}

_attached := {
	"node": "nodes",
	"namespace": "namespaces",
	"deployment": "replicasets.apps",
	"job": "jobs.batch",
	"cronjob": "jobs.batch",
}

_matching(pattern, path) := [file |
	folder := told.pick(startswith(pattern, "/"), "", regex.replace(path, `[^/]*$`, ""))
	some file in told.files
	glob.match(concat("", [folder, pattern]), ["/"], file.path)
]

_finders(job) := told.at(job, ["kubernetes_sd_configs"], [])

_asks_this_cluster(finder) if {
	told.at(finder, ["api_server"], "") == ""
	told.at(finder, ["kubeconfig_file"], "") == ""
}

_asks_this_cluster(finder) if {
	_is_api_server(finder.api_server)
	_sends_token(finder)
}

_namespaces(finder) := array.concat(
	[_namespace(name) | some name in told.at(finder, ["namespaces", "names"], [])],
	[told.namespace | finder.namespaces.own_namespace == true],
)

# Anything but a plain name is a placeholder that is filled in at run time.
_namespace(name) := name if regex.match(`^[a-z0-9-]*$`, name)

else := told.unknown

_is_api_server(address) if {
	regex.match(`^(https://)?(kubernetes\.default(\.svc[a-z.]*)?(:443)?/?$|.*KUBERNETES_SERVICE_HOST)`, address)
}

_sends_token(client) if {
	some key in [["bearer_token_file"], ["authorization", "credentials_file"]]
	endswith(told.at(client, key, ""), "/kubernetes.io/serviceaccount/token")
}

_scrapes(job) := {row |
	_sends_token(job)
	row := _scrape(_server(job), _relabelled(job, "__metrics_path__", told.at(job, ["metrics_path"], "/metrics")))
}

_server(job) := "api" if _is_api_server(_relabelled(job, "__address__", ""))

else := "api" if {
	_relabelled(job, "__address__", "") == ""
	_targets_api_server(job)
} else := "kubelet" if {
	some finder in _finders(job)
	finder.role == "node"
	_asks_this_cluster(finder)
	job.scheme == "https"
	regex.match(`^$|:10250$`, _relabelled(job, "__address__", ""))
}

_targets_api_server(job) if {
	some static in job.static_configs
	some target in static.targets
	_is_api_server(target)
}

_targets_api_server(job) if {
	some rule in job.relabel_configs
	rule.action == "keep"
	rule.regex in {"default;kubernetes;https", "kubernetes;https"}
	some finder in _finders(job)
	_asks_this_cluster(finder)
	_sees_default(_namespaces(finder))
}

_sees_default([]) := true

_sees_default(namespaces) if "default" in namespaces

# The text that relabelling last writes to a label.
_relabelled(job, label, fallback) := written[count(written) - 1] if {
	written := [told.at(rule, ["replacement"], "$1") | some rule in job.relabel_configs; rule.target_label == label]
	count(written) > 0
} else := fallback

_scrape("kubelet", path) := {"verbs": ["get"], "on": ["nodes/metrics"], "why": "it scrapes the kubelets"} if {
	startswith(path, "/metrics")
}

_scrape("api", path) := {"urls": [path], "why": "it scrapes the API server"} if startswith(path, "/metrics")

_scrape("api", path) := {
	"verbs": ["get"],
	"on": ["nodes/proxy"],
	"why": "it scrapes the kubelets through the API server's proxy",
} if {
	regex.match(`^/?api/v1/nodes/[^/]+/proxy`, path)
}

_scrape("api", path) := {
	"verbs": ["get"],
	"on": [concat("/", [match[2], "proxy"])],
	"in": [_namespace(match[1])],
	"why": "it scrapes through the API server's proxy",
} if {
	some match in regex.find_all_string_submatch_n(`^/?api/v1/namespaces/([^/]+)/(pods|services)/[^/]+/proxy`, path, 1)
}
