package lib.scopecheck.programs.argo_rollouts_dashboard_test

import data.testing

test_shows_rollouts if {
	testing.needs({"image": "argoproj/kubectl-argo-rollouts:v1.8.0"}) == {
		"list,watch analysisruns.argoproj.io in any namespace",
		"list,watch deployments.apps in any namespace",
		"list,watch experiments.argoproj.io in any namespace",
		"list,watch pods in any namespace",
		"list,watch replicasets.apps in any namespace",
		"list,watch rollouts.argoproj.io in any namespace",
	}
}

test_other_commands_are_unknown if {
	testing.needs({"image": "argoproj/kubectl-argo-rollouts:v1.8.0", "args": ["promote", "shop"]}) == set()
}
