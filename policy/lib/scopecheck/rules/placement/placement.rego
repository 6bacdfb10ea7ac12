# METADATA
# title: A workload is not held to its node group
# description: |
#   The settings' placement says which workloads belong on a node group, and which off it. It fails where selectors,
#   affinity and taints do not enforce that: a PriorityClass places nothing. It warns of containers without
#   requests on fixed nodes, which make every sum of capacity too low.
# custom:
#   fix: Hold pods on a group with a nodeSelector, and others off it with a taint.
#   hosts: [driver, conftest]
#   only_with: [kind.Node, settings.placement]
package lib.scopecheck.rules.placement

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.platform.nodes
import data.lib.scopecheck.platform.pods
import data.lib.scopecheck.platform.room
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text

group := "scheduling"

findings contains _misplaced(pod, intent, sprintf("belongs on %s, but may also run on %s", [intent.name, text.series(elsewhere)]), fix) if {
	fix := "give it a nodeSelector or a required node affinity for that group"
	some intent in _intents
	some pod in _picked(intent.keepOn)
	elsewhere := {_place(i) | some i in (room.usable(pod) - intent.nodes)} | {concat(" ", ["NodePool", pool.name]) |
		not pods.provisions(pod)
		some pool in room.allowed_pools(pod)
		not _describes(intent.entry, pool)
	}
	count(elsewhere) > 0
}

findings contains _misplaced(pod, intent, sprintf("belongs on %s, but cannot run there", [intent.name]), fix) if {
	fix := "tolerate the group's taints, and select its labels"
	some intent in _intents
	some pod in _picked(intent.keepOn)
	not _may_run(pod, intent)
}

findings contains _misplaced(pod, intent, sprintf("belongs off %s, but may run there", [intent.name]), _keep_off(intent)) if {
	some intent in _intents
	some pod in _picked(intent.keepOff)
	_may_run(pod, intent)
}

findings contains object.union(_misplaced(strangers[0], intent, words, _keep_off(intent)), everyone) if {
	some intent in _intents
	count(intent.reservedFor) > 0
	invited := {pod.id | some pod in _picked(array.concat(intent.reservedFor, intent.keepOn))}
	strangers := [pod | some pod in _picked(["*"]); not pod.id in invited; _may_run(pod, intent)]
	ids := [pod.id | some pod in strangers]
	everyone := {"workloads": ids, "extra": finding.touching(ids)}
	words := sprintf("%smay run on %s, which is reserved for %s", [_with_others(count(ids)), intent.name, text.series(intent.reservedFor)])
}

findings contains {
	"level": "skipped",
	"object": pod.id,
	"summary": sprintf("the placement on %s is not checked: no Node or NodePool in --cluster or in Terraform matches it", [_name(entry)]),
	"key": _name(entry),
} if {
	some entry in settings.list("placement")
	not entry in {intent.entry | some intent in _intents}
	pod := _picked([pattern | some key in ["keepOn", "keepOff", "reservedFor"]; some pattern in collections.list(entry, key)])[0]
}

findings contains {
	"level": "warning",
	"object": pod.id,
	"summary": sprintf("%s must run on fixed nodes, but requests no cpu or memory for %s", [text.label(pod.id), text.series(bare)]),
	"notes": [finding.note("then", "the scheduler takes it to be free, and those nodes fill up unnoticed")],
	"fix": "set resources.requests",
	"key": "requests",
	"at": finding.place(pod.id, array.concat(pod.path, ["containers"])),
} if {
	count(nodes.list) > 0
	some pod in _picked(["*"])
	pods.stays(pod)
	_on_fixed_nodes(pod)
	count(collections.table(pod.spec, ["resources", "requests"])) == 0
	bare := [container.name | some container in pod.spec.containers; not _requests_something(container)]
	count(bare) > 0
}

_intents := [{
	"entry": entry,
	"name": _name(entry),
	"nodes": members,
	"keepOn": collections.list(entry, "keepOn"),
	"keepOff": collections.list(entry, "keepOff"),
	"reservedFor": collections.list(entry, "reservedFor"),
} |
	some entry in settings.list("placement")
	members := {i | some i, node in nodes.list; _describes(entry, node)}
	count(members) + count([pool | some pool in nodes.pools; _describes(entry, pool)]) > 0
]

_name(entry) := concat(" ", ["node group", entry.nodeGroup]) if {
	entry.nodeGroup
} else := concat(" ", ["the nodes with", text.series([concat("=", [key, value]) | some key, value in entry.nodeLabels])]) if {
	entry.nodeLabels
} else := "any node"

_describes(entry, node) if {
	text.matches(object.get(entry, "nodeGroup", "*"), node.group)
	k8s.selects({"matchLabels": collections.table(entry, "nodeLabels")}, node.labels)
}

# A DaemonSet is meant to run everywhere.
_picked(patterns) := [pod | some pod in pods.list; pod.kind != "DaemonSet"; _picks(patterns, pod)]

_picks(patterns, pod) if {
	some pattern in patterns
	some id in ({pod.id} | {k8s.id("Application", "", pod.application) | pod.application != ""})
	settings.picks(pattern, id)
}

_may_run(pod, intent) if count(room.allowed(pod) & intent.nodes) > 0

_may_run(pod, intent) if {
	some pool in room.allowed_pools(pod)
	_describes(intent.entry, pool)
}

_place(i) := concat(" ", ["node group", nodes.list[i].group]) if nodes.list[i].group != ""

else := "other nodes"

_keep_off(intent) := "remove its toleration of the group's taint" if {
	some i in intent.nodes
	nodes.list[i].taints != []
} else := "taint the group, and tolerate the taint only in what belongs there"

_with_others(1) := ""

_with_others(total) := sprintf("(with %d more) ", [total - 1]) if total > 1

_misplaced(pod, intent, words, fix) := {
	"level": "failure",
	"object": pod.id,
	"summary": concat(" ", [text.label(pod.id), words]),
	"notes": [finding.note("note", sprintf("its PriorityClass %s decides who is evicted, not where it runs", [class])) |
		class := text.at(pod.spec, "priorityClassName")
		class != ""
	],
	"fix": fix,
	"key": concat(": ", [intent.name, fix]),
	"at": finding.place(pod.id, pod.path),
}

_on_fixed_nodes(pod) if {
	some intent in _intents
	_picks(array.concat(intent.keepOn, intent.reservedFor), pod)
	nodes.list[min(intent.nodes)].provisioned == false
}

_on_fixed_nodes(pod) if {
	count(nodes.pools) > 0
	room.usable_pools(pod) == []
	count(room.usable(pod)) > 0
}

_requests_something(container) if {
	some kind in ["requests", "limits"]
	some resource in ["cpu", "memory"]
	container.resources[kind][resource]
}
