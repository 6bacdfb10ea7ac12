package lib.scopecheck.programs.azuredisk_csi_driver_test

import data.testing

_needs(args) := testing.needs({"image": "mcr.microsoft.com/oss/kubernetes-csi/azuredisk-csi:v1.34.5", "args": args})

test_only_a_node_has_a_taint_to_remove if {
	_needs(["--nodeid=a"]) - _needs([]) == {"optional get,patch nodes cluster-wide", "optional get csinodes.storage.k8s.io cluster-wide"}
}
