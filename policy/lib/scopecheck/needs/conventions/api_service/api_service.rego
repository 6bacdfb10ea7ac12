# METADATA
# description: A pod behind an APIService is an extension API server, which delegates authentication.
package lib.scopecheck.needs.conventions.api_service

import data.lib.scopecheck.k8s
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: The delegation's row, for a container's options.
rows(workload, options) := [{
	"delegates": _delegation(options),
	"why": sprintf("it serves the APIService %s, so it has the API server vouch for its callers", [served.name]),
} |
	some served in _served
	served.service.namespace == workload.namespace
	k8s.selects({"matchLabels": served.selector}, collections.table(workload.template, ["metadata", "labels"]))
	not options.authenticationkubeconfig
]

_served := [{"name": api.name, "service": service, "selector": selector} |
	some api in k8s.of_kind("APIService")
	backend := api.body.spec.service
	service := k8s.by_id[k8s.id("Service", text.at(backend, "namespace"), text.at(backend, "name"))]
	selector := collections.table(service.body, ["spec", "selector"])
	count(selector) > 0
]

_delegation(options) := "reviews" if {
	some name in ["authenticationskiplookup", "authenticationtoleratelookupfailure", "requestheaderclientcafile"]
	options[name].value != "false"
} else := "apiserver"
