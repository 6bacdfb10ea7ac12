package lib.scopecheck.programs.csi_attacher

import data.lib.scopecheck.told

program := {
	"name": "csi-attacher",
	"images": ["csi-attacher", "kubernetes-csi/external-attacher"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/kubernetes-csi/external-attacher",
	"read": ["2.0.0", "2.2.0", "3.0.0", "4.12.0"],
	"files": ["cmd/csi-attacher/main.go", "pkg/controller"],
}

# For a driver that attaches nothing it only marks each attachment as done, so the rest is optional.
needs := [
	{"watch": ["volumeattachments.storage.k8s.io", "persistentvolumes"], "why": "it attaches each volume that is asked for"},
	{"verbs": ["patch"], "on": ["volumeattachments.storage.k8s.io"], "since": "2.0.0", "before": "3.0.0", "why": "it marks a volume as attached"},
	{"verbs": ["patch"], "on": ["volumeattachments.storage.k8s.io/status"], "since": "3.0.0", "why": "it marks a volume as attached"},
	{"verbs": ["patch"], "on": ["volumeattachments.storage.k8s.io"], "since": "3.0.0", "optional": true, "why": "it holds a finalizer while a volume is attached"},
	{"verbs": ["patch"], "on": ["persistentvolumes"], "since": "2.0.0", "optional": true, "why": "it holds a finalizer while a volume is attached"},
	{"watch": ["csinodes.storage.k8s.io"], "optional": true, "why": "it reads the driver's name for each node"},
	{"watch": ["nodes"], "before": "2.2.0", "optional": true, "why": "it reads the driver's name for each node"},
	{"lock": "leases", "name": told.unknown, "in": told.values(["--leader-election-namespace"], [told.namespace]), "since": "2.0.0", "if": told.on(["--leader-election"], false)},
]
