package lib.scopecheck.programs.consul_k8s_control_plane_test

import data.testing

_needs(args) := testing.needs({"image": "hashicorp/consul-k8s-control-plane:2.0.3", "command": ["consul-k8s-control-plane"], "args": args})

test_each_subcommand_has_its_own_needs if {
	_needs(["tls-init", "-k8s-namespace=mesh"]) == {"create,get,update secrets in mesh"}
	_needs(["fetch-server-region", "-node-name", "a"]) == {"optional get nodes cluster-wide"}
}
