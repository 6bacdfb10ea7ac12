package lib.scopecheck.programs.training_operator

import data.lib.scopecheck.told

program := {
	"name": "training-operator",
	"images": ["kubeflow/training-operator", "training/training-operator", "training-v1/training-operator"],
	"complete": false,
	"source": "https://github.com/kubeflow/training-operator",
	"read": ["1.3.0", "1.4.0", "1.5.0", "1.6.0", "1.7.0", "1.8.0", "1.9.0"],
	"files": ["cmd/training-operator.v1/main.go", "pkg/controller.v1", "pkg/cert/cert.go"],
}

needs := array.concat(_job_rows, [
	{"watch": ["pods"], "in": _watched, "why": "it follows the pods of its jobs"},
	{"verbs": ["create", "delete"], "on": ["pods"], "in": _watched, "why": "it runs the pods of its jobs"},
	{"watch": ["services"], "in": _watched, "if": _schemes != {"mpijob"}, "why": "it gives each replica a Service"},
	{"verbs": ["create"], "on": ["services"], "in": _watched, "if": _schemes != {"mpijob"}, "why": "it gives each replica a Service"},
	{
		"watch": ["configmaps", "serviceaccounts", "roles.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io"],
		"in": _watched, "since": "1.4.0", "if": "mpijob" in _schemes,
		"why": "it sets up the launcher of each MPIJob",
	},
	{"watch": [_pod_groups], "in": _watched, "since": "1.7.0", "if": _gang_scheduler != "", "why": "--gang-scheduler-name makes it manage PodGroups"},
	{"watch": ["validatingwebhookconfigurations.admissionregistration.k8s.io"], "since": "1.8.0", "why": "it puts its CA into its webhook configuration"},
	{"verbs": ["update"], "on": ["validatingwebhookconfigurations.admissionregistration.k8s.io"], "name": "validator.training-operator.kubeflow.org", "since": "1.8.0", "why": "it puts its CA into its webhook configuration"},
	{
		"verbs": ["list", "watch", "update"], "on": ["secrets"], "in": told.values(["$MY_POD_NAMESPACE"], ["kubeflow"]), "since": "1.8.0",
		"why": "it keeps its webhook's certificate in a Secret",
	},
	{
		"lock": "leases", "name": told.value(["--leader-election-id"], "1ca428e5.training-operator.kubeflow.org"), "since": "1.6.0",
		"if": told.on(["--leader-elect"], false),
	},
	{"events": "", "in": _watched},
])

_job_rows := [object.union_n([_jobs[scheme], row, {"in": _watched, "why": "it reconciles each kind of job that --enable-scheme allows"}]) |
	some scheme in _schemes
	some row in [
		{"watch": [sprintf("%ss.kubeflow.org", [scheme])]},
		{"verbs": ["update"], "on": [sprintf("%ss.kubeflow.org/status", [scheme])]},
	]
]

_jobs := {
	"tfjob": {},
	"pytorchjob": {},
	"xgboostjob": {},
	"mxjob": {"before": "1.9.0"},
	"mpijob": {"since": "1.4.0"},
	"paddlejob": {"since": "1.6.0"},
	"jaxjob": {"since": "1.9.0"},
}

_schemes contains lower(scheme) if some scheme in told.values(["--enable-scheme"], object.keys(_jobs))

_watched := told.values(["--namespace", "$KUBEFLOW_NAMESPACE"], [])

_gang_scheduler := lower(told.value(["--gang-scheduler-name"], ""))

_pod_groups := told.pick(_gang_scheduler == "volcano", "podgroups.scheduling.volcano.sh", "podgroups.scheduling.x-k8s.io")
