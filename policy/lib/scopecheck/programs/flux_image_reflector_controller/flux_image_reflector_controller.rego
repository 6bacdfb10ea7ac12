package lib.scopecheck.programs.flux_image_reflector_controller

import data.lib.scopecheck.told

program := {
	"name": "flux-image-reflector-controller",
	"images": ["fluxcd/image-reflector-controller"],
	"rebuilds": ["fluxcd-image-reflector-controller"],
	"complete": true,
	"source": "https://github.com/fluxcd/image-reflector-controller",
	"read": ["0.30.0", "1.2.0"],
	"files": ["main.go", "internal/controller", "internal/registry/options.go"],
}

needs := [
	{"verbs": ["list", "watch", "patch"], "on": _kinds, "in": _watched, "why": "it reconciles them, and holds a finalizer on each"},
	{"verbs": ["patch"], "on": [concat("/", [kind, "status"]) | some kind in _kinds], "in": _watched, "why": "it reports the tags that it found"},
	{"verbs": told.pick(_caches, ["list", "watch"], ["get"]), "on": ["secrets"], "in": _watched, "optional": true, "why": "it reads the credentials of a registry"},
	{"watch": ["serviceaccounts", "namespaces"], "in": _watched, "optional": true, "why": "it reads an account's pull secrets, and who may use a repository"},
	{"lock": "leases", "if": told.on(["--enable-leader-election"], false)},
	{"events": "", "in": _watched},
]

_kinds := ["imagepolicies.image.toolkit.fluxcd.io", "imagerepositories.image.toolkit.fluxcd.io"]

_watched := told.pick(told.on(["--watch-all-namespaces"], true), [], told.values(["$RUNTIME_NAMESPACE"], []))

_caches := told.gate(["--feature-gates"], "CacheSecretsAndConfigMaps", false)
