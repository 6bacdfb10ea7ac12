package lib.scopecheck.programs.dashboard_web

import data.lib.scopecheck.told

program := {
	"name": "kubernetes-dashboard-web",
	"images": ["kubernetesui/dashboard-web"],
	"complete": true,
	"source": "https://github.com/kubernetes/dashboard",
	"read": ["1.7.0"],
	"files": ["modules/web/pkg/settings"],
}

needs := [{
	"verbs": ["get"], "on": ["configmaps"], "optional": true, "why": "it reads its settings",
	"name": told.value(["--settings-config-map-name"], "kubernetes-dashboard-settings"),
	"in": told.values(["--namespace", "$POD_NAMESPACE"], ["kubernetes-dashboard"]),
}]
