# METADATA
# description: |
#   Decides whether a role may take an action on some resource. Which resource a program asks for, and
#   which conditions hold, is not known, so any Allow counts and only a Deny without limits does.
package lib.scopecheck.platform.aws.iam

import data.lib.scopecheck.platform.aws.terraform
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

# METADATA
# description: The answer for an action, as a result (allowed, refused or unknown) and the reason for it.
decide(role, action) := {"result": "refused", "why": sprintf("the statement at %s:%d denies it", [denial.file, denial.line])} if {
	denial := [statement | some statement in role.statements; _denies(statement, action)][0]
} else := {"result": "refused", "why": sprintf("its permissions boundary %s does not allow it", [role.boundary.address])} if {
	role.boundary
	not _within_boundary(role.boundary.statements, action)
} else := {"result": "allowed"} if {
	some statement in role.statements
	_allows(statement, action)
} else := {"result": "unknown", "why": sprintf("%s could not be read", [text.series(role.unread)])} if {
	count(role.unread) > 0
} else := {"result": "unknown", "why": "a resource's own policy may allow it"} if {
	some pattern in terraform.stack.sharedActions
	_could_match(pattern, action)
} else := {"result": "refused", "why": sprintf("the statement at %s:%d names a resource, but it takes none", [void.file, void.line])} if {
	void := [statement | some statement in role.statements; statement.effect == "Allow"; covers(statement, action)][0]
} else := {"result": "refused", "why": "no policy allows it"}

# METADATA
# description: Whether a statement is, or may be, about an action.
# scope: document
covers(statement, action) if {
	some pattern in statement.actions
	_could_match(pattern, action)
}

covers(statement, action) if {
	count(statement.notActions) > 0
	every pattern in statement.notActions {
		not _matches(pattern, action)
	}
}

# METADATA
# description: Whether a statement's resources are sure to exclude "*", the only one of an action that takes none.
scoped(statement) if {
	count(statement.resources) > 0
	every resource in statement.resources {
		startswith(resource, "arn:")
		not regex.match(_every_resource, resource)
	}
}

# Some services do put an ARN into such a request, which a pattern this wide matches.
_every_resource := `^arn:(\*|[^:]*:[^:]*(:[^:]*){0,2}:\*|[^:]*:logs:.*:log-group:[*:].*|[^:]*:eks:.*:cluster/\*)$`

# METADATA
# description: Whether a trust policy may let a ServiceAccount, given as system:serviceaccount:NAMESPACE:NAME, assume the role.
# scope: document
trusts_account(role, _) if not role.trust.complete

trusts_account(role, subject) if {
	some statement in _trusting(role, "sts:AssumeRoleWithWebIdentity")
	every condition in _subject_conditions(statement) {
		_admits(condition, subject)
	}
}

# METADATA
# description: The subjects that a trust policy names.
trusted_subjects(role) := {value |
	some statement in _trusting(role, "sts:AssumeRoleWithWebIdentity")
	some condition in _subject_conditions(statement)
	some value in condition.values
}

# METADATA
# description: Whether a trust policy may let a service take an action.
# scope: document
trusts_service(role, _, _) if not role.trust.complete

trusts_service(role, service, action) if {
	some statement in _trusting(role, action)
	some kind in ["Service", "*"]
	some principal in statement.principals[kind]
	terraform.could_be(principal, service)
}

_trusting(role, action) := [statement | some statement in role.trust.statements; statement.effect != "Deny"; covers(statement, action)]

_subject_conditions(statement) := [condition |
	some condition in statement.conditions
	endswith(lower(condition.key), ":sub")
	regex.match(`String(Equals|Like)$`, condition.test)
]

_admits(condition, subject) if {
	endswith(condition.test, "Like")
	some value in condition.values
	terraform.could_be(replace(value, "?", "*"), subject)
}

_admits(condition, subject) if {
	some value in condition.values
	not contains(value, "*")
	terraform.could_be(value, subject)
}

_allows(statement, action) if {
	statement.effect != "Deny"
	covers(statement, action)
	not _void(statement, action)
}

_void(statement, action) if {
	terraform.stack.resourceless[lower(action)]
	scoped(statement)
}

_denies(statement, action) if {
	statement.effect == "Deny"
	"*" in statement.resources
	count(statement.conditions) == 0
	covers(object.union(statement, {"actions": [pattern | some pattern in statement.actions; terraform.known(pattern)]}), action)
	terraform.known(concat("", statement.notActions))
}

_within_boundary(statements, action) if {
	some statement in statements
	_allows(statement, action)
	every other in statements {
		not _denies(other, action)
	}
}

_matches(pattern, action) if glob.match(lower(pattern), null, lower(action))

_could_match(pattern, action) if _matches(replace(pattern, told.unknown, "*"), action)
