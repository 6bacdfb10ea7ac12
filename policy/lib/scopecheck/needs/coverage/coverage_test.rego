package lib.scopecheck.needs.coverage_test

import data.lib.scopecheck.needs
import data.lib.scopecheck.needs.coverage
import data.lib.scopecheck.programs
import data.testing

_programs := {
	"widget": {
		"program": {"name": "widget", "images": ["acme/widget"]},
		"needs": [{"watch": ["pods"]}],
	},
	"gadget": {
		"program": {"name": "gadget", "images": ["acme/gadget"], "complete": false},
		"needs": [{"watch": ["pods"]}],
	},
}

_widget := {"name": "widget", "image": "acme/widget"}

_stranger := {"name": "app", "image": "acme/app"}

_profile(containers, given) := profile if {
	pod := {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "app"}, "spec": {"containers": containers}}
	document := {"contents": pod, "facts": object.get(given, "facts", {})}
	profile := needs.profiles[0] with input as {"documents": [document], "settings": {"needs": object.get(given, "needs", [])}}
}

_of(containers, given) := [profile.coverage, profile.unknown] if {
	profile := _profile(containers, given) with programs as _programs
}

test_only_a_complete_entry_makes_a_workload_known if {
	_of([_widget], {}) == ["known", set()]
	_of([{"name": "gadget", "image": "acme/gadget"}], {}) == ["partial", {"the catalogue has only some of the needs of gadget"}]
}

test_a_sidecar_or_a_lock_is_only_a_part if {
	_of([_widget, _stranger], {}) == ["partial", {"the program of container app is unknown"}]
	_of([object.union(_stranger, {"args": ["--leader-elect"]})], {}) == ["partial", {"of container app, only its leader election is known"}]
	_of([_widget, _stranger, {"name": "log"}], {}) == ["partial", {"the programs of containers app and log are unknown"}]
	_of([_stranger], {}) == ["unknown", {"the program of container app is unknown"}]
}

test_a_chore_neither_spoils_nor_makes_knowledge if {
	chore := object.union(_stranger, {"command": ["sleep", "1"]})

	_of([chore, _widget], {}) == ["known", set()]
	_of([chore], {}) == ["unknown", set()]
}

test_a_script_is_known_where_it_was_followed if {
	client := object.union(_stranger, {"command": ["kubectl", "version"]})

	_of([client], {"facts": {"needs": []}}) == ["known", set()]
	_of([client], {"facts": {"needs": [], "unresolved": ["it runs a plugin"]}}) == ["unknown", {"it runs a plugin"}]
	_of([client], {}) == ["unknown", {"the program of container app is unknown"}]
}

test_settings_speak_for_what_they_pick if {
	other := {"name": "other", "image": "acme/other"}

	_of([_stranger, other], {"needs": [{"workload": "app", "permissions": []}]}) == ["known", set()]
	_of([_stranger, other], {"needs": [{"image": "acme/app", "permissions": []}]}) == ["partial", {"the program of container other is unknown"}]
	_of([_stranger], {"needs": [{"workload": "app", "never": []}]})[0] == "unknown"
}

_metrics(flag, source) := [profile.coverage, profile.unknown] if {
	profile := _profile(
		[{
			"name": "main", "image": "kube-state-metrics:v2.10.0",
			"args": ["--resources=pods", flag], "env": [{"name": "X", "valueFrom": source}],
		}],
		{},
	)
}

test_an_unresolved_value_counts_only_where_the_entry_reads_it if {
	secret := {"secretKeyRef": {"name": "elsewhere", "key": "x"}}

	_metrics("--resources=$(X)", secret) == ["partial", {"for kube-state-metrics, the value of --resources is not in the input"}]
	_metrics("--auth-filter=$(X)", secret) == ["partial", {"for kube-state-metrics, the value of --auth-filter is not in the input"}]
	_metrics("$(X)", secret) == ["partial", {"for kube-state-metrics, its arguments are not all in the input"}]
	_metrics("--port=$(X)", secret) == ["known", set()]
	_metrics("--pod=$(X)", {"fieldRef": {"fieldPath": "metadata.name"}}) == ["known", set()]
}

test_bound_takes_a_binding_that_reaches_the_account if {
	objects := [testing.deployment("a", {}), testing.deployment("b", {}), testing.binding("RoleBinding", "ClusterRole", "view", "a")]

	[true, false] == [coverage.summary(profile).bound | some profile in needs.profiles] with input as testing.release(objects)
}

test_each_entry_of_the_catalogue_says_whether_it_is_complete if {
	{type_name(object.get(program, "complete", null)) | program := programs[_].program} == {"boolean"}
}
