package lib.scopecheck.programs.calico_kube_controllers_test

import data.testing

_needs(store) := testing.needs({"image": "docker.io/calico/kube-controllers:v3.30.0", "env": [{"name": "DATASTORE_TYPE", "value": store}]})

test_only_the_kubernetes_datastore_is_known if {
	"list,watch ipamblocks.crd.projectcalico.org cluster-wide" in _needs("kubernetes")
	_needs("etcdv3") == set()
}
