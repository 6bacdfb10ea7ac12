package lib.scopecheck.programs.kube_scheduler_test

import data.testing

_needs(settings) := testing.needs({
	"image": "registry.k8s.io/kube-scheduler:v1.34.3",
	"args": ["--config=/scheduler.yaml"],
	"files": [{"path": "/scheduler.yaml", "text": "", "data": settings}],
})

test_its_configuration_names_its_lock if {
	_needs({"leaderElection": {"resourceName": "second", "resourceNamespace": "demo"}}) - _needs({"leaderElection": {"leaderElect": false}}) == {
		"get,update leases.coordination.k8s.io named second in demo",
		"create leases.coordination.k8s.io in demo",
	}
}

test_its_configuration_may_give_other_credentials if {
	_needs({"clientConnection": {"kubeconfig": "/other"}}) == {"unchecked: it takes its credentials from the file in clientConnection.kubeconfig"}
}
