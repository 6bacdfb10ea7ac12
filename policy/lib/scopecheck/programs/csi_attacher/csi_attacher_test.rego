package lib.scopecheck.programs.csi_attacher_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["registry.k8s.io/sig-storage/csi-attacher", version]), "args": args})

test_current_version if {
	_needs("4.12.0", ["--leader-election=true", "--leader-election-namespace=ops"]) == {
		"list,watch volumeattachments.storage.k8s.io cluster-wide",
		"list,watch persistentvolumes cluster-wide",
		"patch volumeattachments.storage.k8s.io/status cluster-wide",
		"get,update leases.coordination.k8s.io named * in ops",
		"create leases.coordination.k8s.io in ops",
		"optional patch volumeattachments.storage.k8s.io cluster-wide",
		"optional patch persistentvolumes cluster-wide",
		"optional list,watch csinodes.storage.k8s.io cluster-wide",
	}
}

test_version_2_had_no_status_subresource if _needs("2.2.0", []) - _needs("3.0.0", []) == {"patch volumeattachments.storage.k8s.io cluster-wide"}
