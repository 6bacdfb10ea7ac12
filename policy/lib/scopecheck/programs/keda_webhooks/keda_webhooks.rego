package lib.scopecheck.programs.keda_webhooks

import data.lib.scopecheck.told

program := {
	"name": "keda-webhooks",
	"images": ["kedacore/keda-admission-webhooks"],
	"complete": true,
	"source": "https://github.com/kedacore/keda",
	"read": ["2.10.0", "2.13.0", "2.16.0", "2.19.0", "2.20.2"],
	"files": ["cmd/webhooks/main.go", "apis/keda/v1alpha1/scaledobject_webhook.go"],
}

# Its cache ignores $WATCH_NAMESPACE, and fills on the first review.
needs := [
	{"watch": ["scaledobjects.keda.sh", "horizontalpodautoscalers.autoscaling"], "in": [], "why": "it refuses a second autoscaler for one workload"},
	{"watch": ["deployments.apps", "statefulsets.apps"], "in": [], "optional": true, "why": "it checks the requests of workloads that scale on CPU or memory"},
	{"verbs": ["get"], "on": ["deployments.apps", "statefulsets.apps"], "in": [], "since": "2.16.0", "if": told.on(["--cache-miss-to-direct-client"], false), "optional": true, "why": "it is told to ask for a workload that its cache lacks"},
	{"verbs": ["list"], "on": ["limitranges"], "in": [], "since": "2.13.0", "optional": true, "why": "it looks for default requests"},
	{"events": "events.k8s.io", "in": [], "since": "2.20.0"},
]
