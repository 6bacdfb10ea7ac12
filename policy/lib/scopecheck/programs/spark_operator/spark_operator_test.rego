package lib.scopecheck.programs.spark_operator_test

import data.testing

test_the_controller_keeps_to_its_namespaces if {
	testing.beyond({"image": "ghcr.io/kubeflow/spark-operator/controller:2.5.0", "args": ["controller", "start", "--namespaces=shop"]}, "shop") == set()
}

test_a_quoted_empty_namespace_is_all if {
	controller := {"image": "ghcr.io/kubeflow/spark-operator/controller:2.2.0", "args": ["controller", "start"]}
	testing.changes(controller, {"args": ["controller", "start", "--namespaces=\"\""]}) == set()
}

test_webhook if {
	testing.needs({
		"image": "ghcr.io/kubeflow/spark-operator/controller:2.5.0",
		"args": ["webhook", "start", "--namespaces=shop", "--webhook-secret-namespace=demo"],
	}) == {
		"get,update secrets named spark-operator-webhook-certs in demo",
		"list,watch mutatingwebhookconfigurations.admissionregistration.k8s.io named spark-operator-webhook cluster-wide",
		"list,watch sparkapplications.sparkoperator.k8s.io in shop",
		"list,watch validatingwebhookconfigurations.admissionregistration.k8s.io named spark-operator-webhook cluster-wide",
		"optional create secrets in demo",
		"update mutatingwebhookconfigurations.admissionregistration.k8s.io named spark-operator-webhook cluster-wide",
		"update validatingwebhookconfigurations.admissionregistration.k8s.io named spark-operator-webhook cluster-wide",
	}
}

_base := testing.needs({"image": "ghcr.io/googlecloudplatform/spark-operator:v1beta2-1.3.7-3.1.1", "args": ["-namespace=shop", "-leader-election=true"]})

test_version_1_locks_a_config_map if {
	{line | some line in _base; not endswith(line, " in shop")} == {
		"create configmaps in spark-operator",
		"get,update configmaps named spark-operator-lock in spark-operator",
	}
}

test_version_1_3_8_adds_a_lease if {
	needs := testing.needs({"image": "ghcr.io/googlecloudplatform/spark-operator:v1beta2-1.3.8-3.1.1", "args": ["-namespace=shop", "-leader-election=true"]})
	needs - _base == {
		"create leases.coordination.k8s.io in spark-operator",
		"get,update leases.coordination.k8s.io named spark-operator-lock in spark-operator",
	}
	_base - needs == set()
}
