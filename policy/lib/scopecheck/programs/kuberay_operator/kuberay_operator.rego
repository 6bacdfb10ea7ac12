package lib.scopecheck.programs.kuberay_operator

import data.lib.scopecheck.told

program := {
	"name": "kuberay-operator",
	"images": ["kuberay/operator"],
	"complete": true,
	"source": "https://github.com/ray-project/kuberay",
	"read": ["1.0.0", "1.1.0", "1.6.0", "1.7.0"],
	"files": ["ray-operator/main.go", "ray-operator/controllers/ray", "ray-operator/pkg/features"],
}

needs := [object.union({"in": _watched, "why": "it runs Ray clusters, jobs and services"}, row) | some row in [
	{"watch": ["rayclusters.ray.io", "rayjobs.ray.io", "rayservices.ray.io"]},
	{"verbs": ["update"], "on": ["rayjobs.ray.io", "rayclusters.ray.io/status", "rayjobs.ray.io/status", "rayservices.ray.io/status"]},
	{"verbs": ["create", "update", "delete"], "on": ["rayclusters.ray.io"]},
	{"verbs": ["list", "watch", "create", "delete"], "on": ["pods"]},
	{"verbs": ["list", "watch", "create", "update"], "on": ["services"]},
	{"verbs": ["list", "watch", "create"], "on": ["jobs.batch"]},
	{"watch": ["secrets"], "since": "1.6.0"},
	{"watch": ["persistentvolumeclaims"], "since": "1.7.0"},
	{"verbs": ["update"], "on": ["pods"], "optional": true, "why": "it marks the pods that serve"},
	{"verbs": ["deletecollection"], "on": ["pods"], "since": "1.1.0", "optional": true, "why": "it suspends clusters"},
	{"watch": ["endpoints"], "since": "1.1.0", "before": "1.6.0", "optional": true, "why": "it counts a RayService's endpoints"},
	{"watch": ["endpointslices.discovery.k8s.io"], "since": "1.6.0", "optional": true, "why": "it counts a RayService's endpoints"},
	{
		"verbs": ["list", "watch", "create"], "on": ["serviceaccounts", "roles.rbac.authorization.k8s.io", "rolebindings.rbac.authorization.k8s.io"],
		"optional": true, "why": "it gives each autoscaler an account",
	},
	{"verbs": ["get", "create", "update"], "on": ["services/proxy"], "if": _proxies, "why": "it reaches Ray's dashboard through the API server"},
	{"verbs": ["get"], "on": ["pods/proxy"], "if": _proxies, "why": "it checks Ray Serve through the API server"},
	{"watch": ["raycronjobs.ray.io"], "if": _gate("RayCronJob"), "why": "RayCronJob is on"},
	{"verbs": ["list", "watch", "create", "update", "delete"], "on": ["networkpolicies.networking.k8s.io"], "if": _gate("RayClusterNetworkPolicy"), "why": "RayClusterNetworkPolicy is on"},
	{"verbs": ["list", "watch", "create"], "on": ["certificates.cert-manager.io", "issuers.cert-manager.io"], "if": _gate("RayClusterMTLS"), "optional": true, "why": "RayClusterMTLS is on"},
	{"verbs": ["list", "watch", "create", "update"], "on": ["podgroups.scheduling.volcano.sh"], "if": _scheduler == "volcano", "why": "it schedules through Volcano"},
	{"verbs": ["list", "watch", "create"], "on": ["podgroups.scheduling.x-k8s.io"], "if": _scheduler == "scheduler-plugins", "optional": true, "why": "it schedules pods as groups"},
	{"events": "", "before": "1.7.0", "why": "it records events"},
	{"events": "events.k8s.io", "since": "1.7.0", "why": "it records events"},
	{"lock": "leases", "name": "ray-operator-leader", "in": _lock_namespace, "if": _elects, "why": "it elects a leader"},
	{"unchecked": "its --config file is not in the input", "if": told.both(told.has(["--config"]), _config == {})},
]]

_config := told.config(told.value(["--config"], ""))

# A file takes the place of all flags.
_option(flag, key, fallback) := sprintf("%v", [told.at(_config, [key], fallback)]) if told.has(["--config"])

else := told.value([flag], fallback)

_list(text) := regex.find_n(`[^,\s]+`, text, -1)

_watched := _list(_option("--watch-namespace", "watchNamespace", ""))

_lock_namespace := [array.concat(_list(_option("--leader-election-namespace", "leaderElectionNamespace", "")), [told.namespace])[0]]

_elects := _option("--enable-leader-election", "enableLeaderElection", "true") != "false"

_proxies := _option("--use-kubernetes-proxy", "useKubernetesProxy", "false") == "true"

_scheduler := _option("--batch-scheduler", "batchScheduler", "")

_gate(name) := told.gate(["--feature-gates"], name, false)
