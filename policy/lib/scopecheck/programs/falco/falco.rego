package lib.scopecheck.programs.falco

import data.lib.scopecheck.told

program := {
	"name": "falco",
	"images": ["falcosecurity/falco", "falcosecurity/falco-no-driver", "falcosecurity/falco-distroless"],
	"complete": true,
	"source": "https://github.com/falcosecurity/falco",
	"read": ["0.36.0", "0.37.0", "0.44.1"],
	"files": ["userspace/falco"],
}

# From 0.37 its metadata comes from k8s-metacollector.
needs := [
	{"watch": []},
	{
		"watch": ["pods", "namespaces", "nodes", "services", "replicationcontrollers"], "in": [], "before": "0.37.0",
		"if": told.has(["-k", "--k8s-api"]), "why": "it names the workload of each event",
	},
]
