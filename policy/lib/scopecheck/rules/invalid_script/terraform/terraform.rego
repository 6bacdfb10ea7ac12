# METADATA
# description: The same faults in the scripts of Terraform's provisioners and ECS task definitions.
package lib.scopecheck.rules.invalid_script.terraform

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.rules.invalid_script.shells
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

# An unknown value may be the very text that completes the script.
findings contains object.union(_about(script, problem), {
	"level": told.pick([script.certain, script.whole] == [true, true], "failure", "warning"),
	"summary": sprintf("%s does not parse in %s", [_subject(script), problem.shell]),
	"notes": [finding.note("why", text.first([problem.text, "a syntax error"]))],
	"fix": "correct the script",
}) if {
	some script in input.context.terraform.scripts
	some problem in script.problems
	problem.kind == "syntax"
}

findings contains object.union(_about(script, problem), {
	"level": "warning",
	"summary": sprintf("%s never closes a here-document", [_subject(script)]),
	"fix": "start the delimiter's line with the delimiter, as the script sees it",
}) if {
	some script in input.context.terraform.scripts
	some problem in script.problems
	problem.kind == "open-document"
}

findings contains object.union(_about(script, features[0]), {
	"level": "warning",
	"summary": sprintf("%s uses %s under %s", [_subject(script), text.series([each.text | some each in features]), features[0].shell]),
	"notes": [finding.note("why", "that works only where sh is bash")],
	"fix": "run it with bash, or keep to POSIX sh",
}) if {
	some script in input.context.terraform.scripts
	features := [problem | some problem in script.problems; problem.kind == "bashism"; _lacks(script, problem)]
}

# A provisioner has no image. It runs on whichever machine applies the configuration, and on some sh is dash.
_lacks(script, _) if text.at(script, "image") == ""

_lacks(script, problem) if shells.lacks(script.image, problem)

_subject(script) := sprintf("%s: the script of %s", [script.address, script.name])

_about(script, problem) := {
	"object": script.address,
	"key": concat(" ", [problem.kind, script.name]),
	"at": {"file": script.file, "line": problem.line},
}
