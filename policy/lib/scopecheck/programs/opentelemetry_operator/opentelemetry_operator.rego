package lib.scopecheck.programs.opentelemetry_operator

import data.lib.scopecheck.told

program := {
	"name": "opentelemetry-operator",
	"images": ["opentelemetry-operator/opentelemetry-operator", "otel/opentelemetry-operator", "opentelemetry/opentelemetry-operator"],
	"complete": true,
	"source": "https://github.com/open-telemetry/opentelemetry-operator",
	"read": ["0.30.0", "0.100.0", "0.132.0", "0.156.0", "0.158.0"],
	"files": ["cmd/operator/operator.go", "internal/operator/setup.go", "internal/config", "internal/controllers", "internal/operatornetworkpolicy", "pkg/featuregate/featuregate.go"],
}

needs := [{"unchecked": "the needs of its webhook-server command are not catalogued"}] if {
	"webhook-server" in told.words
} else := [{"unchecked": "it takes its settings from --config-file"}] if {
	told.has(["--config-file"])
} else := [row | some rows in [_controller_rows, _owner_rows, _feature_rows]; some row in rows]

_controller_rows := [
	{"watch": ["opentelemetrycollectors.opentelemetry.io"], "in": _watched, "optional": _may_lack_collectors, "why": "it runs collectors"},
	{"watch": ["configmaps", "serviceaccounts", "services", "deployments.apps", "daemonsets.apps", "statefulsets.apps"], "in": _watched, "optional": _may_lack_collectors, "why": _owns},
	{"verbs": ["create", "update", "delete"], "on": ["configmaps", "serviceaccounts", "services", "deployments.apps"], "in": _watched, "optional": _may_lack_collectors, "why": _makes},
	{"verbs": ["create", "update", "delete"], "on": ["daemonsets.apps", "statefulsets.apps", "horizontalpodautoscalers.autoscaling", "poddisruptionbudgets.policy"], "since": "0.86.0", "in": _watched, "optional": true, "why": _makes},
	{"watch": ["horizontalpodautoscalers.autoscaling"], "in": _watched, "since": "0.46.0", "optional": _may_lack_collectors, "why": _owns},
	{"watch": ["poddisruptionbudgets.policy"], "in": _watched, "since": "0.86.0", "optional": _may_lack_collectors, "why": _owns},
	{"watch": ["ingresses.networking.k8s.io"], "in": _watched, "since": "0.95.0", "optional": _may_lack_collectors, "why": _owns},
	{"watch": ["persistentvolumes", "persistentvolumeclaims"], "in": _watched, "since": "0.95.0", "before": "0.108.0", "why": _owns},
	{"watch": ["networkpolicies.networking.k8s.io"], "in": _watched, "since": "0.132.0", "optional": _may_lack_collectors, "why": _owns},
	{"watch": ["targetallocators.opentelemetry.io"], "in": _watched, "since": "0.118.0", "optional": _may_lack_collectors, "why": "it runs target allocators"},
	{"watch": ["opampbridges.opentelemetry.io"], "in": _watched, "since": "0.88.0", "before": "0.131.0", "why": "it runs OpAMP bridges"},
	{"watch": ["opampbridges.opentelemetry.io"], "in": _watched, "since": "0.131.0", "optional": true, "why": _where_served},
	{"watch": ["servicemonitors.monitoring.coreos.com", "podmonitors.monitoring.coreos.com"], "in": _watched, "since": "0.98.0", "optional": true, "why": _where_served},
	{"watch": ["servicemonitors.monitoring.coreos.com"], "in": _watched, "if": _gate("operator.observability.prometheus", false), "since": "0.82.0", "before": "0.98.0", "why": _owns},
	{"watch": ["ingresses.networking.k8s.io"], "in": _watched, "since": "0.61.0", "before": "0.95.0", "optional": true, "why": _makes},
	{"verbs": ["patch"], "on": ["instrumentations.opentelemetry.io/status"], "in": _watched, "since": "0.150.0", "optional": true, "why": "it reports upgrades that it held back"},
	{"watch": ["routes.route.openshift.io"], "in": _watched, "since": "0.67.0", "optional": true, "why": _where_served},
	{"watch": ["httproutes.gateway.networking.k8s.io"], "in": _watched, "since": "0.149.0", "optional": true, "why": _where_served},
	{"watch": ["instrumentations.opentelemetry.io"], "in": _watched, "since": "0.39.0", "why": "it upgrades and injects instrumentation"},
	{"verbs": ["update", "patch"], "on": ["opentelemetrycollectors.opentelemetry.io", "instrumentations.opentelemetry.io"], "in": _watched, "since": "0.39.0", "optional": true, "why": "it upgrades them, and sets finalizers"},
	{"events": "", "in": _watched, "before": "0.149.0"},
	{"events": "events.k8s.io", "in": _watched, "since": "0.149.0"},
]

_owner_rows := [object.union(row, {"in": _watched, "since": since, "optional": true}) |
	some plural, since in {"opentelemetrycollectors": "0.30.0", "opampbridges": "0.88.0", "targetallocators": "0.118.0"}
	some row in [
		{"verbs": ["patch"], "on": [sprintf("%s.opentelemetry.io/status", [plural])], "why": "it reports their state"},
		{"verbs": ["update"], "on": [sprintf("%s.opentelemetry.io/finalizers", [plural])], "why": "clusters that enforce owner references ask this of an owner's controller"},
	]
]

_feature_rows := [
	{"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"], "if": _webhooks, "since": "0.91.0", "optional": true, "why": "its webhook checks a target allocator's permissions"},
	{"lock": "configmapsleases", "name": _lock, "if": _elects, "since": "0.30.0", "before": "0.56.0"},
	{"lock": "leases", "name": _lock, "if": _elects, "since": "0.56.0"},
	{"delegates": "reviews", "if": _secure_metrics, "since": "0.142.0", "optional": told.has(_secure_keys) == false},
	{"watch": ["namespaces"], "if": _webhooks, "optional": true, "why": "its webhook reads the annotations of a pod's namespace"},
	{"watch": ["replicasets.apps"], "in": _watched, "if": _webhooks, "since": "0.39.0", "optional": true, "why": _finds_owner},
	{"watch": ["jobs.batch"], "in": _watched, "if": _webhooks, "since": "0.97.0", "optional": true, "why": _finds_owner},
	{"verbs": ["list", "watch", "create"], "on": ["clusterroles.rbac.authorization.k8s.io", "clusterrolebindings.rbac.authorization.k8s.io"], "if": told.on(["--create-rbac-permissions"], false), "optional": true, "why": "it is told to grant collectors their permissions"},
	{"verbs": ["create"], "on": ["servicemonitors.monitoring.coreos.com"], "if": told.on(["--create-sm-operator-metrics", "$CREATE_SM_OPERATOR_METRICS"], false), "optional": true, "why": "it is told to make a ServiceMonitor for itself"},
	{"watch": ["clusterobservabilities.opentelemetry.io"], "in": _watched, "if": _gate("operator.clusterobservability", false), "since": "0.145.0", "why": "its feature gate starts their controller"},
	{"verbs": ["create"], "on": ["opentelemetrycollectors.opentelemetry.io", "instrumentations.opentelemetry.io"], "in": _watched, "if": _gate("operator.clusterobservability", false), "since": "0.145.0", "optional": true, "why": "it makes them for a ClusterObservability"},
	{"verbs": ["create"], "on": ["networkpolicies.networking.k8s.io"], "if": _gate("operator.networkpolicy", false), "since": "0.132.0", "before": "0.158.0", "why": _fences},
	{"verbs": ["create"], "on": ["networkpolicies.networking.k8s.io"], "if": _gate("operator.networkpolicy", true), "since": "0.158.0", "why": _fences},
	{"verbs": ["list"], "on": ["endpointslices.discovery.k8s.io"], "in": ["default"], "if": _gate("operator.networkpolicy", false), "since": "0.145.0", "before": "0.158.0", "why": _fences},
	{"verbs": ["list"], "on": ["endpointslices.discovery.k8s.io"], "in": ["default"], "if": _gate("operator.networkpolicy", true), "since": "0.158.0", "why": _fences},
	object.union(_own_deployment, {"if": _gate("operator.networkpolicy", false), "since": "0.132.0", "before": "0.158.0"}),
	object.union(_own_deployment, {"if": _gate("operator.networkpolicy", true), "since": "0.158.0"}),
	{"watch": ["namespaces"], "if": _gate("operator.clusterobservability", false), "since": "0.145.0", "why": "its ClusterObservability controller watches them"},
	{"verbs": ["get", "list", "watch"], "on": ["apiservers.config.openshift.io"], "in": [], "if": told.on(["--tls-cluster-profile", "$TLS_CLUSTER_PROFILE"], false), "since": "0.146.0", "why": "it is told to follow the cluster's TLS profile"},
	{"verbs": ["list"], "on": ["opentelemetrycollectors.opentelemetry.io"], "in": [], "if": told.on(["--enable-cr-metrics", "$ENABLE_CR_METRICS"], false), "since": "0.131.0", "optional": true, "why": "it is told to count collectors"},
	{"verbs": ["get", "create", "update"], "on": ["configmaps"], "in": ["openshift-config-managed"], "if": told.on(["--openshift-create-dashboard", "$OPENSHIFT_CREATE_DASHBOARD"], false), "since": "0.105.0", "optional": true, "why": "it is told to add a dashboard to OpenShift's console"},
]

_own_deployment := {"verbs": ["get"], "on": ["deployments.apps"], "name": "opentelemetry-operator-controller-manager", "why": "it makes its Deployment the owner of its NetworkPolicy"}

_owns := "its collector controller watches the kinds that it makes"

_makes := "it makes them for a collector"

_where_served := "it watches them wherever the cluster serves them"

_finds_owner := "its webhook finds the workload that a pod belongs to"

_fences := "it makes its own NetworkPolicy at start, open to the API server's addresses"

_lock := "9f7554c3.opentelemetry.io"

_watched := told.values(["--watch-namespace", "$WATCH_NAMESPACE"], [])

_elects := told.on(["--enable-leader-election", "$ENABLE_LEADER_ELECTION"], false)

_webhooks := told.on(["--enable-webhooks", "$ENABLE_WEBHOOKS"], true)

_may_lack_collectors := told.on(["--ignore-missing-collector-crds", "$IGNORE_MISSING_COLLECTOR_CRDS"], false)

_secure_keys := ["--metrics-secure", "$METRICS_SECURE"]

_secure_metrics := told.both(told.on(_secure_keys, true), told.value(["--metrics-addr", "$METRICS_ADDR"], "") != "0")

# Gates are written NAME or +NAME for on, and -NAME for off.
_gate(name, fallback) := startswith(states[count(states) - 1], "-") == false if {
	states := [item | some item in told.values(["--feature-gates", "$FEATURE_GATES"], []); trim_left(item, "+-") == name]
	count(states) > 0
} else := fallback
