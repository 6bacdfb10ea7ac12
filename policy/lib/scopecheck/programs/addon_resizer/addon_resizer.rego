package lib.scopecheck.programs.addon_resizer

import data.lib.scopecheck.told

program := {
	"name": "addon-resizer",
	"images": ["addon-resizer", "addon-resizer-amd64"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/kubernetes/autoscaler",
	"read": ["1.8.11", "1.8.24", "2.3.0"],
	"files": ["addon-resizer/nanny/kubernetes_client.go", "addon-resizer/nanny/main/pod_nanny.go"],
}

needs := [
	{"urls": ["/metrics"], "if": _counts == "metrics", "why": "it sizes the cluster from the API server's metrics"},
	{"verbs": ["list"], "on": ["nodes"], "if": _counts == "nodes", "why": "it counts the nodes"},
	{"verbs": ["list"], "on": ["pods"], "in": [], "if": _counts == "containers", "why": "it counts the containers"},
	{"verbs": ["get"], "on": ["pods"], "name": _pod, "in": _home, "if": _pod != "", "before": "2.0.0", "why": "it reads the container's present resources"},
	{"verbs": ["get"], "on": ["deployments.apps"], "name": _ward, "in": _home, "since": "1.8.7", "before": "2.0.0", "why": _resizes},
	{"verbs": ["update"], "on": ["deployments.apps"], "name": _ward, "in": _home, "since": "1.8.7", "before": "1.8.13", "why": _resizes},
	{"verbs": ["patch"], "on": ["deployments.apps"], "name": _ward, "in": _home, "since": "1.8.13", "before": "2.0.0", "why": _resizes},
	{"verbs": ["update"], "on": ["deployments.apps"], "name": _ward, "in": _home, "since": "2.3.0", "why": _resizes},
	{"watch": ["nodes", "pods", "deployments.apps"], "in": _home, "since": "2.3.0", "why": "it follows the cluster's size and its Deployment"},
	{"verbs": ["get"], "on": ["configmaps"], "name": _config_map, "in": _home, "if": _config_map != "", "optional": true, "why": "it reads its configuration"},
	{"lock": "leases", "name": "addon-resizer", "in": [told.unknown], "if": told.on(["--leader-election-enable"], false)},
]

_resizes := "it resizes that Deployment"

_home := [told.value(["--namespace", "$MY_POD_NAMESPACE"], told.namespace)]

_pod := told.value(["--pod", "$MY_POD_NAME"], "")

_ward := told.value(["--deployment"], told.unknown)

_config_map := told.value(["--nanny-config-map-name"], "")

_counts := "metrics" if {
	told.on(["--use-metrics"], false)
} else := told.pick(told.value(["--scaling-mode"], "") == "container-proportional", "containers", "nodes")
