package lib.scopecheck.programs.frr_k8s_test

import data.testing

_needs(command) := testing.needs({"image": "quay.io/metallb/frr-k8s:v0.0.25", "command": command})

test_each_command_has_its_own_needs if {
	"create,list,watch frrnodestates.frrk8s.metallb.io cluster-wide" in _needs(["/frr-k8s"])
	"delete,list,watch frrnodestates.frrk8s.metallb.io cluster-wide" in _needs(["/statuscleaner"])
}
