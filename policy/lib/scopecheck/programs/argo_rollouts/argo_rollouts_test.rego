package lib.scopecheck.programs.argo_rollouts_test

import data.testing

_base := testing.needs({"image": "quay.io/argoproj/argo-rollouts:v1.8.0"})

test_only_analyses_in_its_namespace if {
	controller := {"image": "quay.io/argoproj/argo-rollouts:v1.8.0", "args": ["--namespaced", "--controllers=analysis"]}
	testing.beyond(controller, "demo") == set()
	count([line | some line in testing.needs(controller); contains(line, "replicasets")]) == 0
}

test_self_service_notifications if {
	needs := testing.needs({"image": "quay.io/argoproj/argo-rollouts:v1.8.0", "args": ["--self-service-notification-enabled"]})
	needs - _base == {
		"list,watch configmaps named argo-rollouts-notification-configmap cluster-wide",
		"list,watch secrets named argo-rollouts-notification-secret cluster-wide",
	}
	_base - needs == {
		"list,watch configmaps named argo-rollouts-notification-configmap in demo",
		"list,watch secrets named argo-rollouts-notification-secret in demo",
	}
}

test_jobs_run_elsewhere if {
	controller := {"image": "quay.io/argoproj/argo-rollouts:v1.8.0"}
	gone := {"- list,watch jobs.batch cluster-wide", "- optional create,delete jobs.batch cluster-wide"}
	moved := {"+ list,watch jobs.batch in jobs", "+ optional create,delete jobs.batch in jobs"}
	testing.changes(controller, {"env": testing.env({"ARGO_ROLLOUTS_ANALYSIS_JOB_NAMESPACE": "jobs"})}) == gone | moved
	testing.changes(controller, {"env": testing.env({"ARGO_ROLLOUTS_ANALYSIS_JOB_KUBECONFIG": "/etc/other"})}) == gone
}
