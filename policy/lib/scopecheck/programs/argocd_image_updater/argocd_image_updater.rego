package lib.scopecheck.programs.argocd_image_updater

import data.lib.scopecheck.told

program := {
	"name": "argocd-image-updater",
	"images": ["argocd-image-updater"],
	"complete": true,
	"source": "https://github.com/argoproj-labs/argocd-image-updater",
	"read": ["0.10.0", "0.12.0", "0.16.0", "1.0.0", "1.1.0", "1.2.2", "1.3.0"],
	"files": ["cmd", "internal/controller", "pkg/argocd"],
}

# Its metrics need token reviews only once something scrapes them, which its flags do not show.
needs := [row | "run" in told.words; some row in _rows]

_rows := [
	{
		"verbs": ["list", "update"], "on": ["applications.argoproj.io"], "in": [told.unknown], "before": "1.0.0",
		"if": told.value(["--applications-api", "$APPLICATIONS_API"], "kubernetes") == "kubernetes",
		"why": "it updates the images of Applications",
	},
	{"watch": _kinds, "in": [], "since": "1.0.0", "before": "1.2.0", "why": "it reconciles ImageUpdaters"},
	{"watch": _kinds, "in": _watched, "since": "1.2.0", "why": "it reconciles ImageUpdaters"},
	{"verbs": ["update"], "on": _kinds, "in": [told.unknown], "since": "1.0.0", "why": "it updates Applications, and sets its finalizer"},
	{"verbs": ["update"], "on": [concat("/", [_kinds[0], "status"])], "in": [told.unknown], "since": "1.2.0", "optional": true, "why": "it reports on ImageUpdaters"},
	{"watch": ["configmaps", "secrets"], "in": [told.unknown], "optional": true, "why": "it reads Argo CD's credentials for repositories"},
	{"verbs": ["create"], "on": ["events"], "in": [told.unknown], "if": told.on(["--disable-kube-events", "$IMAGE_UPDATER_KUBE_EVENTS"], false) == false, "optional": true, "why": "it records each update"},
	{
		"lock": "leases", "name": "c21b75f2.argoproj.io", "in": told.values(["--leader-election-namespace"], [told.namespace]),
		"since": "1.0.0", "if": told.on(["--leader-election"], true),
	},
]

_kinds := ["imageupdaters.argocd-image-updater.argoproj.io", "applications.argoproj.io"]

_listed := told.values(["--watch-namespaces", "$IMAGE_UPDATER_WATCH_NAMESPACES"], told.values(["$POD_NAMESPACE"], [told.namespace]))

_watched := told.pick(_listed == ["*"], [], _listed)
