package lib.scopecheck.programs.aws_efs_csi_driver

import data.lib.scopecheck.told

program := {
	"name": "aws-efs-csi-driver",
	"images": ["aws-efs-csi-driver"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/aws-efs-csi-driver",
	"read": ["1.7.0", "3.4.1"],
	"files": ["pkg/driver/driver.go", "pkg/driver/node.go", "pkg/cloud/k8s_metadata.go"],
}

# Left out: the ConfigMap or Secret that a class may take its file system from.
needs := [
	{"watch": []},
	{"verbs": ["get"], "on": ["nodes"], "if": told.has(["$CSI_NODE_NAME"]), "optional": true, "why": "it looks for its not-ready taint, and may read its instance's facts there"},
]
