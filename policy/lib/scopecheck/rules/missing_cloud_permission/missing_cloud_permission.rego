# METADATA
# title: An IAM role lacks an action that its workload needs
# description: |
#   The role that Terraform gives to a workload, an add-on or an ECS task does not allow an action that its
#   program, or an aws command in its script, must take. It fails for a required action. It warns for an optional one,
#   for a role with no policy at all, and where only the account's name tells which program runs. Where a policy of
#   the role could not be read, the action is reported as not checked.
# custom:
#   fix: Allow the actions that the finding lists in one of the role's policies.
#   hosts: [driver]
#   only_with: [context.terraform]
package lib.scopecheck.rules.missing_cloud_permission

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.needs.containers
import data.lib.scopecheck.platform.aws.iam
import data.lib.scopecheck.platform.aws.identities
import data.lib.scopecheck.platform.aws.programs
import data.lib.scopecheck.platform.aws.terraform
import data.lib.scopecheck.util.text

group := "cloud"

findings contains {
	"level": _level(user, role, optional),
	"object": user.object,
	"summary": sprintf("%s cannot call %s as %s", [user.label, text.series(actions), role.address]),
	"notes": [
		finding.note("needs", concat("; ", {gap.why | some gap in lacking})),
		finding.note("refused", concat("; ", {gap.answer.why | some gap in lacking})),
	],
	"fix": sprintf("allow %s in a policy of %s", [text.series(actions), terraform.cite(role)]),
	"key": concat(" ", actions),
	"at": terraform.place(role),
	"extra": {"actions": actions, "role": role.address},
} if {
	some user in _users
	not "" in user.roles
	role := terraform.roles[min(user.roles)]
	refused := _gaps(user, "refused")
	some optional in {gap.optional | some gap in refused}
	lacking := [gap | some gap in refused; gap.optional == optional]
	actions := {gap.action | some gap in lacking}
}

findings contains {
	"level": "skipped",
	"object": user.object,
	"summary": sprintf("%s: not checked whether it can call %s, since %s", [
		user.label, text.series({gap.action | some gap in unknown}), unknown[0].answer.why,
	]),
	"key": "unknown",
	"at": user.at,
} if {
	some user in _users
	not "" in user.roles
	unknown := _gaps(user, "unknown")
	count(unknown) > 0
}

findings contains {
	"level": "skipped",
	"object": user.object,
	"summary": sprintf("%s: its AWS permissions were not checked, since the Terraform does not show its role", [user.label]),
	"key": "role",
	"at": user.at,
} if {
	some user in _users
	"" in user.roles
	count(user.rows) > 0
}

findings contains {
	"level": "skipped",
	"object": user.object,
	"summary": sprintf("%s: what `aws %s` needs is not known", [user.label, text.first([call.command, "<unknown>"])]),
	"key": call.command,
	"at": user.at,
} if {
	some user in _users
	count(user.roles) > 0
	some call in user.calls
	not call.known
}

# Whatever runs as a role: object, label and at, the ids of the roles that it may have, and its rows of needs.
_users contains {
	"object": workload.id, "label": text.label(workload.id), "at": {}, "calls": calls,
	"roles": identities.roles_of(workload.account),
	"rows": array.concat(rows, _command_rows(calls)),
} if {
	terraform.stack
	some workload in workloads.list
	rows := [row |
		some program in programs.of(workload)
		not identities.has_own_credentials(workload, program.view)
		some row in program.rows
	]
	calls := [call | some call in workload.facts.awsCalls; not _given_credentials(workload)]
	count(rows) + count(calls) > 0
}

_users contains {
	"object": script.address, "label": sprintf("%s (%s)", [script.address, script.name]), "at": terraform.place(script),
	"calls": script.calls, "roles": {script.role}, "rows": _command_rows(script.calls),
} if {
	some script in terraform.subject.scripts
	startswith(script.name, "container ")
}

_users contains {
	"object": addon.address, "label": addon.address, "at": terraform.place(addon),
	"roles": identities.addon_roles(addon), "rows": programs.catalogue["the EBS CSI driver"].rows,
} if {
	some addon in terraform.subject.addonResources
	addon.name == "aws-ebs-csi-driver"
	addon.certain
}

# Where no workload at hand runs as it, an account's usual name suggests the program.
_users contains {
	"object": role.address, "label": sprintf("%s, going by the name of its account,", [name]), "at": terraform.place(role),
	"roles": {role.id}, "rows": [row | some row in program.rows; not row.optional], "guessed": true,
} if {
	some role in terraform.subject.roles
	some name, program in programs.catalogue
	program.account in _accounts_of(role)
	count([account | some account in terraform.subject.accountsBeside; split(account, "/")[1] == program.account]) == 0
	not _checked_as_addon(role)
	iam.decide(role, "sts:AssumeRole").result == "refused"
}

_accounts_of(role) := associated | trusted if {
	associated := {association.account | some association in terraform.subject.associations; identities.role_of(association) == role.id}
	trusted := {regex.replace(subject, `^.*:`, "") | some subject in iam.trusted_subjects(role)}
}

_checked_as_addon(role) if {
	some addon in terraform.subject.addonResources
	addon.name == "aws-ebs-csi-driver"
	role.id in identities.addon_roles(addon)
}

_given_credentials(workload) if {
	some container in workload.containers
	identities.has_own_credentials(workload, containers.view(workload, container))
}

_command_rows(calls) := [{"actions": call.actions, "why": sprintf("it runs `aws %s`", [call.command]), "optional": call.tolerated} |
	some call in calls
]

# Of several roles that a user may have, the best answer counts.
_gaps(user, result) := [{"action": action, "why": row.why, "optional": object.get(row, "optional", false), "answer": answer} |
	some row in user.rows
	some action in row.actions
	answers := [iam.decide(terraform.roles[id], action) | some id in user.roles]
	answer := [each | some best in ["allowed", "unknown", "refused"]; some each in answers; each.result == best][0]
	answer.result == result
]

_level(user, role, optional) := "failure" if {
	not optional
	not user.guessed
	count(role.statements) > 0
	role.certain
} else := "warning"
