package lib.scopecheck.programs.descheduler

import data.lib.scopecheck.told

program := {
	"name": "descheduler",
	"images": ["descheduler"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/descheduler",
	"read": ["0.18.0", "0.20.0", "0.23.0", "0.24.0", "0.25.0", "0.27.0", "0.31.0", "0.32.0", "0.33.0", "0.34.0", "0.35.0", "0.36.0"],
	"files": ["cmd/descheduler/app/options/options.go", "pkg/descheduler", "pkg/framework/plugins"],
}

default needs := [{"unchecked": "a kubeconfig gives it other credentials"}]

needs := _rows if told.value(["--client-connection-kubeconfig"], "") == ""

_rows := [
	{"watch": ["nodes"], "why": "it looks for pods to move on every node"},
	{"verbs": ["list"], "on": ["pods"], "in": [], "before": "0.23.0", "why": "it looks for pods to move"},
	{"watch": ["pods"], "in": [], "since": "0.23.0", "why": "it looks for pods to move"},
	{
		"watch": ["namespaces", "priorityclasses.scheduling.k8s.io"], "since": "0.23.0", "before": "0.35.0",
		"why": "it waits for these informers before its first round",
	},
	{"watch": ["poddisruptionbudgets.policy"], "in": [], "since": "0.32.0", "before": "0.35.0", "why": "it waits for this informer whatever its policy says"},
	{
		"watch": ["namespaces", "priorityclasses.scheduling.k8s.io", "poddisruptionbudgets.policy"], "in": [], "since": "0.35.0", "if": _evicts == false,
		"why": "--dry-run works on a copy of them",
	},
	{"watch": ["namespaces"], "since": "0.35.0", "if": _selects_namespaces("matchLabels"), "why": "its policy picks namespaces by label"},
	{"watch": ["namespaces"], "since": "0.36.0", "if": _selects_namespaces("matchExpressions"), "why": "its policy picks namespaces by label"},
	{"watch": ["persistentvolumeclaims"], "in": [], "since": "0.35.0", "why": "it waits for this informer whatever its policy says"},
	{"verbs": ["create"], "on": ["pods/eviction"], "in": [], "if": _evicts, "why": "it evicts pods"},
	{"verbs": ["create"], "on": ["events"], "in": [], "before": "0.25.0", "if": _evicts, "optional": true, "why": "it records each eviction"},
	{
		"verbs": ["create"], "on": ["events.events.k8s.io"], "in": [], "since": "0.25.0", "if": _evicts, "optional": true,
		"why": "it records each eviction through events.k8s.io",
	},
	{
		"lock": told.value(["--leader-elect-resource-lock"], "leases"), "name": told.value(["--leader-elect-resource-name"], "descheduler"),
		"in": [told.value(["--leader-elect-resource-namespace"], "kube-system")], "since": "0.24.0",
		"if": told.both(_evicts, told.on(["--leader-elect"], false)),
	},
	{
		"verbs": ["get"], "on": ["nodes.metrics.k8s.io", "pods.metrics.k8s.io"], "in": [], "since": "0.32.0", "if": _reads_metrics,
		"why": "its policy takes utilisation from the metrics API",
	},
	{
		"watch": ["secrets"], "in": _token_namespaces, "since": "0.33.0", "if": _token_namespaces != [],
		"why": "its policy keeps the token for Prometheus in a Secret",
	},
	{"unchecked": "its policy file is not in the input", "since": "0.32.0", "if": _policy == {}},
	{
		"verbs": ["list"], "on": ["namespaces"], "since": "0.20.0", "before": "0.23.0",
		"if": told.at(_policy, ["strategies", "RemovePodsViolatingTopologySpreadConstraint", "enabled"], false),
		"why": "its policy balances topology spread in each namespace",
	},
	{
		"verbs": ["get"], "on": ["priorityclasses.scheduling.k8s.io"], "names": _thresholds, "since": "0.19.0", "if": _thresholds != [],
		"why": "its policy names a priority class as a threshold",
	},
]

_evicts := told.on(["--dry-run"], false) == false

_policy := told.config(told.value(["--policy-config-file"], ""))

default _reads_metrics := false

_reads_metrics if _policy.metricsCollector.enabled == true

_reads_metrics if "KubernetesMetrics" in {provider.source | some provider in _policy.metricsProviders}

_evictors := [plugin.args |
	some profile in _policy.profiles
	some plugin in profile.pluginConfig
	plugin.name == "DefaultEvictor"
]

_selects_namespaces(key) := [term | some args in _evictors; some term in args.namespaceLabelSelector[key]] != []

_thresholds := array.concat(
	[strategy.params.thresholdPriorityClassName | some strategy in _policy.strategies; strategy.enabled],
	[args.priorityThreshold.name | some args in _evictors; not args.priorityThreshold.value],
)

_token_namespaces := [provider.prometheus.authToken.secretReference.namespace |
	some provider in _policy.metricsProviders
]
