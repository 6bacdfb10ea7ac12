package lib.scopecheck.programs.vault_injector_test

import data.testing

_base := testing.needs({"image": "hashicorp/vault-k8s:1.7.6", "env": [{"name": "AGENT_INJECT_TLS_AUTO", "value": "hook"}]})

test_replicas_elect_a_leader if {
	needs := testing.needs({
		"image": "hashicorp/vault-k8s:1.7.6",
		"env": [{"name": "AGENT_INJECT_TLS_AUTO", "value": "hook"}, {"name": "AGENT_INJECT_USE_LEADER_ELECTOR", "value": "true"}],
	})
	needs - _base == {
		"create configmaps in demo",
		"get configmaps named vault-k8s-leader in demo",
		"get pods in demo",
		"get,update secrets named vault-injector-certs in demo",
		"list,watch secrets in demo",
		"optional create secrets in demo",
		"optional delete configmaps named vault-k8s-leader in demo",
		"optional delete pods in demo",
		"optional get nodes cluster-wide",
	}
	_base - needs == set()
}

test_no_informer_before_0_16 if {
	needs := testing.needs({"image": "hashicorp/vault-k8s:0.15.0", "env": [{"name": "AGENT_INJECT_TLS_AUTO", "value": "hook"}]})
	needs - _base == set()
	_base - needs == {"list,watch mutatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide"}
}

test_a_given_certificate_needs_nothing if {
	testing.coverage({"image": "hashicorp/vault-k8s:1.7.6"}) == "known"
}
