package lib.scopecheck.programs.kube_rbac_proxy

import data.lib.scopecheck.told

program := {
	"name": "kube-rbac-proxy",
	"images": ["kube-rbac-proxy", "ose-kube-rbac-proxy", "ose-kube-rbac-proxy-rhel9"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/brancz/kube-rbac-proxy",
	"read": ["0.4.0", "0.21.0"],
	"files": ["main.go", "cmd/kube-rbac-proxy/app/kube-rbac-proxy.go", "cmd/kube-rbac-proxy/app/options/options.go"],
}

needs := [
	{
		"verbs": ["create"], "on": ["tokenreviews.authentication.k8s.io"],
		"if": told.value(["--oidc-issuer"], "") == "",
		"why": "it has the API server check each caller's token",
	},
	{
		"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"],
		"why": "it has the API server authorize each caller",
	},
]
