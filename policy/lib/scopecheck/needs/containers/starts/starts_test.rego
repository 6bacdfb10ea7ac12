package lib.scopecheck.needs.containers.starts_test

import data.lib.scopecheck.needs.containers.starts

_of(script) := starts.guessed(["sh", "-c"], [script], {"ZONE": "shop"})

test_reads_a_plain_script if {
	_of("set -e\nmkdir /a && A=b exec /bin/app --in=$ZONE") == {"command": "app", "arguments": ["--in=shop"], "env": {"A": "b"}}
}

test_does_not_guess_at_any_other if {
	every script in [
		"ZONE=other; app --in=$ZONE",
		"app --in=a &\nwait",
		"if true; then app; fi",
		"app --in=$(cat /zone)",
		"app --in=${ZONE:-a}",
		"app '--in=$ZONE'",
		`app "$@"`,
		"app | tee /log",
		"prepare; app",
	] {
		_of(script) == {"command": "<unknown>", "arguments": []}
	}
	starts.guessed(["sh", "/run"], [], {}).command == "<unknown>"
}

test_finds_the_program_among_a_scripts_commands if {
	_main(["prepare", "app", "sleep"], "acme/other") == "app"
	_main(["widget", "notify", "wait"], "acme/widget:1.0") == "widget"
	_main(["kubectl", "jq"], "acme/tools") == "kubectl"
	_main(["cp"], "acme/widget") == "true"
}

_main(commands, image) := starts.main([{"command": command} | some command in commands], image).command
