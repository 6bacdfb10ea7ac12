package lib.scopecheck.programs.csi_resizer

import data.lib.scopecheck.told

program := {
	"name": "csi-resizer",
	"images": ["csi-resizer", "kubernetes-csi/external-resizer"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/kubernetes-csi/external-resizer",
	"read": ["0.5.0", "1.0.0", "1.10.0", "1.13.0", "2.0.0", "2.2.1"],
	"files": ["cmd/csi-resizer/main.go", "pkg/controller", "pkg/features/features.go", "pkg/util"],
}

needs := [
	{"watch": ["persistentvolumes", "persistentvolumeclaims"], "in": [], "why": "it grows each volume whose claim has grown"},
	{"verbs": ["patch"], "on": ["persistentvolumes", "persistentvolumeclaims/status"], "in": [], "why": "it records the new size"},
	{"watch": ["pods"], "in": [], "since": "1.0.0", "if": told.on(["--handle-volume-inuse-error"], true), "why": "--handle-volume-inuse-error, on by default, tracks which claims are in use"},
	{"watch": ["volumeattributesclasses.storage.k8s.io"], "since": "1.10.0", "before": "2.0.0", "optional": true, "if": _modifies(false), "why": "it applies a claim's attributes class"},
	{"watch": ["volumeattributesclasses.storage.k8s.io"], "since": "2.0.0", "optional": true, "if": _modifies(true), "why": "it applies a claim's attributes class"},
	{"lock": "leases", "name": told.unknown, "in": told.values(["--leader-election-namespace"], [told.namespace]), "if": told.on(["--leader-election"], false)},
	{"events": "", "in": []},
]

_modifies(fallback) := told.gate(["--feature-gates"], "VolumeAttributesClass", fallback)
