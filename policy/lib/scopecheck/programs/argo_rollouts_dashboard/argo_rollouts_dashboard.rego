package lib.scopecheck.programs.argo_rollouts_dashboard

import data.lib.scopecheck.told

program := {
	"name": "argo-rollouts-dashboard",
	"images": ["argoproj/kubectl-argo-rollouts"],
	"complete": true,
	"source": "https://github.com/argoproj/argo-rollouts",
	"read": ["1.0.0", "1.2.0", "1.9.1"],
	"files": ["server/server.go", "pkg/kubectl-argo-rollouts/viewcontroller"],
}

# Its users pick the namespace. Without arguments, the image runs the dashboard.
needs := [object.union(row, {"in": [told.unknown], "why": "it shows Rollouts and what they own"}) |
	array.slice(told.words, 0, 1) in {[], ["dashboard"]}
	some row in [
		{"watch": ["rollouts.argoproj.io", "experiments.argoproj.io", "analysisruns.argoproj.io", "replicasets.apps", "pods"]},
		{"watch": ["deployments.apps"], "since": "1.2.0"},
	]
]
