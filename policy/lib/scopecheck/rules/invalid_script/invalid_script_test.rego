package lib.scopecheck.rules.invalid_script_test

import data.lib.scopecheck.rules.invalid_script
import data.testing

test_one_mounted_script_is_one_finding if {
	broken := {"kind": "syntax", "file": "/run.sh"}

	findings := invalid_script.findings with input as _running("example/app", [broken, object.union(broken, {"role": "livenessProbe"})])
	findings == {{
		"level": "failure",
		"object": "Deployment/demo/app",
		"summary": "Deployment demo/app: the script /run.sh does not parse in sh",
		"notes": [{"label": "why", "text": "line 1: a syntax error"}],
		"fix": "correct the script",
		"key": "syntax  run.sh ",
		"at": {"document": 0, "path": []},
	}}
}

test_lists_the_features_that_the_image_may_lack if {
	problems := [{"kind": "bashism", "text": "`[[ ]]`", "inBusyBox": true}, {"kind": "bashism", "text": "arrays"}]

	_findings("python:3-slim-bookworm", problems) == {"warning: Deployment demo/app: the script of container main uses `[[ ]]` and arrays under sh"}
	_findings("redis:7-alpine", problems) == {"warning: Deployment demo/app: the script of container main uses arrays under sh"}
}

test_a_feature_of_busybox_takes_evidence_of_dash if {
	pipefail := {"kind": "bashism", "text": "`pipefail`", "inBusyBox": true}

	_findings("example/app", [pipefail]) == set()
	_findings("nginx:alpine-slim", [pipefail]) == set()
	_findings("ubuntu:22.04", [pipefail]) == {"warning: Deployment demo/app: the script of container main uses `pipefail` under sh"}
	_findings("example/app", [object.union(pipefail, {"shell": "dash"})]) == {"warning: Deployment demo/app: the script of container main uses `pipefail` under dash"}
}

test_is_silent_where_only_its_parser_fails if {
	_findings("example/app", [{"kind": "unparsed"}]) == set()
}

_findings(image, problems) := testing.findings("invalid-script", _running(image, problems))

_running(image, problems) := {
	"documents": [{
		"contents": testing.deployment("app", {"image": image}),
		"facts": {"scriptProblems": [object.union(_plain, problem) | some problem in problems]},
	}],
	"settings": {"namespace": "demo"},
}

_plain := {"container": "main", "role": "", "file": "", "line": 1, "shell": "sh", "text": "", "inBusyBox": false}
