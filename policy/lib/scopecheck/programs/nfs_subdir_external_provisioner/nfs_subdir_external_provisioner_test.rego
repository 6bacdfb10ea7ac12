package lib.scopecheck.programs.nfs_subdir_external_provisioner_test

import data.testing

_needs(env) := testing.needs({"image": "registry.k8s.io/sig-storage/nfs-subdir-external-provisioner:v4.0.2", "env": env})

test_elects_by_endpoints_by_default if {
	_needs([]) - _needs([{"name": "ENABLE_LEADER_ELECTION", "value": "false"}]) == {"get,update endpoints named * in demo", "create endpoints in demo"}
}
