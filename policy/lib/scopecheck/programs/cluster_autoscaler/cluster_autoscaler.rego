package lib.scopecheck.programs.cluster_autoscaler

import data.lib.scopecheck.told

program := {
	"name": "cluster-autoscaler",
	"images": ["cluster-autoscaler", "cluster-autoscaler-amd64", "cluster-autoscaler-arm64"],
	"complete": true,
	"source": "https://github.com/kubernetes/autoscaler",
	"read": ["1.17.0", "1.19.0", "1.21.0", "1.24.0", "1.29.0", "1.30.0", "1.32.0", "1.33.0", "1.34.1", "1.35.0", "1.36.1"],
	"files": [
		"cluster-autoscaler/main.go", "cluster-autoscaler/builder", "cluster-autoscaler/config/flags",
		"cluster-autoscaler/utils/kubernetes/listers.go", "cluster-autoscaler/cloudprovider/clusterapi",
		"cluster-autoscaler/capacitybuffer", "cluster-autoscaler/provisioningrequest", "cluster-autoscaler/resourcequotas",
		"cluster-autoscaler/vendor/k8s.io/kubernetes/pkg/scheduler/framework/plugins",
	],
}

needs contains row if {
	some rows in [_core, _simulation, _features]
	some row in rows
}

needs contains object.union(row, {"as_pod": true}) if {
	told.value(["--cloud-provider"], "") == "clusterapi"
	_manages_own_cluster
	some row in _cluster_api
}

_core := [
	{"watch": ["nodes", "pods"], "in": [], "why": "it compares pending pods with the nodes"},
	{
		"watch": ["daemonsets.apps", "replicasets.apps", "statefulsets.apps", "jobs.batch", "replicationcontrollers", "poddisruptionbudgets.policy"],
		"in": [],
		"why": "it works out which pods can move",
	},
	{"verbs": ["get", "update"], "on": ["nodes"], "if": _scales_down, "why": "it taints a node before removing it"},
	{"verbs": ["create"], "on": ["pods/eviction"], "in": [], "if": _scales_down, "why": "it drains nodes"},
	{"lock": told.value(["--leader-elect-resource-lock"], "leases"), "name": _lock, "in": _home, "if": told.on(["--leader-elect"], true)},
	{
		"verbs": ["get", "update"], "on": ["configmaps"], "name": _status, "in": _home, "if": _writes_status, "optional": true,
		"why": "it writes its status to a ConfigMap",
	},
	{"verbs": ["create"], "on": ["configmaps"], "in": _home, "if": _writes_status, "optional": true, "why": "it writes its status to a ConfigMap"},
	{"events": "", "in": []},
]

# The embedded scheduler's informers. Until 1.33 nothing waits for them, and a refusal is only logged.
_simulation := [object.union({"watch": kinds, "in": [], "why": "it simulates the scheduler"}, versions) |
	some [kinds, first] in [
		[["services", "persistentvolumes", "persistentvolumeclaims"], "1.17.0"],
		[["storageclasses.storage.k8s.io", "csinodes.storage.k8s.io"], "1.17.0"],
		[["csidrivers.storage.k8s.io", "csistoragecapacities.storage.k8s.io"], "1.21.0"],
		[["namespaces"], "1.22.0"],
		[["volumeattachments.storage.k8s.io"], "1.32.0"],
	]
	some versions in [{"since": first, "before": "1.33.0", "optional": true}, {"since": "1.33.0"}]
]

_features := [
	{"watch": ["configmaps"], "in": _home, "if": "priority" in told.values(["--expander"], []), "why": "the priority expander reads its ConfigMap"},
	{"watch": _devices, "in": [], "since": "1.32.0", "before": "1.35.0", "if": told.on(_allocation, false), "why": "dynamic resource allocation is on"},
	{"watch": _devices, "in": [], "since": "1.35.0", "if": told.on(_allocation, true), "why": "dynamic resource allocation is on by default"},
	{
		"watch": ["provisioningrequests.autoscaling.x-k8s.io", "podtemplates"], "in": [], "since": "1.30.0", "if": _provisions,
		"why": "--enable-provisioning-requests is on",
	},
	{
		"verbs": ["update"], "on": ["provisioningrequests.autoscaling.x-k8s.io/status"], "in": [], "since": "1.30.0", "if": _provisions,
		"why": "--enable-provisioning-requests is on",
	},
	{
		"verbs": ["delete"], "on": ["provisioningrequests.autoscaling.x-k8s.io"], "in": [], "since": "1.31.0", "if": _provisions, "optional": true,
		"why": "it deletes old ProvisioningRequests",
	},
	{
		"watch": ["capacitybuffers.autoscaling.x-k8s.io", "podtemplates", "deployments.apps"], "in": [], "since": "1.34.0", "if": _buffers,
		"why": "capacity buffers are on",
	},
	{"watch": ["resourcequotas"], "in": [], "since": "1.35.0", "if": _buffers, "why": "capacity buffers are on"},
	{
		"verbs": ["update"], "on": ["capacitybuffers.autoscaling.x-k8s.io/status"], "in": [], "since": "1.34.0", "if": _controls_buffers,
		"why": "--capacity-buffer-controller-enabled is on",
	},
	{
		"verbs": ["create", "update"], "on": ["podtemplates"], "in": [], "since": "1.36.0", "if": _controls_buffers, "optional": true,
		"why": "it keeps a template for each capacity buffer",
	},
	{
		"verbs": ["create"], "on": ["pods"], "in": [], "since": "1.36.0", "optional": true,
		"if": told.both(_controls_buffers, told.on(["--capacity-buffer-pod-dry-run-enabled"], true)),
		"why": "it fills in each capacity buffer's template with a dry run",
	},
	{"watch": ["capacityquotas.autoscaling.x-k8s.io"], "in": [], "since": "1.36.0", "if": _quotas, "why": "--capacity-quotas-enabled is on"},
	{
		"verbs": ["patch"], "on": ["capacityquotas.autoscaling.x-k8s.io/status"], "in": [], "since": "1.36.0", "if": _quotas, "optional": true,
		"why": "it reports each quota's use",
	},
]

_cluster_api := [
	{"watch": [_capi("machines"), _capi("machinesets"), _capi("machinedeployments")], "in": _machine_namespace, "why": "Cluster API holds its node groups"},
	{
		"watch": [_capi("machinepools")], "in": _machine_namespace, "since": "1.27.1", "optional": true,
		"why": "it watches MachinePools where the cluster serves them",
	},
	{"verbs": ["get", "update"], "on": [_scale], "in": _machine_namespace, "since": "1.20.0", "before": "1.33.0", "why": "it resizes MachineDeployments"},
	{"verbs": ["get", "patch"], "on": [_scale], "in": _machine_namespace, "since": "1.33.0", "why": "it resizes MachineDeployments"},
]

_manages_own_cluster if {
	told.value(["--cloud-config"], "") == ""
	true in {told.value(["--kubeconfig"], "") == "", told.on(["--clusterapi-cloud-config-authoritative"], false)}
}

_capi(plural) := concat(".", [plural, told.value(["$CAPI_GROUP"], "cluster.x-k8s.io")])

_scale := concat("/", [_capi("machinedeployments"), "scale"])

# It watches the first namespace that a discovery spec names.
_machine_namespace := array.slice(_discovered_in, 0, 1)

_discovered_in := [trim_prefix(term, "namespace=") |
	some item in told.values(["--node-group-auto-discovery"], [])
	term := trim_prefix(item, "clusterapi:")
	startswith(term, "namespace=")
]

_home := [told.value(["--namespace"], "kube-system")]

_lock := told.value(["--leader-elect-resource-name", "--lease-resource-name"], "cluster-autoscaler")

_status := told.value(["--status-config-map-name"], "cluster-autoscaler-status")

_writes_status := told.on(["--write-status-configmap"], true)

_scales_down := told.on(["--scale-down-enabled"], true)

_allocation := ["--enable-dynamic-resource-allocation"]

_devices := ["resourceclaims.resource.k8s.io", "resourceslices.resource.k8s.io", "deviceclasses.resource.k8s.io"]

_provisions := told.on(["--enable-provisioning-requests"], false)

_quotas := told.on(["--capacity-quotas-enabled"], false)

_controls_buffers := told.on(["--capacity-buffer-controller-enabled"], false)

_buffers := true in {_controls_buffers, told.on(["--capacity-buffer-pod-injection-enabled"], false)}
