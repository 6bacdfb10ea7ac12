package lib.scopecheck.programs.argo_rollouts_test

import data.testing

_base := testing.needs({"image": "quay.io/argoproj/argo-rollouts:v1.8.0"})

test_defaults if {
	_base == {
		"create leases.coordination.k8s.io in demo",
		"create,update replicasets.apps cluster-wide",
		"get configmaps named argo-rollouts-config in demo",
		"get,update leases.coordination.k8s.io named argo-rollouts-controller-lock in demo",
		"list,watch analysisruns.argoproj.io cluster-wide",
		"list,watch analysistemplates.argoproj.io cluster-wide",
		"list,watch clusteranalysistemplates.argoproj.io cluster-wide",
		"list,watch configmaps named argo-rollouts-notification-configmap in demo",
		"list,watch experiments.argoproj.io cluster-wide",
		"list,watch ingresses.networking.k8s.io cluster-wide",
		"list,watch jobs.batch cluster-wide",
		"list,watch replicasets.apps cluster-wide",
		"list,watch rollouts.argoproj.io cluster-wide",
		"list,watch secrets named argo-rollouts-notification-secret in demo",
		"list,watch services cluster-wide",
		"optional create analysisruns.argoproj.io cluster-wide",
		"optional create experiments.argoproj.io cluster-wide",
		"optional create pods/eviction cluster-wide",
		"optional create,delete services cluster-wide",
		"optional create,patch events cluster-wide",
		"optional create,patch,update ingresses.networking.k8s.io cluster-wide",
		"optional get,update deployments.apps cluster-wide",
		"optional list,update pods cluster-wide",
		"optional list,watch deployments.apps cluster-wide",
		"optional patch services cluster-wide",
		"patch rollouts.argoproj.io/status cluster-wide",
	}
}

test_only_analyses_in_its_namespace if {
	testing.needs({"image": "quay.io/argoproj/argo-rollouts:v1.8.0", "args": ["--namespaced", "--controllers=analysis", "--leader-elect=false"]}) == {
		"get configmaps named argo-rollouts-config in demo",
		"list,watch analysisruns.argoproj.io in demo",
		"list,watch analysistemplates.argoproj.io in demo",
		"list,watch jobs.batch in demo",
		"optional create,patch events in demo",
	}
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
