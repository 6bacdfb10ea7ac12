package lib.scopecheck.programs.flux_helm_controller

import data.lib.scopecheck.told

program := {
	"name": "flux-helm-controller",
	"images": ["fluxcd/helm-controller"],
	"rebuilds": ["fluxcd-helm-controller"],
	"complete": false,
	"source": "https://github.com/fluxcd/helm-controller",
	"read": ["0.35.0", "1.0.0", "1.3.0", "1.4.0", "1.6.3"],
	"files": ["main.go", "internal/controller", "internal/reconcile/helmchart_template.go"],
}

# Left out: the objects that it installs, or the accounts that it acts as to install them.
needs := [
	{"verbs": ["list", "watch", "patch"], "on": ["helmreleases.helm.toolkit.fluxcd.io"], "in": _watched, "why": "it reconciles them"},
	{"verbs": ["patch"], "on": ["helmreleases.helm.toolkit.fluxcd.io/status"], "in": _watched, "why": "it reports what it installed"},
	{"watch": ["helmcharts.source.toolkit.fluxcd.io"], "in": _watched, "why": "it installs each new revision"},
	{"verbs": ["create", "patch", "delete"], "on": ["helmcharts.source.toolkit.fluxcd.io"], "in": _watched, "optional": true, "why": "it keeps one for each HelmRelease with a chart template"},
	{"watch": ["ocirepositories.source.toolkit.fluxcd.io"], "in": _watched, "since": "1.0.0", "why": "it installs each new revision"},
	{"watch": ["externalartifacts.source.toolkit.fluxcd.io"], "in": _watched, "since": "1.4.0", "if": _gate("ExternalArtifact"), "why": "it installs each new revision"},
	{"watch": ["configmaps", "secrets"], "in": _watched, "since": "1.4.0", "if": _gate("DisableConfigWatchers") == false, "why": "it reacts to those that a HelmRelease names"},
	{"lock": "leases", "if": told.on(["--enable-leader-election"], false)},
	{"events": "", "in": _watched},
]

_watched := told.pick(told.on(["--watch-all-namespaces"], true), [], told.values(["$RUNTIME_NAMESPACE"], []))

_gate(name) := told.gate(["--feature-gates"], name, false)
