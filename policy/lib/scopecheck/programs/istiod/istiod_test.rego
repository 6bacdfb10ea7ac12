package lib.scopecheck.programs.istiod_test

import data.testing

_needs(env) := testing.needs({"image": "docker.io/istio/pilot:1.30.3", "args": ["discovery"], "env": env})

test_an_empty_name_leaves_the_webhook_to_others if {
	_needs([]) - _needs([{"name": "VALIDATION_WEBHOOK_CONFIG_NAME", "value": ""}]) == {"list,update,watch validatingwebhookconfigurations.admissionregistration.k8s.io cluster-wide"}
}

test_the_kubeconfig_of_a_remote_cluster_changes_nothing if {
	_needs([{"name": "KUBECONFIG", "value": "/var/run/secrets/remote/config"}]) == _needs([])
}
