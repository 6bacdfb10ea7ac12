package lib.scopecheck.programs.prometheus_operator_test

import data.testing

_needs(version, args) := testing.needs({"image": concat("", ["quay.io/prometheus-operator/prometheus-operator:v", version]), "args": args})

_added_by(args) := _needs("0.93.0", args) - _needs("0.93.0", [])

test_only_monitors_and_rules_are_watched_beyond_its_servers if {
	needs := _needs("0.93.0", ["--namespaces=shop", "--prometheus-instance-namespaces=ops"])
	{line | some line in needs; not startswith(line, "optional"); not endswith(line, " in ops")} == {
		"list,watch podmonitors.monitoring.coreos.com in shop",
		"list,watch probes.monitoring.coreos.com in shop",
		"list,watch prometheusrules.monitoring.coreos.com in shop",
		"list,watch servicemonitors.monitoring.coreos.com in shop",
	}
}

test_what_an_image_bump_brings if {
	_needs("0.69.0", []) - _needs("0.68.0", []) == {
		"optional get storageclasses.storage.k8s.io cluster-wide",
		"optional patch prometheuses.monitoring.coreos.com/status cluster-wide",
	}
	_needs("0.86.2", []) - _needs("0.86.1", []) == {"optional create,patch events.events.k8s.io cluster-wide"}
}

test_the_kubelet_service if {
	_added_by(["--kubelet-service=kube-system/kubelet", "--kubelet-endpoints=false", "--kubelet-endpointslice"]) == {
		"list nodes cluster-wide",
		"create services in kube-system",
		"get,update services named kubelet in kube-system",
		"create,delete,get,list,update endpointslices.discovery.k8s.io in kube-system",
	}
}

test_gates_and_the_repair_policy if {
	_added_by(["--feature-gates=PrometheusAgentDaemonSet=true", "--repair-policy-for-statefulsets=evict"]) == {
		"create,delete,get,list,update,watch daemonsets.apps cluster-wide",
		"create pods/eviction cluster-wide",
	}
}

test_printing_its_definitions_needs_nothing if {
	_needs("0.93.0", ["crds"]) == set()
}

test_updates_start_from_the_live_stateful_set if {
	"get statefulsets.apps cluster-wide" in (_needs("0.46.0", []) - _needs("0.45.0", []))
}
