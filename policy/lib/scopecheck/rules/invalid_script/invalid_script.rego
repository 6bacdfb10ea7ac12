# METADATA
# title: A container's script does not work in the shell that runs it
# description: |
#   It fails for a script that does not parse: a container's command, a lifecycle hook, a probe, or a
#   mounted file that one of them runs. It warns for a here-document that is never closed, and for bash
#   features under sh, which work only where the image's sh is bash. Those that BusyBox's sh has too, such as
#   pipefail, count only where the image's name shows Debian or Ubuntu. It also reads Terraform's provisioners
#   and ECS task definitions.
# custom:
#   fix: Correct the script, or run it with bash.
#   hosts: [driver]
#   only_with: [facts.scriptProblems, context.terraform]
package lib.scopecheck.rules.invalid_script

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.rules.invalid_script.shells
import data.lib.scopecheck.rules.invalid_script.terraform
import data.lib.scopecheck.util.text

group := "platform"

findings contains found if some found in terraform.findings

findings contains object.union(_about(workload, problem), {
	"level": "failure",
	"summary": sprintf("%s does not parse in %s", [_subject(workload, problem), problem.shell]),
	"notes": [finding.note("why", concat(": ", [_line(problem), text.first([problem.text, "a syntax error"])]))],
	"fix": "correct the script",
}) if {
	some workload in workloads.list
	some alike in _by_script(workload, "syntax")
	problem := alike[0]
}

findings contains object.union(_about(workload, problem), {
	"level": "warning",
	"summary": sprintf("%s never closes a here-document", [_subject(workload, problem)]),
	"notes": [finding.note("why", sprintf("its delimiter is indented, so it takes in all after %s", [_line(problem)]))],
	"fix": "start the delimiter's line with the delimiter, as the script sees it",
}) if {
	some workload in workloads.list
	some alike in _by_script(workload, "open-document")
	problem := alike[0]
}

findings contains object.union(_about(workload, alike[0]), {
	"level": "warning",
	"summary": sprintf("%s uses %s under %s", [
		_subject(workload, alike[0]), text.series([problem.text | some problem in alike]), alike[0].shell,
	]),
	"notes": [finding.note("why", sprintf("that works only where the image's sh is bash; see %s", [_line(alike[0])]))],
	"fix": "run it with bash, or keep to POSIX sh",
}) if {
	some workload in workloads.list
	some bashisms in _by_script(workload, "bashism")
	alike := [problem | some problem in bashisms; shells.lacks(_image(workload, problem), problem)]
}

_by_script(workload, kind) := [[problem | some problem in problems; _script(problem) == script] |
	problems := [problem | some problem in workload.facts.scriptProblems; problem.kind == kind]
	some script in {_script(problem) | some problem in problems}
]

_image(workload, problem) := concat("", [text.at(container, "image") |
	some container in workload.containers
	container.name == problem.container
])

# One mounted script is one cause, however many containers and probes run it.
_script(problem) := [problem.file] if problem.file != ""

else := [problem.container, problem.role]

_subject(workload, problem) := sprintf("%s: the script %s", [text.label(workload.id), problem.file]) if {
	problem.file != ""
} else := sprintf("%s: the %s of container %s", [
	text.label(workload.id), text.first([problem.role, "script"]), problem.container,
])

_line(problem) := sprintf("line %d", [problem.line])

_about(workload, problem) := {
	"object": workload.id,
	"key": concat(" ", [problem.kind, problem.role, regex.replace(problem.file, `.*/`, ""), _position(workload, problem)]),
	"at": finding.place(workload.id, _path(workload, problem)),
}

# Containers are often named after the release, which a fingerprint must outlast.
_position(workload, problem) := concat("", [text.of(position) |
	problem.file == ""
	some position, container in workload.containers
	container.name == problem.container
])

_path(workload, problem) := array.concat(workload.path, paths[0]) if {
	problem.file == ""
	paths := [["spec", list, position] |
		some list in ["initContainers", "containers"]
		some position, container in workload.pod[list]
		container.name == problem.container
	]
} else := []
