package lib.scopecheck.programs.kured

import data.lib.scopecheck.corrections
import data.lib.scopecheck.told

program := {
	"name": "kured",
	"images": ["kubereboot/kured", "weaveworks/kured"],
	"derived": "cmd/kured",
	"complete": true,
	"source": "https://github.com/kubereboot/kured",
	"read": ["1.22.0", "1.23.0"],
	"files": ["cmd/kured/main.go", "pkg/daemonsetlock"],
}

needs := array.concat(corrections.applied(_derived, _corrections), _added)

# Each flag may also come from a variable, which derive does not follow, and the lock and the drain are its whole job.
_corrections := [
	{"on": ["daemonsets.apps", "pods", "pods/eviction"], "set": {"if": false}},
	{"on": ["nodes"], "verbs": ["patch"], "set": {"optional": false, "why": "it cordons its node"}},
	# It updates only where a patch cannot be made.
	{"on": ["nodes"], "verbs": ["update"], "set": {"if": false}},
]

_added := [
	{
		"verbs": ["get", "update"], "on": ["daemonsets.apps"], "name": told.value(["$KURED_DS_NAME", "--ds-name"], "kured"),
		"in": told.values(["$KURED_DS_NAMESPACE", "--ds-namespace"], ["kube-system"]), "why": "an annotation on its DaemonSet is the lock for a reboot",
	},
	{"verbs": ["get", "list"], "on": ["pods"], "in": [], "why": "it drains its node"},
	{"verbs": ["create"], "on": ["pods/eviction"], "in": [], "why": "it drains its node"},
	{"verbs": ["get"], "on": ["daemonsets.apps"], "in": [], "why": "a drain passes over the pods of DaemonSets"},
]
