package lib.scopecheck.programs.crossplane_test

import data.testing

_run(args) := testing.needs({"image": "crossplane/crossplane:v2.3.4", "args": args, "env": testing.env({"LEADER_ELECTION": "true"})})

test_each_command_has_its_own_needs if {
	"get,update leases.coordination.k8s.io named crossplane-leader-election-core in demo" in _run(["core", "start"])
	"get,update leases.coordination.k8s.io named crossplane-leader-election-rbac in demo" in _run(["rbac", "start"])
	count(_run(["rbac", "init"])) == 1
}
