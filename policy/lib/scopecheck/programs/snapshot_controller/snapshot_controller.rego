package lib.scopecheck.programs.snapshot_controller

import data.lib.scopecheck.told

program := {
	"name": "snapshot-controller",
	"images": ["sig-storage/snapshot-controller", "k8scsi/snapshot-controller", "external-snapshotter/snapshot-controller"],
	"complete": true,
	"source": "https://github.com/kubernetes-csi/external-snapshotter",
	"read": ["2.0.0", "4.0.0", "5.0.0", "6.3.3", "7.0.0", "8.1.0", "8.2.0", "8.6.0"],
	"files": ["cmd/snapshot-controller/main.go", "pkg/common-controller", "pkg/features/features.go"],
}

needs contains object.union({"in": []}, row) if some row in [
	{"watch": [_snapshots, _contents, "volumesnapshotclasses.snapshot.storage.k8s.io", "persistentvolumeclaims"], "why": "it binds each snapshot to its content"},
	{"verbs": ["create", "delete"], "on": [_contents], "why": "it makes one for each snapshot"},
	{"verbs": ["get"], "on": ["persistentvolumes"], "why": "it looks up a claim's volume"},
	{"watch": ["persistentvolumes"], "since": "8.2.0", "why": "it indexes them by handle"},
	{"verbs": ["update"], "on": ["persistentvolumeclaims", _snapshots], "why": "it holds finalizers on them"},
	{"verbs": ["get"], "on": ["persistentvolumeclaims"], "since": "8.1.0", "why": "it reads a claim again before it removes its finalizer"},
	{"verbs": ["update"], "on": [_contents], "before": "6.3.3", "why": "it holds finalizers on them"},
	{"verbs": ["patch"], "on": [_snapshots, _contents], "since": "5.0.0", "why": "it holds finalizers on them"},
	{"verbs": ["get"], "on": [_snapshots], "why": "it records a snapshot's state"},
	{"verbs": ["update"], "on": ["volumesnapshots.snapshot.storage.k8s.io/status"], "why": "it records a snapshot's state"},
	{"watch": ["nodes"], "if": told.on(["--enable-distributed-snapshotting"], false), "why": "--enable-distributed-snapshotting finds each volume's node"},
	{"lock": "leases", "name": "snapshot-controller-leader", "in": told.values(["--leader-election-namespace"], [told.namespace]), "if": told.on(["--leader-election"], false)},
	{"events": ""},
]

needs contains object.union({"in": [], "why": "group snapshots are on"}, row) if {
	true in {told.on(["--enable-volume-group-snapshots"], false), told.gate(["--feature-gates"], "CSIVolumeGroupSnapshot", false)}
	some row in [
		{"watch": ["volumegroupsnapshots.groupsnapshot.storage.k8s.io", "volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io", "volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io"]},
		{"verbs": ["create", "patch"], "on": ["volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io"], "optional": true},
		{"verbs": ["update"], "on": ["volumegroupsnapshots.groupsnapshot.storage.k8s.io/status"], "optional": true},
		{"verbs": ["delete"], "on": [_snapshots], "since": "7.0.0", "optional": true},
		{"verbs": ["create"], "on": [_snapshots], "since": "8.2.0", "optional": true},
		{"verbs": ["get", "update", "patch"], "on": ["volumegroupsnapshots.groupsnapshot.storage.k8s.io"], "since": "7.0.0", "optional": true},
		{"verbs": ["delete"], "on": ["volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io"], "since": "7.0.0", "optional": true},
		{"verbs": ["patch"], "on": [concat("/", [kind, "status"]) | some kind in [_snapshots, _contents]], "since": "8.2.0", "optional": true},
	]
}

_snapshots := "volumesnapshots.snapshot.storage.k8s.io"

_contents := "volumesnapshotcontents.snapshot.storage.k8s.io"
