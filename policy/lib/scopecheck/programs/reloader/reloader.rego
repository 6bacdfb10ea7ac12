package lib.scopecheck.programs.reloader

import data.lib.scopecheck.told

program := {
	"name": "reloader",
	"images": ["stakater/reloader"],
	"complete": true,
	"source": "https://github.com/stakater/Reloader",
	"read": ["0.0.50", "0.0.83", "0.0.123", "1.0.22", "1.0.42", "1.3.0", "1.4.3", "1.4.5", "1.4.13", "1.4.21"],
	"files": ["internal/pkg/cmd/reloader.go", "internal/pkg/handler/upgrade.go", "internal/pkg/callbacks"],
}

needs := [
	{"watch": ["configmaps"], "in": _watched, "if": _follows("configmaps"), "why": "it waits for ConfigMaps to change"},
	{"watch": ["secrets"], "in": _watched, "if": _follows("secrets"), "why": "it waits for Secrets to change"},
	{
		"watch": ["namespaces"], "since": "1.0.22", "if": told.both(_watched == [], told.value(["--namespace-selector"], "") != ""),
		"why": "--namespace-selector picks namespaces by label",
	},
	{
		"watch": ["secretproviderclasspodstatuses.secrets-store.csi.x-k8s.io"], "in": _watched, "since": "1.4.13",
		"if": told.on(["--enable-csi-integration"], false), "optional": true,
		"why": "--enable-csi-integration is on",
	},
	{
		"verbs": ["list", "update"], "on": ["deployments.apps"], "in": _watched, "before": "1.4.3", "if": _restarts,
		"why": "it restarts the workloads that use what changed",
	},
	{
		"verbs": ["list", "patch"], "on": ["deployments.apps"], "in": _watched, "since": "1.4.3", "if": _restarts,
		"why": "it restarts the workloads that use what changed",
	},
	{"verbs": ["get"], "on": ["deployments.apps"], "in": _watched, "since": "1.4.3", "before": "1.4.5", "if": _restarts, "why": "it reads each again before it restarts it"},
	{"verbs": ["get"], "on": ["deployments.apps"], "in": _watched, "since": "1.4.5", "if": _restarts, "optional": true, "why": "it reads one again after a conflict"},
	_restarts_too(["update"], {"before": "1.4.3"}),
	_restarts_too(["get", "patch"], {"since": "1.4.3"}),
	{"events": "", "in": _watched, "since": "1.0.0", "if": _restarts},
	_looks_through(["daemonsets.apps", "statefulsets.apps"], _restarts),
	object.union(_looks_through(["cronjobs.batch"], _restarts_kind("cronjobs")), {"since": "1.0.42"}),
	object.union(_looks_through(["jobs.batch"], _restarts_kind("jobs")), {"since": "1.3.0"}),
	_looks_through(["rollouts.argoproj.io"], told.value(["--is-Argo-Rollouts"], "") == "true"),
	{"lock": "leases", "name": "stakater-reloader-lock", "in": told.values(["$POD_NAMESPACE"], [told.namespace]), "if": told.on(["--enable-ha"], false)},
	{
		"verbs": ["create"], "on": ["configmaps"], "in": told.values(["$RELOADER_NAMESPACE"], []), "since": "1.4.10",
		"if": told.at(told.env, ["RELOADER_NAMESPACE"], "") != "", "optional": true,
		"why": "it publishes its settings in a ConfigMap",
	},
]

_restarts_too(verbs, versions) := object.union(versions, {
	"verbs": verbs, "on": ["daemonsets.apps", "statefulsets.apps"], "in": _watched, "if": _restarts, "optional": true,
	"why": "it restarts the workloads that use what changed",
})

_looks_through(kinds, applies) := {
	"verbs": ["list"], "on": kinds, "in": _watched, "if": applies, "optional": true,
	"why": "it looks for workloads that use what changed",
}

_watched := told.values(["--namespaces", "$KUBERNETES_NAMESPACE"], [])

_follows(kind) := [item | some item in told.values(["--resources-to-ignore"], []); lower(item) == kind] == []

# With --webhook-url it only reports a change.
_restarts := told.value(["--webhook-url"], "") == ""

_restarts_kind(kind) := false if kind in told.values(["--ignored-workload-types"], [])

else := _restarts
