package lib.scopecheck.programs.snapshot_controller_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["registry.k8s.io/sig-storage/snapshot-controller", version]), "args": args})

test_version_4 if {
	_needs("4.0.0", ["--leader-election=true"]) == {
		"list,watch volumesnapshots.snapshot.storage.k8s.io cluster-wide",
		"list,watch volumesnapshotcontents.snapshot.storage.k8s.io cluster-wide",
		"list,watch volumesnapshotclasses.snapshot.storage.k8s.io cluster-wide",
		"list,watch persistentvolumeclaims cluster-wide",
		"create,delete volumesnapshotcontents.snapshot.storage.k8s.io cluster-wide",
		"get persistentvolumes cluster-wide",
		"get volumesnapshots.snapshot.storage.k8s.io cluster-wide",
		"update persistentvolumeclaims cluster-wide",
		"update volumesnapshots.snapshot.storage.k8s.io cluster-wide",
		"update volumesnapshots.snapshot.storage.k8s.io/status cluster-wide",
		"update volumesnapshotcontents.snapshot.storage.k8s.io cluster-wide",
		"get,update leases.coordination.k8s.io named snapshot-controller-leader in demo",
		"create leases.coordination.k8s.io in demo",
		"optional create,patch events cluster-wide",
	}
}

test_what_later_versions_added if {
	_needs("8.6.0", ["--enable-distributed-snapshotting"]) - _needs("4.0.0", []) == {
		"patch volumesnapshots.snapshot.storage.k8s.io cluster-wide",
		"patch volumesnapshotcontents.snapshot.storage.k8s.io cluster-wide",
		"list,watch persistentvolumes cluster-wide",
		"get persistentvolumeclaims cluster-wide",
		"list,watch nodes cluster-wide",
	}
}

test_group_snapshots_fill_in_their_members if {
	gate := ["--feature-gates=CSIVolumeGroupSnapshot=true"]
	"optional patch volumesnapshotcontents.snapshot.storage.k8s.io/status cluster-wide" in (_needs("8.2.0", gate) - _needs("8.1.0", gate))
}
