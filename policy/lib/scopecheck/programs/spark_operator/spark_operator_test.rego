package lib.scopecheck.programs.spark_operator_test

import data.testing

test_controller if {
	testing.needs({"image": "ghcr.io/kubeflow/spark-operator/controller:2.5.0", "args": ["controller", "start", "--namespaces=shop"]}) == {
		"create configmaps in shop",
		"create pods in shop",
		"create services in shop",
		"list,watch configmaps in shop",
		"list,watch pods in shop",
		"list,watch scheduledsparkapplications.sparkoperator.k8s.io in shop",
		"list,watch services in shop",
		"list,watch sparkapplications.sparkoperator.k8s.io in shop",
		"list,watch sparkconnects.sparkoperator.k8s.io in shop",
		"optional create,patch events in shop",
		"optional update scheduledsparkapplications.sparkoperator.k8s.io/status in shop",
		"update sparkapplications.sparkoperator.k8s.io/status in shop",
	}
}

test_a_quoted_empty_namespace_is_all if {
	testing.needs({"image": "ghcr.io/kubeflow/spark-operator/controller:2.2.0", "args": ["controller", "start", "--namespaces=\"\""]}) == {
		"create configmaps cluster-wide",
		"create pods cluster-wide",
		"create services cluster-wide",
		"list,watch pods cluster-wide",
		"list,watch scheduledsparkapplications.sparkoperator.k8s.io cluster-wide",
		"list,watch sparkapplications.sparkoperator.k8s.io cluster-wide",
		"optional create,patch events cluster-wide",
		"optional update scheduledsparkapplications.sparkoperator.k8s.io/status cluster-wide",
		"update sparkapplications.sparkoperator.k8s.io/status cluster-wide",
	}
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

test_version_1 if {
	_base == {
		"create configmaps in shop",
		"create configmaps in spark-operator",
		"create pods in shop",
		"create services in shop",
		"get,update configmaps named spark-operator-lock in spark-operator",
		"list,watch pods in shop",
		"list,watch scheduledsparkapplications.sparkoperator.k8s.io in shop",
		"list,watch sparkapplications.sparkoperator.k8s.io in shop",
		"optional create,patch events in shop",
		"optional update scheduledsparkapplications.sparkoperator.k8s.io/status in shop",
		"update sparkapplications.sparkoperator.k8s.io/status in shop",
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
