package lib.scopecheck.programs.calico_node_test

import data.testing

_needs(env) := testing.needs({
	"image": "docker.io/calico/node:v3.30.0",
	"env": array.concat([{"name": "DATASTORE_TYPE", "value": "kubernetes"}, {"name": "NODENAME", "value": "a"}], env),
})

test_behind_typha_it_watches_nothing if {
	"list,watch tiers.crd.projectcalico.org cluster-wide" in _needs([])
	_needs([{"name": "FELIX_TYPHAK8SSERVICENAME", "value": "calico-typha"}]) == {"get nodes cluster-wide", "patch,update nodes/status cluster-wide"}
}
