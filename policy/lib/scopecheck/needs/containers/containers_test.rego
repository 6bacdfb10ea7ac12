package lib.scopecheck.needs.containers_test

import data.lib.scopecheck.needs.containers
import data.testing

_config := {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "config"}, "data": {"zone": "shop"}}

_secret := {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "keys"}, "stringData": {"token": "hush"}}

_view(container) := view if {
	view := containers.view({"namespace": "demo", "facts": {}}, container) with input as testing.release([_config, _secret])
}

test_flags_in_every_spelling if {
	view := _view({"args": ["serve", "--a=1", "-b", "2", "--a", "3", "--c", "--d="]})
	view.flags == {"a": ["1", "3"], "b": ["2"], "c": ["true"], "d": [""]}
	view.command == ""
}

test_the_environment_never_holds_a_secret if {
	view := _view({
		"envFrom": [{"configMapRef": {"name": "config"}, "prefix": "C_"}, {"secretRef": {"name": "keys"}}],
		"env": [
			{"name": "OWN", "valueFrom": {"fieldRef": {"fieldPath": "metadata.namespace"}}},
			{"name": "BOTH", "value": "$(OWN),$(C_zone)"},
			{"name": "KEY", "valueFrom": {"secretKeyRef": {"name": "keys", "key": "token"}}},
			{"name": "UNSET", "valueFrom": {"configMapKeyRef": {"name": "config", "key": "absent", "optional": true}}},
		],
		"args": ["--namespaces=$(BOTH)"],
	})
	view.env == {"C_zone": "shop", "token": "<unknown>", "OWN": "demo", "BOTH": "demo,shop", "KEY": "<unknown>"}
	view.flags == {"namespaces": ["demo,shop"]}
	view.hidden_env == false
}

test_an_absent_source_hides_the_environment if {
	_view({"envFrom": [{"secretRef": {"name": "elsewhere"}}]}).hidden_env == true
}

test_the_program_behind_a_shell_or_an_init_process if {
	env := [{"name": "ZONE", "value": "shop"}]
	commands := {[view.command, view.flags] |
		some command in [
			["/bin/sh", "-ec", "# start\numask 077; exec /bin/app \\\n  --in \"${ZONE}\"\n"],
			["/usr/bin/dumb-init", "--", "/bin/app", "--in=shop"],
		]
		view := _view({"command": command, "env": env})
	}
	commands == {["app", {"in": ["shop"]}]}
}
