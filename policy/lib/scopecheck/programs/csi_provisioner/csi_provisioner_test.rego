package lib.scopecheck.programs.csi_provisioner_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["registry.k8s.io/sig-storage/csi-provisioner", version]), "args": args})

test_current_version if {
	_needs("6.3.0", ["--leader-election"]) == {
		"create,delete,list,watch persistentvolumes cluster-wide",
		"patch persistentvolumes cluster-wide",
		"list,watch persistentvolumeclaims cluster-wide",
		"list,watch storageclasses.storage.k8s.io cluster-wide",
		"get,update leases.coordination.k8s.io named * in demo",
		"create leases.coordination.k8s.io in demo",
		"optional list,watch csinodes.storage.k8s.io cluster-wide",
		"optional list,watch nodes cluster-wide",
		"optional update persistentvolumeclaims cluster-wide",
		"optional create,patch events cluster-wide",
	}
}

test_version_5_patches_volumes if _needs("5.0.0", ["--feature-gates=Topology=false"]) - _needs("4.0.0", []) == {"patch persistentvolumes cluster-wide"}

test_only_the_first_releases_of_2_0_always_watched_attachments if {
	_needs("2.0.1", []) - _needs("2.0.2", []) == {"list,watch volumeattachments.storage.k8s.io cluster-wide"}
}

test_capacity if {
	_needs("6.3.0", ["--enable-capacity", "--capacity-ownerref-level=2"]) - _needs("6.3.0", []) == {
		"create,delete,list,update,watch csistoragecapacities.storage.k8s.io in demo",
		"list,watch nodes cluster-wide",
		"list,watch csinodes.storage.k8s.io cluster-wide",
		"get pods named * in demo",
		"get replicasets.apps named * in demo",
	}
}

test_topology_is_on_by_default_from_5 if {
	line := "optional list,watch csinodes.storage.k8s.io cluster-wide"
	line in testing.needs({"image": "csi-provisioner:v5.0.0"})
	not line in testing.needs({"image": "csi-provisioner:v4.0.0"})
}
