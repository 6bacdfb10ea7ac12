package lib.scopecheck.programs.velero_plugins

# As an init container, a plugin's image only copies its binary to Velero's volume.
program := {
	"name": "velero-plugin",
	"images": [
		"velero/velero-plugin-for-aws", "velero/velero-plugin-for-gcp", "velero/velero-plugin-for-microsoft-azure",
		"velero/velero-plugin-for-csi",
	],
	"commands": [""],
	"complete": true,
	"sidecar": true,
	"source": "https://github.com/vmware-tanzu/velero",
	"read": ["1.9.0", "1.18.1"],
	"files": ["pkg/builder/container_builder.go"],
}

needs := [{"watch": []}]
