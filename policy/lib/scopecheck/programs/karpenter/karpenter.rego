package lib.scopecheck.programs.karpenter

import data.lib.scopecheck.told

program := {
	"name": "karpenter",
	"images": ["karpenter/controller"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/karpenter",
	"read": ["0.21.0", "0.25.0", "0.30.0", "0.32.0", "0.33.0", "0.37.0", "1.0.0", "1.1.0", "1.7.0", "1.14.1"],
	"files": ["pkg/operator", "pkg/controllers", "karpenter-provider-aws: pkg/operator, pkg/controllers"],
}

needs := [
	{"watch": ["pods", "nodes", "daemonsets.apps"], "in": [], "why": "it keeps a model of the cluster"},
	{"watch": ["poddisruptionbudgets.policy"], "in": [], "why": "it works out which nodes it may remove"},
	{
		"watch": ["persistentvolumeclaims", "persistentvolumes", "storageclasses.storage.k8s.io"], "in": [], "optional": true,
		"why": "it places pods that have volumes",
	},
	{"watch": ["volumeattachments.storage.k8s.io"], "since": "1.0.0", "why": "it waits for a node's volumes to detach"},
	{"verbs": ["patch", "delete"], "on": ["nodes"], "why": "it labels and removes nodes"},
	{"verbs": ["create"], "on": ["pods/eviction"], "in": [], "why": "it drains nodes"},
	{"verbs": ["delete"], "on": ["pods"], "in": [], "since": "1.0.0", "optional": true, "why": "it deletes pods that outlast a node's grace period"},
	{"watch": ["provisioners.karpenter.sh"], "in": [], "before": "0.33.0", "why": "it reconciles Provisioners"},
	{"watch": ["awsnodetemplates.karpenter.k8s.aws"], "in": [], "since": "0.24.0", "before": "0.33.0", "why": "it reconciles AWSNodeTemplates"},
	{
		"watch": ["nodepools.karpenter.sh", "nodeclaims.karpenter.sh", "ec2nodeclasses.karpenter.k8s.aws"], "in": [], "since": "0.32.0",
		"why": "it reconciles its own kinds",
	},
	{"verbs": ["create", "patch", "delete"], "on": ["nodeclaims.karpenter.sh"], "in": [], "since": "0.32.0", "why": "it asks for each node with a NodeClaim"},
	{
		"verbs": ["patch"],
		"on": ["nodeclaims.karpenter.sh/status", "nodepools.karpenter.sh/status", "ec2nodeclasses.karpenter.k8s.aws/status"], "in": [],
		"since": "1.0.0",
		"why": "it reports on its own kinds",
	},
	{"verbs": ["patch"], "on": ["nodepools.karpenter.sh", "ec2nodeclasses.karpenter.k8s.aws"], "in": [], "since": "1.0.0", "why": "it annotates them with their hash"},
	{"watch": ["csinodes.storage.k8s.io", "namespaces"], "in": [], "optional": true, "why": "it counts a node's volumes, and matches affinities"},
	{"watch": ["nodeoverlays.karpenter.sh"], "in": [], "since": "1.7.0", "if": _gate("NodeOverlay"), "why": "the NodeOverlay gate is on"},
	{
		"verbs": ["patch"], "on": ["nodeoverlays.karpenter.sh/status"], "in": [], "since": "1.7.0", "if": _gate("NodeOverlay"),
		"why": "it applies no overlay until it has reported on each",
	},
	{"watch": ["capacitybuffers.autoscaling.x-k8s.io", "podtemplates"], "in": [], "since": "1.14.0", "if": _gate("CapacityBuffer"), "why": "the CapacityBuffer gate is on"},
	{
		"verbs": ["patch"], "on": ["capacitybuffers.autoscaling.x-k8s.io/status"], "in": [], "since": "1.14.0", "if": _gate("CapacityBuffer"),
		"why": "it fills no buffer until it has reported on it",
	},
	{"watch": ["resourceclaims.resource.k8s.io"], "in": [], "since": "1.13.0", "if": _follows_devices, "why": _devices},
	{"watch": ["resourceslices.resource.k8s.io"], "in": [], "since": "1.14.0", "if": _follows_devices, "why": _devices},
	{"watch": ["deviceclasses.resource.k8s.io"], "in": [], "since": "1.14.0", "if": _follows_devices, "optional": true, "why": _devices},
	{"verbs": ["get"], "on": ["services"], "name": "kube-dns", "in": ["kube-system"], "optional": true, "why": "it looks up the cluster's DNS address"},
	{"lock": "leases", "name": "karpenter-leader-election", "before": "1.0.0", "if": told.on(["--leader-elect", "$LEADER_ELECT"], true)},
	{
		"lock": "leases", "name": told.value(["--leader-election-name", "$LEADER_ELECTION_NAME"], "karpenter-leader-election"),
		"in": told.values(["--leader-election-namespace", "$LEADER_ELECTION_NAMESPACE"], [told.namespace]), "since": "1.0.0",
		"if": told.on(["--disable-leader-election", "$DISABLE_LEADER_ELECTION"], false) == false,
	},
	{"events": "", "in": []},
]

_devices := "it is told to follow requests for devices"

_follows_devices := told.value(["--ignore-dra-requests", "$IGNORE_DRA_REQUESTS"], "") == "false"

_gate(name) := told.gate(["--feature-gates", "$FEATURE_GATES"], name, false)
