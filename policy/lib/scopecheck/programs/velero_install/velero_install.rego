package lib.scopecheck.programs.velero_install

import data.lib.scopecheck.told

program := {
	"name": "velero-install",
	"images": ["velero/velero"],
	"commands": ["", "velero"],
	"complete": true,
	"source": "https://github.com/vmware-tanzu/velero",
	"read": ["1.9.0", "1.18.1"],
	"files": ["pkg/cmd/cli/install/install.go", "pkg/install/install.go"],
}

needs := [object.union(row, {"on": ["customresourcedefinitions.apiextensions.k8s.io"], "why": "it installs Velero's definitions"}) |
	"install" in told.words
	told.on(["--crds-only"], false)
	not told.on(["--dry-run"], false)
	some row in [
		{"verbs": ["create"]},
		{"verbs": ["get"], "name": "backups.velero.io"},
		{"verbs": ["patch"], "name": "backups.velero.io", "if": told.on(["--apply"], false)},
	]
]
