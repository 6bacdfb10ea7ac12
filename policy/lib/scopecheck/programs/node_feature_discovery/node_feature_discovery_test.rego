package lib.scopecheck.programs.node_feature_discovery_test

import data.testing

_needs(command) := testing.needs({"image": "registry.k8s.io/nfd/node-feature-discovery:v0.19.0", "command": command, "env": [{"name": "POD_NAME", "value": "a"}]})

test_a_worker_reads_its_owners if {
	_needs(["nfd-worker"]) == {"create,get,update nodefeatures.nfd.k8s-sigs.io in demo", "get pods named * in demo"}
	_needs(["nfd-worker", "-no-publish", "-owner-refs=node"]) == {"get nodes named * cluster-wide"}
}

test_pruning_watches_nothing if {
	_needs(["nfd-master", "-prune"]) == {"get,list,patch,update nodes cluster-wide", "optional patch nodes/status cluster-wide"}
}
