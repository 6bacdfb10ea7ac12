package lib.scopecheck.programs.dashboard_scraper

import data.lib.scopecheck.told

program := {
	"name": "kubernetes-dashboard-metrics-scraper",
	"images": ["kubernetesui/dashboard-metrics-scraper"],
	"complete": true,
	"source": "https://github.com/kubernetes/dashboard",
	"read": ["1.2.2"],
	"files": ["modules/metrics-scraper"],
}

needs := [
	{"verbs": ["list"], "on": ["pods.metrics.k8s.io"], "in": _namespaces, "why": "it stores their usage"},
	{"verbs": ["list"], "on": ["nodes.metrics.k8s.io"], "in": [], "if": _namespaces == [], "why": "it stores their usage"},
]

_namespaces := told.values(["--namespaces", "$POD_NAMESPACE"], [])
