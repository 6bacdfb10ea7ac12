# METADATA
# description: What the setting under test does, which is how the input differs from input.previous, the render that lacks it.
package lib.scopecheck.change

import data.lib.scopecheck.change.words
import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rbac.bindings
import data.lib.scopecheck.rbac.roles

# METADATA
# description: Its key, its value unless that may be a secret, and whether the search proposed it.
setting := input.previous.context.setting

# METADATA
# description: The input without it. Many settings share one, so a function of it is mostly answered from memory.
earlier := object.union(
	object.remove(input.previous, {"context"}),
	{"context": object.remove(object.get(input.previous, "context", {}), {"setting"})},
)

# METADATA
# description: Whether it is named for the scope at which a program works. That may back a guess, and nothing more.
named_for_scope if regex.match(`(?i)namespaced|scope|cluster.?wide|useclusterrole|(single|all|own|watch).?namespace`, setting.key)

# METADATA
# description: The ids of the objects that it brings.
added := _now.ids - _before.ids

# METADATA
# description: The ids of the objects that it takes away.
removed := _before.ids - _now.ids

# METADATA
# description: Each [id, apiVersion] that it brings, also for an object that had another version.
new_versions := _now.versions - _before.versions

# METADATA
# description: The bindings as they are without it.
bindings_before := _before.bindings

# METADATA
# description: By workload, the account that it runs as without the setting.
accounts_before := _before.accounts

# METADATA
# description: The rules that a workload loses, each as [namespace, verbs, groups, resources, names].
lost(workload) := _before.rules[workload.id] - _now.rules[workload.id]

# METADATA
# description: The rules that a workload gains, in the same form.
gained(workload) := _now.rules[workload.id] - _before.rules[workload.id]

# METADATA
# description: The words that a workload is given only with the setting, or only without it.
reworded(workload) := (now - before) | (before - now) if {
	now := words.given[workload.id]
	before := _words_before[workload.id]
}

# METADATA
# description: Whether a workload's program is told anything of the setting.
heard_by(workload) if {
	some word in reworded(workload)
	not words.idle(word)
}

# METADATA
# description: Whether it changes how many pods a workload has, or where and when they run.
reshapes(workload) if _now.outlines[workload.id] != _before.outlines[workload.id]

# Of two workloads with one id, the later stands.
_now := {
	"outlines": object.union_n([{workload.id: _outline(workload)} | some workload in workloads.list]),
	"ids": object.keys(k8s.by_id),
	"versions": {[held.id, held.body.apiVersion] | some held in k8s.objects},
	"bindings": [object.filter(binding, {"id", "role", "subjects"}) | some binding in bindings.list],
	"rules": object.union_n([{workload.id: _rules(workload.account)} | some workload in workloads.list]),
	"accounts": object.union_n([{workload.id: workload.account} | some workload in workloads.list]),
}

_before := _state_of(earlier)

_words_before := _words_of(earlier)

_state_of(render) := state if {
	state := _now with input as render
}

_words_of(render) := given if {
	given := words.given with input as render
}

_outline(workload) := [
	object.filter(object.get(workload.object.body, "spec", {}), {"replicas", "schedule", "strategy", "updateStrategy"}),
	object.filter(workload.pod, {"affinity", "hostNetwork", "nodeSelector", "tolerations", "topologySpreadConstraints"}),
]

_rules(account) := {[binding.namespace, rule.verbs, rule.groups, rule.resources, rule.names] |
	some binding in bindings.reaching(account)
	some rule in roles.rules(binding.role)
}
