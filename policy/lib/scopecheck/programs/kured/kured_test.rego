package lib.scopecheck.programs.kured_test

import data.testing

test_locks_its_own_daemon_set if {
	testing.needs({"image": "ghcr.io/kubereboot/kured:1.23.0", "args": ["--ds-name=reboots", "--ds-namespace=nodes"]}) == {
		"get nodes named * cluster-wide",
		"patch nodes named * cluster-wide",
		"get,update daemonsets.apps named reboots in nodes",
		"get,list pods cluster-wide",
		"create pods/eviction cluster-wide",
		"get daemonsets.apps cluster-wide",
	}
}
