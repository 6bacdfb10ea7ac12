# METADATA
# description: |
#   What the driver read from Terraform; cmd/internal/source/terraform defines the facts. Each resource
#   has id, address, file, line and certain. In any text, "<unknown>" stands for what only an apply can tell.
package lib.scopecheck.platform.aws.terraform

import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

# METADATA
# description: The facts. Undefined without Terraform.
stack := input.context.terraform

# METADATA
# description: The facts when the Terraform itself is under test, rather than workloads beside it.
subject := stack if stack.subject == true

# METADATA
# description: The roles, by id.
roles := object.union_n([{role.id: role} | some role in stack.roles])

# METADATA
# description: Whether all of a text is known.
known(value) if not contains(value, told.unknown)

# METADATA
# description: Whether a text with unknown parts can turn out to be the other.
could_be(value, other) if text.matches(replace(value, told.unknown, "*"), other)

# METADATA
# description: The file and line of a resource or a statement, for a finding.
place(fact) := {"file": fact.file, "line": fact.line}

# METADATA
# description: A resource in words, with its place.
cite(resource) := sprintf("%s (%s:%d)", [resource.address, resource.file, resource.line])

# METADATA
# description: A statement of a policy in words.
statement_label(policy, statement) := sprintf("%s: statement %s", [policy.address, statement.sid]) if {
	statement.sid != ""
	known(statement.sid)
} else := sprintf("%s: a statement", [policy.address])
