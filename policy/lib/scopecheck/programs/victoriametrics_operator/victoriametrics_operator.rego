package lib.scopecheck.programs.victoriametrics_operator

import data.lib.scopecheck.told

program := {
	"name": "victoriametrics-operator",
	"images": ["victoriametrics/operator"],
	"complete": true,
	"source": "https://github.com/VictoriaMetrics/operator",
	"read": ["0.20.0", "0.45.0", "0.74.0", "0.74.1"],
	"files": ["internal/manager/manager.go", "internal/config/config.go", "internal/controller/operator", "docs/CHANGELOG.md"],
}

needs contains row if some row in _rows

needs contains object.union(row, {"optional": true, "instead": _escalate, "why": "it may grant vmagent only what it holds itself"}) if {
	not "VMAgent" in _disabled
	some row in _passed_on
}

needs contains row if {
	some kind, [plural, since, parents] in _controllers
	count(({kind} | parents) & _disabled) == 0
	resource := concat("", [plural, ".operator.victoriametrics.com"])
	status := concat("/", [resource, "status"])
	some row in [
		{"watch": [resource], "in": _watched, "since": since, "why": "it reconciles them"},
		{"verbs": ["patch"], "on": [status], "in": _watched, "if": count(parents) == 0, "since": _later(since, "0.47.0"), "optional": true, "why": _reports},
		{"verbs": ["update"], "on": [status], "in": _watched, "if": count(parents) > 0, "since": _later(since, "0.51.0"), "optional": true, "why": _reports},
		{"verbs": ["patch"], "on": [resource], "in": _watched, "if": count(parents) == 0, "since": _later(since, "0.47.0"), "optional": true, "why": "it sets their finalizer"},
		{"verbs": ["update"], "on": [concat("/", [resource, "finalizers"])], "in": _watched, "if": count(parents) == 0, "since": since, "optional": true, "why": _owns},
	]
}

# From 0.69 on VMSingle scrapes too, so these controllers run without VMAgent's.
needs contains {"watch": [resource], "in": _watched, "since": "0.69.0", "why": "it reconciles them"} if {
	_disabled & {"VMAgent", "VMSingle"} == {"VMAgent"}
	some kind, [plural, _, parents] in _controllers
	parents == {"VMAgent"}
	not kind in _disabled
	resource := concat("", [plural, ".operator.victoriametrics.com"])
}

needs contains {"watch": [resource], "in": _watched, "since": since, "optional": true, "why": "it converts them wherever the cluster serves them"} if {
	count(_disabled) == 0
	some switch, [plural, since] in _converters
	told.on([concat("", ["$VM_ENABLEDPROMETHEUSCONVERTER_", switch])], true)
	resource := concat("", [plural, ".monitoring.coreos.com"])
}

# With some controllers switched off, the kinds that only they make may go unused.
_rows := [
	{"watch": ["deployments.apps", "statefulsets.apps"], "in": _watched, "optional": count(_disabled) > 0, "why": _makes},
	{"watch": ["secrets", "services", "serviceaccounts"], "in": _watched, "since": "0.9.0", "optional": count(_disabled) > 0, "why": _makes},
	{"watch": ["daemonsets.apps"], "in": _watched, "since": "0.69.0", "optional": count(_disabled) > 0, "why": _makes},
	{"verbs": ["create", "update"], "on": ["deployments.apps", "statefulsets.apps", "services", "secrets", "configmaps"], "in": _watched, "optional": count(_disabled) > 0, "why": _makes},
	{"verbs": ["create"], "on": ["serviceaccounts", "persistentvolumeclaims"], "in": _watched, "since": "0.9.0", "optional": true, "why": _asked},
	{"verbs": ["create"], "on": ["daemonsets.apps"], "in": _watched, "since": "0.55.0", "optional": true, "why": _asked},
	{"verbs": ["patch"], "on": _finalized, "in": _watched, "since": "0.44.0", "optional": true, "why": "it removes its finalizer from what it made"},
	{"verbs": ["update"], "on": ["statefulsets.apps/status"], "in": _watched, "since": "0.20.0", "before": "0.53.0", "optional": true, "why": _revises},
	{"verbs": ["update"], "on": ["statefulsets.apps/status"], "in": _watched, "since": "0.71.0", "optional": true, "why": _revises},
	{"verbs": ["create", "update"], "on": ["vmservicescrapes.operator.victoriametrics.com"], "in": _watched, "if": count(_disabled) == 0, "optional": true, "why": "it has each of its servers scraped"},
	{"verbs": ["delete"], "on": ["statefulsets.apps"], "in": _watched, "optional": true, "why": "it makes a StatefulSet anew when its volumes change"},
	{"verbs": ["create"], "on": ["events"], "in": _watched, "since": "0.45.0", "optional": true, "why": "it records events"},
	{"verbs": ["list"], "on": ["pods"], "in": _watched, "optional": true, "why": "it follows rollouts"},
	{"verbs": ["create"], "on": ["pods/eviction"], "in": _watched, "since": "0.61.0", "optional": true, "why": "it rolls StatefulSets out by eviction"},
	{"verbs": ["create"], "on": ["poddisruptionbudgets.policy"], "in": _watched, "since": "0.12.0", "optional": true, "why": _asked},
	{"verbs": ["create"], "on": ["horizontalpodautoscalers.autoscaling", "ingresses.networking.k8s.io"], "in": _watched, "since": "0.15.0", "optional": true, "why": _asked},
	{"verbs": ["list", "watch", "create"], "on": ["networkpolicies.networking.k8s.io"], "in": _watched, "since": "0.74.0", "optional": true, "why": _asked},
	{"verbs": ["create"], "on": ["roles.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io"], "in": _watched, "since": "0.16.0", "optional": true, "why": _grants},
	{"verbs": ["create"], "on": ["clusterroles.rbac.authorization.k8s.io", "clusterrolebindings.rbac.authorization.k8s.io"], "if": _watched == [], "since": "0.5.0", "optional": true, "why": _grants},
	{"verbs": ["list"], "on": ["storageclasses.storage.k8s.io"], "if": _watched == [], "since": "0.12.0", "optional": true, "why": "it checks whether a volume can grow"},
	{"verbs": ["list"], "on": ["namespaces"], "if": _watched == [], "optional": true, "why": "it matches namespace selectors"},
	{"verbs": ["list"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "if": _owns_by_definition, "since": "0.16.0", "before": "0.69.0", "why": "it looks up its own definitions at start"},
	{"verbs": ["list", "watch", "create"], "on": ["httproutes.gateway.networking.k8s.io"], "in": _watched, "if": told.on(["$VM_GATEWAY_API_ENABLED"], false), "since": "0.66.0", "optional": true, "why": _asked},
	{"verbs": ["list", "watch", "create"], "on": ["verticalpodautoscalers.autoscaling.k8s.io"], "in": _watched, "if": told.on(["$VM_VPA_API_ENABLED"], false), "since": "0.68.0", "optional": true, "why": _asked},
	{"lock": "configmaps", "name": _lock, "if": _elects, "since": "0.2.0", "before": "0.8.0"},
	{"lock": "configmapsleases", "name": _lock, "if": _elects, "since": "0.8.0", "before": "0.26.0"},
	{"lock": "leases", "name": _lock, "in": told.values(["--leader-elect-namespace"], [told.namespace]), "if": _elects, "since": "0.26.0"},
]

_escalate := {"verbs": ["escalate"], "on": [told.pick(_watched == [], "clusterroles.rbac.authorization.k8s.io", "roles.rbac.authorization.k8s.io")], "in": _watched}

_passed_on := [
	{"watch": ["endpoints", "pods", "ingresses.networking.k8s.io"], "in": _watched, "since": "0.5.0"},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": _watched, "since": "0.39.0"},
	{"watch": ["nodes", "nodes/metrics"], "if": _watched == [], "since": "0.13.0"},
	{"watch": ["nodes/proxy"], "if": _watched == [], "since": "0.5.0", "before": "0.68.0"},
	{"urls": ["/metrics", "/metrics/resources"], "if": _watched == [], "since": "0.14.0"},
	{"urls": ["/metrics/slis"], "if": _watched == [], "since": "0.54.0"},
]

_finalized := [
	"configmaps", "secrets", "serviceaccounts", "services", "deployments.apps", "statefulsets.apps",
	"horizontalpodautoscalers.autoscaling", "poddisruptionbudgets.policy",
]

# By kind: the resource, the first version, and the kinds without which its controller may be left out.
_controllers := {
	"VMAgent": ["vmagents", "0.1.0", set()],
	"VMAlert": ["vmalerts", "0.1.0", set()],
	"VMAlertmanager": ["vmalertmanagers", "0.1.0", set()],
	"VMCluster": ["vmclusters", "0.1.0", set()],
	"VMSingle": ["vmsingles", "0.1.0", set()],
	"VMRule": ["vmrules", "0.1.0", {"VMAlert"}],
	"VMPodScrape": ["vmpodscrapes", "0.1.0", {"VMAgent"}],
	"VMServiceScrape": ["vmservicescrapes", "0.1.0", {"VMAgent"}],
	"VMProbe": ["vmprobes", "0.2.0", {"VMAgent"}],
	"VMNodeScrape": ["vmnodescrapes", "0.6.0", {"VMAgent"}],
	"VMStaticScrape": ["vmstaticscrapes", "0.10.0", {"VMAgent"}],
	"VMAuth": ["vmauths", "0.15.0", set()],
	"VMUser": ["vmusers", "0.15.0", {"VMAuth"}],
	"VMAlertmanagerConfig": ["vmalertmanagerconfigs", "0.18.0", {"VMAlertmanager"}],
	"VMScrapeConfig": ["vmscrapeconfigs", "0.43.0", {"VMAgent"}],
	"VLogs": ["vlogs", "0.47.0", set()],
	"VLCluster": ["vlclusters", "0.59.0", set()],
	"VLSingle": ["vlsingles", "0.59.0", set()],
	"VMAnomaly": ["vmanomalies", "0.60.0", set()],
	"VLAgent": ["vlagents", "0.61.0", set()],
	"VTCluster": ["vtclusters", "0.63.0", set()],
	"VTSingle": ["vtsingles", "0.63.0", set()],
	"VMDistributed": ["vmdistributed", "0.68.0", {"VMAgent", "VMCluster"}],
	"VMAnomalyConfig": ["vmanomalyconfigs", "0.69.0", {"VMAnomaly"}],
	"VLDistributed": ["vldistributed", "0.74.0", {"VLAgent", "VLCluster"}],
}

# By switch: the Prometheus operator's resource, and the first version that converts it.
_converters := {
	"SERVICESCRAPE": ["servicemonitors", "0.2.0"],
	"PODMONITOR": ["podmonitors", "0.2.0"],
	"PROMETHEUSRULE": ["prometheusrules", "0.2.0"],
	"PROBE": ["probes", "0.2.0"],
	"ALERTMANAGERCONFIG": ["alertmanagerconfigs", "0.28.0"],
	"SCRAPECONFIG": ["scrapeconfigs", "0.43.0"],
}

_makes := "it makes them for the servers that it runs"

_asked := "it makes them for a server that asks for one"

_reports := "it reports their state"

_revises := "it records the revision that it rolled out"

_owns := "clusters that enforce owner references ask this of an owner's controller"

_grants := "it grants vmagent its permissions"

_watched := told.values(["$WATCH_NAMESPACE"], [])

_disabled := {kind | some kind in told.values(["--controller.disableReconcileFor"], [])}

_elects := told.on(["--leader-elect", "--enable-leader-election"], false)

_lock := told.value(["--leader-elect-id"], "57410f0d.victoriametrics.com")

_owns_by_definition := told.both(_watched == [], told.on(["--controller.disableCRDOwnership"], false) == false)

_later(one, other) := told.pick(semver.compare(one, other) > 0, one, other)
