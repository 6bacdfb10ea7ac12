# METADATA
# title: Prometheus refuses a rule
# description: |
#   Prometheus' own parser refuses an expression or a duration of a PrometheusRule, so the operator loads
#   none of that object's rules. Experimental functions, those of Thanos, and LogQL are accepted. It only
#   warns beside objects of VictoriaMetrics, whose dialect is wider.
# custom:
#   fix: Correct the expression.
#   hosts: [driver]
#   only_with: [facts.ruleProblems]
package lib.scopecheck.rules.invalid_promql

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.util.text

group := "platform"

findings contains {
	"level": _level,
	"object": holder.id,
	"summary": sprintf("%s: Prometheus refuses the %s of %s", [text.label(holder.id), field, _name(owner)]),
	"notes": [finding.note("why", problem.text)],
	"fix": sprintf("correct that %s", [field]),
	"key": json.marshal(problem.path),
	"at": finding.place(holder.id, problem.path),
} if {
	some holder in k8s.of_kind("PrometheusRule")
	some problem in holder.document.facts.ruleProblems
	last := count(problem.path) - 1
	field := problem.path[last]
	owner := object.get(holder.body, array.slice(problem.path, 0, last), {})
}

default _level := "failure"

_level := "warning" if {
	some other in k8s.everything
	other.group == "operator.victoriametrics.com"
}

_name(owner) := text.first(array.concat(
	[concat(" ", [noun, text.at(owner, key)]) |
		some [key, noun] in [["alert", "alert"], ["record", "record"], ["name", "group"]]
		text.at(owner, key) != ""
	],
	["a rule"],
))
