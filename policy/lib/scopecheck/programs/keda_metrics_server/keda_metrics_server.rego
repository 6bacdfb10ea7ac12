package lib.scopecheck.programs.keda_metrics_server

import data.lib.scopecheck.told

program := {
	"name": "keda-metrics-server",
	"images": ["kedacore/keda-metrics-apiserver"],
	"complete": true,
	"source": "https://github.com/kedacore/keda",
	"read": ["2.0.0", "2.5.0", "2.9.0", "2.10.0", "2.11.0", "2.12.0", "2.20.2"],
	"files": ["cmd/adapter/main.go", "pkg/provider/provider.go"],
}

needs := [
	{"delegates": "apiserver"},
	{"verbs": ["list"], "on": ["scaledobjects.keda.sh"], "in": _watched, "before": "2.5.0", "why": "it serves the metrics of ScaledObjects"},
	{"watch": ["scaledobjects.keda.sh"], "in": _watched, "since": "2.5.0", "before": "2.11.0", "why": "it serves the metrics of ScaledObjects"},
	{
		"watch": ["secrets"], "in": told.values(["$KEDA_CLUSTER_OBJECT_NAMESPACE"], [told.namespace]), "since": "2.9.0", "before": "2.11.0",
		"why": "it waits for an informer on the Secrets of its own namespace",
	},
]

_watched := [name | some name in told.values(["$WATCH_NAMESPACE"], []); name != `""`]
