package lib.scopecheck.rules.excess_permission_test

import data.lib.scopecheck.rules.excess_permission
import data.testing

_list_pods := `[{apiGroups: [""], resources: [pods], verbs: [list], scope: cluster}]`

_agent(annotations) := object.union(
	testing.deployment("agent", {"env": [{"name": "NODE", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}]}),
	{"kind": "DaemonSet", "metadata": {"annotations": annotations}},
)

_findings(workloads) := testing.findings("excess-permission", _granted(workloads))

_granted(workloads) := testing.release(array.concat(workloads, [
	testing.role("ClusterRole", "agent", [testing.rule("", ["pods"], ["list"]), testing.rule("", ["nodes"], ["get", "patch"])]),
	testing.binding("ClusterRoleBinding", "ClusterRole", "agent", "agent"),
]))

test_only_a_declared_monitor_is_held_to_reading if {
	_findings([_agent({})]) == set()
	_findings([_agent({"scopecheck/shape": "node-monitor"})]) == {"warning: DaemonSet demo/agent can patch nodes cluster-wide"}
}

test_what_is_declared_never_to_be_granted_fails if {
	findings := excess_permission.findings with input as _granted([_agent({"scopecheck/never": `[{apiGroups: [""], resources: [nodes], verbs: [patch]}]`})])
	findings == {{
		"level": "failure",
		"object": "DaemonSet/demo/agent",
		"summary": "DaemonSet demo/agent can patch nodes cluster-wide",
		"notes": [{"label": "why", "text": "it is declared never to have this"}, {"label": "by", "text": "ClusterRole agent through ClusterRoleBinding agent"}],
		"fix": "take that out of ClusterRole agent",
		"permission": {"verbs": ["patch"], "apiGroup": "", "resource": "nodes"},
		"key": "failure",
		"at": {"document": 1, "path": ["rules", 1]},
	}}
	_findings([_agent({"scopecheck/never": `[{apiGroups: [""], resources: [nodes], verbs: [delete]}]`})]) == set()
}

test_complete_needs_count_only_where_all_of_the_account_is_known if {
	complete := _agent({"scopecheck/needs": _list_pods, "scopecheck/needs-complete": "true"})

	_findings([complete]) == {"warning: DaemonSet demo/agent can get and patch nodes cluster-wide"}
	_findings([complete, testing.deployment("agent", {"args": ["--leader-elect"]})]) == set()
}

test_a_built_in_role_is_to_be_replaced_and_not_edited if {
	some found in excess_permission.findings with input as testing.release([
		_agent({"scopecheck/needs": "[]", "scopecheck/needs-complete": "true"}),
		testing.binding("ClusterRoleBinding", "ClusterRole", "cluster-admin", "agent"),
	])
	found.summary == "DaemonSet demo/agent can do anything to every resource cluster-wide, and do anything to every non-resource URL"
	found.fix == "have ClusterRoleBinding cluster-admin bind a narrower role than ClusterRole cluster-admin"
	found.at == {"document": 1, "path": ["roleRef"]}
}
