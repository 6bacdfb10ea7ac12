package lib.scopecheck.programs.csi_snapshotter_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["registry.k8s.io/sig-storage/csi-snapshotter", version]), "args": args})

test_current_version if {
	_needs("8.6.0", []) == {
		"list,watch volumesnapshotcontents.snapshot.storage.k8s.io cluster-wide",
		"list,watch volumesnapshotclasses.snapshot.storage.k8s.io cluster-wide",
		"get volumesnapshotcontents.snapshot.storage.k8s.io cluster-wide",
		"patch volumesnapshotcontents.snapshot.storage.k8s.io cluster-wide",
		"update volumesnapshotcontents.snapshot.storage.k8s.io/status cluster-wide",
		"optional patch volumesnapshotcontents.snapshot.storage.k8s.io/status cluster-wide",
		"optional create,patch events in default",
	}
}

test_group_snapshots if {
	_needs("8.6.0", ["--feature-gates=CSIVolumeGroupSnapshot=true"]) - _needs("8.6.0", []) == {
		"list,watch volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io cluster-wide",
		"list,watch volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io cluster-wide",
		"optional get,patch volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io cluster-wide",
		"optional patch volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io/status cluster-wide",
		"optional update volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io/status cluster-wide",
	}
}
