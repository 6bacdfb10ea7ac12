package lib.scopecheck.programs.descheduler_test

import data.testing

_base := testing.needs({
	"image": "descheduler/descheduler:v0.35.0",
	"args": ["--policy-config-file=/policy.yaml"],
	"files": [{"path": "/policy.yaml", "text": "", "data": {"profiles": []}}],
})

_copied := {
	"list,watch namespaces cluster-wide",
	"list,watch poddisruptionbudgets.policy cluster-wide",
	"list,watch priorityclasses.scheduling.k8s.io cluster-wide",
}

test_defaults if {
	_base == {
		"create pods/eviction cluster-wide",
		"list,watch nodes cluster-wide",
		"list,watch persistentvolumeclaims cluster-wide",
		"list,watch pods cluster-wide",
		"optional create events.events.k8s.io cluster-wide",
	}
}

test_old_versions_list_pods_and_record_core_events if {
	testing.needs({"image": "descheduler/descheduler:v0.22.0"}) == {
		"create pods/eviction cluster-wide",
		"list pods cluster-wide",
		"list,watch nodes cluster-wide",
		"optional create events cluster-wide",
	}
}

test_leader_election if {
	needs := testing.needs({
		"image": "descheduler/descheduler:v0.35.0",
		"args": ["--policy-config-file=/policy.yaml", "--leader-elect"],
		"files": [{"path": "/policy.yaml", "text": "", "data": {"profiles": []}}],
	})
	needs - _base == {
		"create leases.coordination.k8s.io in kube-system",
		"get,update leases.coordination.k8s.io named descheduler in kube-system",
	}
	_base - needs == set()
}

test_a_dry_run_neither_evicts_nor_elects if {
	needs := testing.needs({
		"image": "descheduler/descheduler:v0.35.0",
		"args": ["--policy-config-file=/policy.yaml", "--leader-elect", "--dry-run"],
		"files": [{"path": "/policy.yaml", "text": "", "data": {"profiles": []}}],
	})
	needs - _base == _copied
	_base - needs == {
		"create pods/eviction cluster-wide",
		"optional create events.events.k8s.io cluster-wide",
	}
}

test_metrics_providers if {
	needs := testing.needs({
		"image": "descheduler/descheduler:v0.35.0",
		"args": ["--policy-config-file=/policy.yaml"],
		"files": [{"path": "/policy.yaml", "text": "", "data": {"metricsProviders": [{"source": "KubernetesMetrics"}, {"source": "Prometheus", "prometheus": {"authToken": {"secretReference": {"namespace": "shop"}}}}]}}],
	})
	needs - _base == {
		"get nodes.metrics.k8s.io cluster-wide",
		"get pods.metrics.k8s.io cluster-wide",
		"list,watch secrets in shop",
	}
	_base - needs == set()
}

test_an_absent_policy_is_reported if {
	needs := testing.needs({"image": "descheduler/descheduler:v0.35.0", "args": ["--policy-config-file=/policy.yaml"]})
	needs - _base == {"unchecked: its policy file is not in the input"}
	_base - needs == set()
}

test_strategies_of_an_old_policy if {
	testing.needs({
		"image": "descheduler/descheduler:v0.22.0",
		"args": ["--policy-config-file=/policy.yaml"],
		"files": [{"path": "/policy.yaml", "text": "", "data": {"strategies": {"RemovePodsViolatingTopologySpreadConstraint": {"enabled": true, "params": {"thresholdPriorityClassName": "high"}}}}}],
	}) == {
		"create pods/eviction cluster-wide",
		"get priorityclasses.scheduling.k8s.io named high cluster-wide",
		"list namespaces cluster-wide",
		"list pods cluster-wide",
		"list,watch nodes cluster-wide",
		"optional create events cluster-wide",
	}
}

_with_evictor(version, args) := testing.needs({
	"image": concat(":v", ["descheduler/descheduler", version]),
	"args": ["--policy-config-file=/policy.yaml"],
	"files": [{"path": "/policy.yaml", "text": "", "data": {"profiles": [{"pluginConfig": [{"name": "DefaultEvictor", "args": args}]}]}}],
})

test_older_versions_always_wait_for_what_a_dry_run_copies if _with_evictor("0.34.0", {}) - _base == _copied

test_a_namespace_selector if {
	_with_evictor("0.35.0", {"namespaceLabelSelector": {"matchLabels": {"a": "b"}}}) - _base == {"list,watch namespaces cluster-wide"}
	expressions := {"namespaceLabelSelector": {"matchExpressions": [{"key": "a", "operator": "Exists"}]}}
	_with_evictor("0.35.0", expressions) == _base
	_with_evictor("0.36.0", expressions) - _base == {"list,watch namespaces cluster-wide"}
}

test_a_threshold_in_a_profile if {
	_with_evictor("0.36.0", {"priorityThreshold": {"name": "high"}}) - _base == {"get priorityclasses.scheduling.k8s.io named high cluster-wide"}
	_with_evictor("0.36.0", {"priorityThreshold": {"value": 10}}) == _base
}
