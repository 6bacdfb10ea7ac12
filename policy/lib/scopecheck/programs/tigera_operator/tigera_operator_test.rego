package lib.scopecheck.programs.tigera_operator_test

import data.testing

_needs(version) := testing.needs({"image": concat(":v", ["quay.io/tigera/operator", version]), "args": ["-pre-delete"]})

test_the_hook_only_deletes if {
	_needs("1.38.0") == {"delete,get installations.operator.tigera.io cluster-wide", "delete apiservers.operator.tigera.io cluster-wide"}
}
