package lib.scopecheck.programs.aws_ebs_csi_driver

import data.lib.scopecheck.told

program := {
	"name": "aws-ebs-csi-driver",
	"images": ["aws-ebs-csi-driver"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/aws-ebs-csi-driver",
	"read": ["1.20.0", "1.25.0", "1.44.0", "1.45.0", "1.64.0"],
	"files": ["cmd/main.go", "cmd/hooks/prestop.go", "pkg/driver/node.go", "pkg/cloud/metadata"],
}

needs contains {"watch": []}

needs contains object.union(row, {"optional": true}) if {
	not "controller" in told.words
	not _labels
	some row in [
		{"verbs": ["get"], "on": ["nodes"], "why": "it reads its instance's facts there when the metadata service does not answer"},
		{"verbs": ["patch"], "on": ["nodes"], "if": _untaints, "why": "it takes its not-ready taint off its node"},
		{"watch": ["nodes"], "since": "1.45.0", "if": _untaints, "why": "it waits for its not-ready taint"},
		{"verbs": ["get"], "on": ["csinodes.storage.k8s.io"], "since": "1.30.0", "if": _untaints, "why": "it waits until its node takes volumes"},
	]
}

needs contains row if {
	_labels
	some row in [
		{"verbs": ["list", "watch", "patch"], "on": ["nodes"], "why": "it labels each node with what is attached to it"},
		{"watch": ["persistentvolumes"], "why": "it tells its own volumes from others"},
	]
}

_labels if "metadataLabeler" in told.words

_untaints := told.value(["$DISABLE_TAINT_WATCHER"], "") == ""
