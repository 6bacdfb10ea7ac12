package lib.scopecheck.programs.dashboard_auth

program := {
	"name": "kubernetes-dashboard-auth",
	"images": ["kubernetesui/dashboard-auth"],
	"complete": true,
	"source": "https://github.com/kubernetes/dashboard",
	"read": ["1.3.0"],
	"files": ["modules/auth"],
}

needs := [{"watch": []}]
