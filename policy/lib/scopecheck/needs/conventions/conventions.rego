# METADATA
# description: Needs that follow from common flags and shapes, for containers that the catalogue does not know.
package lib.scopecheck.needs.conventions

import data.lib.scopecheck.discovery
import data.lib.scopecheck.needs.conventions.api_service
import data.lib.scopecheck.needs.conventions.leader
import data.lib.scopecheck.needs.conventions.watching
import data.lib.scopecheck.needs.credentials

# METADATA
# description: The rows for an uncatalogued container of a workload, given the programs of its other containers.
rows(workload, view, programs) := array.concat(
	[row | count(programs) == 0; some row in api_service.rows(workload, options)],
	[row |
		not credentials.kubeconfig(view)
		some found in [
			leader.rows(workload, options),
			watching.rows(workload, options),
			_secure_metrics(options),
			[row | count(programs) == 0; some row in _discovery(view)],
		]
		some row in found
	],
) if {
	options := _options(view)
}

# METADATA
# description: Whether any container is told which namespaces to watch.
told_where_to_watch(views) if {
	some view in views
	watching.namespaces(_options(view))
}

# Flags and variables under one spelling: --leader-elect, --leaderElect and LEADER_ELECT are all "leaderelect".
_options(view) := object.union_n(array.concat(
	[{_plain(name): {"spelt": name, "value": value}} | some name, value in view.env],
	[{_plain(name): {"spelt": concat("", ["--", name]), "value": concat(",", values)}} | some name, values in view.flags],
))

_plain(name) := lower(regex.replace(name, `[-_.]`, ""))

# Some programs mean only TLS by this flag, so a refusal is not certain.
_secure_metrics(options) := [{
	"delegates": "reviews",
	"optional": true,
	"why": sprintf("%s makes it authenticate those who read its metrics", [option.spelt]),
} |
	some name in ["metricssecure", "securemetrics", "metricsrequirerbac"]
	option := options[name]
	lower(option.value) == "true"
	object.get(options, ["metricsbindaddress", "value"], "") != "0"
	not _opts_out_of_authentication(options)
]

_opts_out_of_authentication(options) if {
	some name, option in options
	regex.match(`metrics.*auth|auth.*metrics`, name)
	lower(option.value) == "false"
}

_discovery(view) := [row |
	some file in view.files
	file.data.scrape_configs
	found := discovery.needs(file.data) with input as view
	some row in found
	object.get(row, "if", true) == true
]
