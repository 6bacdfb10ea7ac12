package lib.scopecheck.programs.flux_image_automation_controller

import data.lib.scopecheck.told

program := {
	"name": "flux-image-automation-controller",
	"images": ["fluxcd/image-automation-controller"],
	"rebuilds": ["fluxcd-image-automation-controller"],
	"complete": true,
	"source": "https://github.com/fluxcd/image-automation-controller",
	"read": ["0.38.0", "1.2.1"],
	"files": ["main.go", "internal/controller", "internal/source/git.go"],
}

needs := [
	{"verbs": ["list", "watch", "patch"], "on": ["imageupdateautomations.image.toolkit.fluxcd.io"], "in": _watched, "why": "it reconciles them"},
	{"verbs": ["patch"], "on": ["imageupdateautomations.image.toolkit.fluxcd.io/status"], "in": _watched, "why": "it reports what it pushed"},
	{"watch": ["imagepolicies.image.toolkit.fluxcd.io", "gitrepositories.source.toolkit.fluxcd.io"], "in": _watched, "why": "it commits each new tag"},
	{"verbs": told.pick(_caches, ["list", "watch"], ["get"]), "on": ["secrets"], "in": _watched, "optional": true, "why": "it reads the credentials that it pushes with"},
	{"lock": "leases", "if": told.on(["--enable-leader-election"], false)},
	{"events": "", "in": _watched},
]

_watched := told.pick(told.on(["--watch-all-namespaces"], true), [], told.values(["$RUNTIME_NAMESPACE"], []))

_caches := told.gate(["--feature-gates"], "CacheSecretsAndConfigMaps", false)
