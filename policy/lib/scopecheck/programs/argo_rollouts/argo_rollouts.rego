package lib.scopecheck.programs.argo_rollouts

import data.lib.scopecheck.told

program := {
	"name": "argo-rollouts",
	"images": ["argoproj/argo-rollouts"],
	"complete": true,
	"source": "https://github.com/argoproj/argo-rollouts",
	"read": ["0.8.0", "0.10.0", "1.0.0", "1.1.0", "1.2.0", "1.5.0", "1.6.0", "1.7.0", "1.9.1"],
	"files": ["cmd/rollouts-controller/main.go", "controller/controller.go", "metricproviders/metricproviders.go", "rollout", "utils/config/config.go"],
}

# Left out: the traffic routers and metric providers that only some Rollouts name.
needs := array.concat(_analysis, _jobs) if "analysis" in told.values(["--controllers"], [])

else := array.flatten([_analysis, _jobs, _rollouts])

_jobs := [object.union(row, place) |
	some place in _job_places
	some row in [
		{"watch": ["jobs.batch"], "why": "it runs analyses"},
		{"verbs": ["create", "delete"], "on": ["jobs.batch"], "optional": true, "why": "it measures with Jobs"},
	]
]

# From 1.7 on, Jobs may run in a namespace of their own, or under other credentials.
_job_places := [{"in": _watched}] if not told.has([_job_namespace, _job_kubeconfig])

else := [
	{"in": _watched, "before": "1.7.0"},
	{"in": told.values([_job_namespace], _watched), "since": "1.7.0", "if": told.value([_job_kubeconfig], "") in {"", "in-cluster"}},
]

_job_namespace := "$ARGO_ROLLOUTS_ANALYSIS_JOB_NAMESPACE"

_job_kubeconfig := "$ARGO_ROLLOUTS_ANALYSIS_JOB_KUBECONFIG"

_analysis := [
	{"watch": [_kind("analysisruns"), _kind("analysistemplates")], "in": _watched, "why": "it runs analyses"},
	{
		"watch": [_kind("clusteranalysistemplates")], "in": [], "since": "0.9.0", "if": _watched == [],
		"why": "it waits for this informer unless it is --namespaced",
	},
	{"verbs": ["patch"], "on": [_kind("analysisruns")], "in": _watched, "why": "it records their results"},
	{"verbs": ["get"], "on": ["configmaps"], "name": "argo-rollouts-config", "in": _home, "since": "1.5.0", "why": "it reads its list of plugins at start-up"},
	{"lock": "leases", "name": _lock, "in": _home, "since": "1.2.0", "if": told.on(["--leader-elect"], true)},
	{"events": "", "in": _watched},
]

_rollouts := [
	{"watch": [_kind("rollouts"), _kind("experiments"), "replicasets.apps", "services"], "in": _watched, "why": "it reconciles Rollouts"},
	{"watch": ["ingresses.extensions"], "in": _watched, "before": "1.2.0", "why": "it waits for this informer whichever router is used"},
	{"watch": ["ingresses.networking.k8s.io"], "in": _watched, "since": "1.2.0", "why": "it waits for this informer whichever router is used"},
	{"verbs": ["create", "update"], "on": ["replicasets.apps"], "in": _watched, "why": "it runs each revision"},
	{"verbs": ["patch", "update"], "on": ["rollouts.argoproj.io/status"], "in": _watched, "since": "0.10.0", "why": "it records the progress of Rollouts"},
	{"verbs": ["update"], "on": [_kind("rollouts")], "in": _watched, "since": "1.0.0", "why": "it numbers revisions"},
	{"verbs": ["patch"], "on": [_kind("rollouts")], "in": _watched, "since": "1.0.0", "optional": true, "why": "it notes what it has sent, and the workload that a Rollout follows"},
	{"verbs": ["patch", "delete"], "on": ["replicasets.apps", _kind("experiments")], "in": _watched, "optional": true, "why": "it winds down what is old"},
	{"verbs": ["delete"], "on": [_kind("analysisruns")], "in": _watched, "optional": true, "why": "it winds down what is old"},
	{"verbs": ["patch"], "on": ["services"], "in": _watched, "optional": true, "why": "it points Services at a revision"},
	{
		"verbs": ["create"], "on": [_kind("analysisruns"), _kind("experiments")], "in": _watched, "optional": true,
		"why": "it starts the analyses and experiments of Rollouts",
	},
	{"watch": ["configmaps", "secrets"], "in": _home, "since": "1.1.0", "before": "1.6.0", "why": "it waits for its notification settings"},
	{
		"watch": ["configmaps"], "name": "argo-rollouts-notification-configmap", "in": _notification_scope, "since": "1.6.0",
		"why": "it waits for its notification settings",
	},
	{
		"watch": ["secrets"], "name": "argo-rollouts-notification-secret", "in": _notification_scope, "since": "1.6.0",
		"why": "it waits for its notification settings",
	},
	{"verbs": ["list", "delete"], "on": ["pods"], "in": _watched, "before": "1.0.0", "optional": true, "why": "it restarts Rollouts"},
	{"verbs": ["list", "update"], "on": ["pods"], "in": _watched, "since": "0.10.0", "optional": true, "why": "it labels the pods of a revision"},
	{"verbs": ["create"], "on": ["pods/eviction"], "in": _watched, "since": "1.0.0", "optional": true, "why": "it restarts Rollouts"},
	{"watch": ["deployments.apps"], "in": _watched, "since": "1.0.0", "optional": true, "why": "a Rollout may take its template from a Deployment"},
	{
		"verbs": ["get", "update"], "on": ["deployments.apps"], "in": _watched, "since": "1.7.0", "optional": true,
		"why": "it scales down the Deployment that a Rollout replaces",
	},
	{"verbs": ["create", "delete"], "on": ["services"], "in": _watched, "since": "1.1.0", "optional": true, "why": "it gives experiments their Services"},
	{
		"verbs": ["create", "patch", "update"], "on": ["ingresses.networking.k8s.io"], "in": _watched, "since": "1.2.0", "optional": true,
		"why": "it shifts traffic through Ingresses",
	},
]

_kind(plural) := concat(".", [plural, "argoproj.io"])

# From 1.10 on, an instance ID is part of the name.
_lock := told.pick(told.value(["--instance-id"], "") == "", "argo-rollouts-controller-lock", told.unknown)

_home := told.values(["$POD_NAMESPACE"], [told.namespace])

_watched := told.pick(told.on(["--namespaced"], false), told.values(["--namespace", "-n"], [told.namespace]), [])

_notification_scope := told.pick(told.on(["--self-service-notification-enabled"], false), [], _home)
