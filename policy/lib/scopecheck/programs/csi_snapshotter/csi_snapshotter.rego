package lib.scopecheck.programs.csi_snapshotter

import data.lib.scopecheck.told

program := {
	"name": "csi-snapshotter",
	"images": ["csi-snapshotter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/kubernetes-csi/external-snapshotter",
	"read": ["2.0.0", "4.0.0", "5.0.0", "6.3.3", "7.0.0", "8.2.0", "8.6.0"],
	"files": ["cmd/csi-snapshotter/main.go", "pkg/features/features.go", "pkg/sidecar-controller"],
}

needs contains object.union({"in": []}, row) if some row in [
	{"watch": ["volumesnapshotcontents.snapshot.storage.k8s.io", "volumesnapshotclasses.snapshot.storage.k8s.io"], "why": "it takes each snapshot that is asked for"},
	{"verbs": ["get"], "on": ["volumesnapshotcontents.snapshot.storage.k8s.io"], "since": "2.0.0", "why": "it records a snapshot's state"},
	{"verbs": ["update"], "on": ["volumesnapshotcontents.snapshot.storage.k8s.io/status"], "since": "2.0.0", "why": "it records a snapshot's state"},
	{"verbs": ["patch"], "on": ["volumesnapshotcontents.snapshot.storage.k8s.io/status"], "since": "5.0.0", "optional": true, "why": "it records a snapshot's errors"},
	{"verbs": ["update"], "on": ["volumesnapshotcontents.snapshot.storage.k8s.io"], "before": "6.3.3", "why": "it removes a deleted snapshot's finalizer"},
	{"verbs": ["patch"], "on": ["volumesnapshotcontents.snapshot.storage.k8s.io"], "since": "5.0.0", "why": "it marks a snapshot while it is being taken"},
	{"watch": ["volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io", "volumegroupsnapshotclasses.groupsnapshot.storage.k8s.io"], "if": _groups, "why": "it waits for them when group snapshots are on"},
	{"verbs": ["get", "patch"], "on": ["volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io"], "optional": true, "if": _groups, "why": "it takes group snapshots"},
	{"verbs": ["update"], "on": ["volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io/status"], "optional": true, "if": _groups, "why": "it takes group snapshots"},
	{"verbs": ["patch"], "on": ["volumegroupsnapshotcontents.groupsnapshot.storage.k8s.io/status"], "since": "6.3.0", "optional": true, "if": _groups, "why": "it records a group snapshot's errors"},
	{"lock": "leases", "name": told.unknown, "in": told.values(["--leader-election-namespace"], [told.namespace]), "if": told.on(["--leader-election"], false)},
	{"events": "", "in": ["default"]},
]

_groups := true in {told.on(["--enable-volume-group-snapshots"], false), told.gate(["--feature-gates"], "CSIVolumeGroupSnapshot", false)}
