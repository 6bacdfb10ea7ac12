package lib.scopecheck.programs.dashboard_api

import data.lib.scopecheck.told

program := {
	"name": "kubernetes-dashboard-api",
	"images": ["kubernetesui/dashboard-api"],
	"complete": true,
	"source": "https://github.com/kubernetes/dashboard",
	"read": ["1.13.0"],
	"files": ["modules/api"],
}

# What it shows, it asks for with the token of whoever has signed in.
needs := [{"watch": []}, {
	"verbs": ["get"], "on": ["services/proxy"], "optional": true, "why": "it draws graphs",
	"name": told.value(["--metrics-scraper-service-name"], "kubernetes-dashboard-metrics-scraper"),
	"in": told.values(["--namespace", "$POD_NAMESPACE"], ["kubernetes-dashboard"]),
	"if": [told.value(["--metrics-provider"], "sidecar"), told.value(["--sidecar-host"], "")] == ["sidecar", ""],
}]
