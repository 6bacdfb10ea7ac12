package lib.scopecheck.programs.openebs_localpv_provisioner_test

import data.testing

_needs(env) := testing.needs({"image": "openebs/provisioner-localpv:4.0.0", "env": env})

test_starts_its_helpers_where_it_is_told if {
	_needs([{"name": "OPENEBS_NAMESPACE", "value": "storage"}]) - _needs([]) == {"create,delete,get pods in storage"}
}
