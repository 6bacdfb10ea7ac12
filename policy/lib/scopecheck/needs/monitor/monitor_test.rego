package lib.scopecheck.needs.monitor_test

import data.lib.scopecheck.needs.monitor
import data.testing

_agent(args) := object.union(
	testing.deployment("agent", {"args": args, "env": [{"name": "NODE", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}]}),
	{"kind": "DaemonSet"},
)

_reader := testing.role("ClusterRole", "reader", [testing.rule("", ["pods"], ["list"])])

_everywhere := testing.binding("ClusterRoleBinding", "ClusterRole", "reader", "agent")

_in(namespace) := testing.described(testing.binding("RoleBinding", "ClusterRole", "reader", "agent"), {"namespace": namespace})

_render(args, bindings) := testing.release(array.concat([_agent(args), _reader], bindings))

_narrow := _render([], [_in("demo")])

_found(given) := testing.findings("missing-permission", given)

_broken := {"failure: DaemonSet demo/agent cannot list pods cluster-wide"}

test_one_that_lists_only_its_own_namespace_looks_for_peers if {
	_found(_narrow) == set()
	_found(object.union(_narrow, {"previous": _narrow})) == set()
}

test_a_narrow_grant_elsewhere_shows_a_monitor if {
	_found(_render([], [_in("other")])) == _broken
}

test_a_wide_grant_under_another_setting_shows_one if {
	wide := _render(["--told"], [_everywhere])

	_found(wide) == set()
	_found(object.union(_narrow, {"previous": wide})) == _broken

	evidence := monitor.shown with input as wide
	_found(object.union(_narrow, {"context": {"evidence": [sign | some sign in evidence]}})) == _broken
}

test_a_further_grant_for_a_feature_that_the_pod_is_told_of_does_not if {
	_found(object.union(_narrow, {"previous": _render(["--enrich"], [_in("demo"), _everywhere])})) == set()
	_found(object.union(_narrow, {"previous": _render([], [_in("demo"), _everywhere])})) == _broken
}
