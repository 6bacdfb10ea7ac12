package lib.scopecheck.programs.aws_vpc_cni

import data.lib.scopecheck.told

program := {
	"name": "aws-vpc-cni",
	"images": ["amazon-k8s-cni"],
	"complete": true,
	"source": "https://github.com/aws/amazon-vpc-cni-k8s",
	"read": ["1.15.0", "1.18.0", "1.23.0"],
	"files": ["cmd/aws-k8s-agent/main.go", "pkg/ipamd/ipamd.go", "pkg/k8sapi/k8sutils.go"],
}

needs := [
	{"watch": ["nodes"], "name": told.unknown, "why": "it reads its node through its cache"},
	{"watch": ["pods"], "in": [], "why": "it reads its node's pods through its cache"},
	{"watch": ["eniconfigs.crd.k8s.amazonaws.com"], "in": [], "if": told.on(["$AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"], false), "why": "custom networking takes its subnets from them"},
	{"verbs": ["list", "watch", "patch"], "on": ["cninodes.vpcresources.k8s.aws"], "in": [], "if": told.on(["$ENABLE_POD_ENI"], false), "why": "it asks there for a trunk interface"},
	{"verbs": ["patch"], "on": ["pods"], "in": [], "if": told.on(["$ANNOTATE_POD_IP"], false), "why": "ANNOTATE_POD_IP writes each pod's address on it"},
	{"events": "events.k8s.io"},
]
