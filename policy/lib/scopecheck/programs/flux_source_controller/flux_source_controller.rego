package lib.scopecheck.programs.flux_source_controller

import data.lib.scopecheck.told

program := {
	"name": "flux-source-controller",
	"images": ["fluxcd/source-controller"],
	"rebuilds": ["fluxcd-source-controller"],
	"complete": true,
	"source": "https://github.com/fluxcd/source-controller",
	"read": ["1.0.0", "1.3.0", "1.7.0", "1.9.1"],
	"files": ["main.go", "internal/controller"],
}

needs := [
	{"verbs": ["list", "watch", "patch"], "on": _kinds, "in": _watched, "why": "it reconciles them, and holds a finalizer on each"},
	{"verbs": ["patch"], "on": [concat("/", [kind, "status"]) | some kind in _kinds], "in": _watched, "why": "it reports each source's artifact"},
	{"verbs": ["get"], "on": ["secrets"], "in": _watched, "if": _caches == false, "optional": true, "why": "it reads the credentials of a source"},
	{"watch": ["secrets"], "in": _watched, "if": _caches, "optional": true, "why": "it reads the credentials of a source through its cache"},
	{"lock": "leases", "if": told.on(["--enable-leader-election"], false)},
	{"events": "", "in": _watched},
]

_kinds := [concat(".", [kind, "source.toolkit.fluxcd.io"]) | some kind in ["buckets", "gitrepositories", "helmcharts", "helmrepositories", "ocirepositories"]]

_watched := told.pick(told.on(["--watch-all-namespaces"], true), [], told.values(["$RUNTIME_NAMESPACE"], []))

_caches := told.gate(["--feature-gates"], "CacheSecretsAndConfigMaps", false)
