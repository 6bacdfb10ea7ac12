# METADATA
# title: An IAM statement has no effect
# description: |
#   A policy in Terraform names an action that does not exist, or limits to some resources an action that
#   takes none and so works only with "*". It warns, since nothing may need the action.
# custom:
#   fix: Correct the action's name, or move it to a statement whose Resource is "*".
#   hosts: [driver]
#   only_with: [context.terraform]
package lib.scopecheck.rules.ineffective_statement

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.platform.aws.iam
import data.lib.scopecheck.platform.aws.terraform
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

group := "cloud"

findings contains {
	"level": "warning",
	"object": policy.address,
	"summary": sprintf("%s limits %s to a resource, which leaves %s without effect", [
		terraform.statement_label(policy, statement), text.series(names), told.pick(count(names) == 1, "it", "them"),
	]),
	"notes": [finding.note("because", "an action that takes no resource matches only the resource \"*\"")],
	"fix": sprintf("move %s to a statement whose Resource is \"*\", or remove it", [text.series(names)]),
	"key": concat(" ", names),
	"at": {"file": statement.file, "line": statement.actionLines[min(void)]},
} if {
	some policy in terraform.subject.policies
	policy.kind == "identity"
	some statement in policy.statements
	statement.effect in {"Allow", "Deny"}
	void := {i | some i, action in statement.actions; _takes_no_resource(action); not _covered_elsewhere(policy, statement, action)}
	names := {statement.actions[i] | some i in void}
	count(names) > 0
	iam.scoped(statement)
}

findings contains {
	"level": "warning",
	"object": policy.address,
	"summary": sprintf("%s names %s, which is no IAM action", [terraform.statement_label(policy, statement), action]),
	"fix": _correction(facts.nearest),
	"key": action,
	"at": {"file": statement.file, "line": array.concat(array.slice(statement.actionLines, i, i + 1), [statement.line])[0]},
} if {
	some policy in terraform.subject.policies
	some statement in policy.statements
	some i, action in array.concat(statement.actions, statement.notActions)
	facts := terraform.subject.actions[action]
	not facts.exists
	not facts.generic

	# A service that the table lacks may be newer than the table.
	true in {facts.knownService, facts.nearest != ""}
}

_takes_no_resource(action) if {
	facts := terraform.subject.actions[action]
	facts.exists
	not facts.takesResource
}

_covered_elsewhere(policy, statement, action) if {
	some other in policy.statements
	other.effect == statement.effect
	"*" in other.resources
	iam.covers(other, action)
}

_correction("") := "use the name that AWS's Service Authorization Reference gives, which is not always that of the API call"

_correction(nearest) := sprintf("did you mean %s?", [nearest]) if nearest != ""
