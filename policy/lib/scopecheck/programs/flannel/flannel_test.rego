package lib.scopecheck.programs.flannel_test

import data.testing

_needs(args, env) := testing.needs({"image": "ghcr.io/flannel-io/flannel:v0.28.9", "command": ["/opt/bin/flanneld"], "args": args, "env": env})

test_with_etcd_it_asks_nothing if _needs([], []) == set()

test_finds_its_node_from_its_pod if {
	_needs(["--kube-subnet-mgr"], []) - _needs(["--kube-subnet-mgr"], [{"name": "NODE_NAME", "value": "a"}]) == {"get pods named * in demo"}
}
