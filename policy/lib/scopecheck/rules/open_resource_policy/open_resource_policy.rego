# METADATA
# title: A resource policy lets an AWS service act for any account
# description: |
#   A queue, topic, bucket, key or function allows a service principal with no condition on the source,
#   so the service may be made to use it on behalf of a stranger. It warns. Trust policies of roles are left alone.
# custom:
#   fix: Add a condition on aws:SourceArn or aws:SourceAccount.
#   hosts: [driver]
#   only_with: [context.terraform]
package lib.scopecheck.rules.open_resource_policy

import data.lib.scopecheck.platform.aws.terraform
import data.lib.scopecheck.util.text

group := "cloud"

findings contains {
	"level": "warning",
	"object": policy.address,
	"summary": sprintf("%s allows %s to %s on behalf of any account", [
		terraform.statement_label(policy, statement), text.series(services), text.first([text.series(statement.actions), "act"]),
	]),
	"fix": "add a condition on aws:SourceArn, or at least on aws:SourceAccount",
	"key": concat(" ", array.concat(sort(services), statement.actions)),
	"at": terraform.place(statement),
} if {
	some policy in terraform.subject.policies
	policy.kind == "resource"
	policy.complete
	some statement in policy.statements
	statement.effect == "Allow"
	services := {service | some service in statement.principals.Service; not _takes_no_condition(service, statement)}
	count(services) > 0
	not _limited(policy, statement)
}

_limited(_, statement) if _has_source_condition(statement)

_limited(policy, _) if {
	some denial in policy.statements
	denial.effect == "Deny"
	_has_source_condition(denial)
}

# Log delivery writes under the number of the account that it acts for.
_limited(_, statement) if {
	count(statement.resources) > 0
	every resource in statement.resources {
		regex.match(`/AWSLogs/[^*]`, resource)
	}
}

_has_source_condition(statement) if {
	some condition in statement.conditions
	regex.match(`(?i)^(<unknown>|aws:(source|principal(org|account))|kms:(calleraccount|encryptioncontext:))`, condition.key)
}

# EventBridge passes no source to topics, or to the keys that encrypt them.
_takes_no_condition("events.amazonaws.com", statement) if {
	every action in statement.actions {
		regex.match(`(?i)^(sns|kms):`, action)
	}
}
