package lib.scopecheck.programs.trivy_operator_test

import data.testing

_base := testing.needs({
	"image": "aquasec/trivy-operator:0.32.0",
	"env": [{"name": "OPERATOR_TARGET_WORKLOADS", "value": "Pod"}, {"name": "OPERATOR_TARGET_NAMESPACES", "value": "shop"}],
})

test_follows_the_kinds_of_workload if {
	needs := testing.needs({
		"image": "aquasec/trivy-operator:0.32.0",
		"env": [{"name": "OPERATOR_TARGET_NAMESPACES", "value": "shop"}, {"name": "OPERATOR_TARGET_WORKLOADS", "value": "CronJob"}],
	})
	needs - _base == {"list,watch cronjobs.batch in shop"}
	_base - needs == {"list,watch pods in shop"}
}

test_without_the_audit if {
	needs := testing.needs({
		"image": "aquasec/trivy-operator:0.32.0",
		"env": [{"name": "OPERATOR_TARGET_WORKLOADS", "value": "Pod"}, {"name": "OPERATOR_TARGET_NAMESPACES", "value": "shop"}, {"name": "OPERATOR_CONFIG_AUDIT_SCANNER_ENABLED", "value": "false"}],
	})
	needs - _base == set()
	_base - needs == {
		"create,list,update,watch configauditreports.aquasecurity.github.io in shop",
		"list,watch configmaps in shop",
		"list,watch limitranges in shop",
		"list,watch networkpolicies.networking.k8s.io in shop",
		"list,watch resourcequotas in shop",
		"list,watch rolebindings.rbac.authorization.k8s.io in shop",
		"list,watch roles.rbac.authorization.k8s.io in shop",
		"list,watch services in shop",
	}
}
