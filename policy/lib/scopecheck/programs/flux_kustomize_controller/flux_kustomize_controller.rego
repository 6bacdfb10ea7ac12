package lib.scopecheck.programs.flux_kustomize_controller

import data.lib.scopecheck.told

program := {
	"name": "flux-kustomize-controller",
	"images": ["fluxcd/kustomize-controller"],
	"rebuilds": ["fluxcd-kustomize-controller"],
	"complete": false,
	"source": "https://github.com/fluxcd/kustomize-controller",
	"read": ["1.0.0", "1.3.0", "1.6.0", "1.7.0", "1.9.4"],
	"files": ["main.go", "internal/controller"],
}

# Left out: the objects that it applies, or the accounts that it acts as to apply them.
needs := [
	{"verbs": ["list", "watch", "patch"], "on": ["kustomizations.kustomize.toolkit.fluxcd.io"], "in": _watched, "why": "it reconciles them"},
	{"verbs": ["patch"], "on": ["kustomizations.kustomize.toolkit.fluxcd.io/status"], "in": _watched, "why": "it reports what it applied"},
	{"watch": ["buckets.source.toolkit.fluxcd.io", "gitrepositories.source.toolkit.fluxcd.io", "ocirepositories.source.toolkit.fluxcd.io"], "in": _watched, "why": "it applies each new revision"},
	{"watch": ["externalartifacts.source.toolkit.fluxcd.io"], "in": _watched, "since": "1.7.0", "if": _gate("ExternalArtifact"), "why": "it applies each new revision"},
	{"watch": ["configmaps", "secrets"], "in": _watched, "since": "1.7.0", "if": _gate("DisableConfigWatchers") == false, "why": "it reacts to those that a Kustomization names"},
	{"lock": "leases", "if": told.on(["--enable-leader-election"], false)},
	{"events": "", "in": _watched},
]

_watched := told.pick(told.on(["--watch-all-namespaces"], true), [], told.values(["$RUNTIME_NAMESPACE"], []))

_gate(name) := told.gate(["--feature-gates"], name, false)
