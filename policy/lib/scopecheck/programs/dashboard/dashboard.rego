package lib.scopecheck.programs.dashboard

import data.lib.scopecheck.told

program := {
	"name": "kubernetes-dashboard",
	"images": ["kubernetesui/dashboard"],
	"complete": true,
	"source": "https://github.com/kubernetes/dashboard",
	"read": ["2.7.0"],
	"files": ["src/app/backend"],
}

# What it shows, it asks for with the token of whoever has signed in.
needs := [object.union(row, {"in": told.values(["--namespace", "$POD_NAMESPACE"], ["kube-system"])}) | some row in [
	{"verbs": ["get", "update"], "on": ["secrets"], "names": ["kubernetes-dashboard-csrf", "kubernetes-dashboard-key-holder"], "why": "it keeps its keys"},
	{"verbs": ["get", "update"], "on": ["configmaps"], "name": "kubernetes-dashboard-settings", "optional": true, "why": "it keeps its settings"},
	{
		"verbs": ["get"], "on": ["services/proxy"], "name": "dashboard-metrics-scraper", "optional": true, "why": "it draws graphs",
		"if": [told.value(["--metrics-provider"], "sidecar"), told.value(["--sidecar-host"], "")] == ["sidecar", ""],
	},
]]
