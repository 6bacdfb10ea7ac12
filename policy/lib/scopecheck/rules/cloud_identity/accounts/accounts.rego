# METADATA
# description: Faults between a rendered ServiceAccount and its role.
package lib.scopecheck.rules.cloud_identity.accounts

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.platform.aws.iam
import data.lib.scopecheck.platform.aws.identities
import data.lib.scopecheck.platform.aws.programs
import data.lib.scopecheck.platform.aws.terraform
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

# The annotation names no role.
findings contains {
	"level": _level(_spoils_identity(account.id, arn)),
	"object": account.id,
	"summary": sprintf("%s has %s, so its pods get no role from it", [
		text.label(account.id),
		told.pick(arn == "", "an empty role-arn annotation", sprintf("the role-arn annotation %q, which is no role's ARN", [arn])),
	]),
	"fix": sprintf("set %s to arn:aws:iam::ACCOUNT:role/NAME, or leave it out", [identities.annotation]),
	"key": "annotation",
	"workloads": _workload_ids(account.id),
	"at": finding.place(account.id, ["metadata", "annotations", identities.annotation]),
} if {
	some account in k8s.objects
	account.kind == "ServiceAccount"
	arn := identities.annotated(account.id)
	not _is_role_arn(arn)

	# A later step fills in a placeholder such as ${ROLE_ARN}, and the driver's own stand-ins prove nothing.
	not regex.match(`\$[{(A-Z]|\{\{|<.*>|scopecheck|probe-`, arn)
}

# The role that the annotation names does not trust the account.
findings contains {
	"level": _level_in_namespace(account.id, terraform.known(named[0].name)),
	"object": account.id,
	"summary": sprintf("%s cannot assume %s, whose trust policy does not admit it", [text.label(account.id), named[0].address]),
	"notes": [finding.note("trusts", text.first([text.series(iam.trusted_subjects(named[0])), "no ServiceAccount"]))],
	"fix": sprintf("allow sts:AssumeRoleWithWebIdentity for the subject %s", [identities.subject(account.id)]),
	"key": "trust",
	"workloads": _workload_ids(account.id),
	"at": terraform.place(named[0]),
} if {
	some account in k8s.objects
	account.kind == "ServiceAccount"
	count(identities.associations(account.id)) == 0
	arn := identities.annotated(account.id)
	_is_role_arn(arn)
	named := identities.named_by(arn)
	count(named) > 0
	every role in named {
		not iam.trusts_account(role, identities.subject(account.id))
	}
}

# An association was meant for the account, and misses it.
findings contains {
	"level": _level_in_namespace(account, association.certain),
	"object": account,
	"summary": sprintf("%s gets no role, since %s is for %s/%s", [
		text.label(account), association.address, association.namespace, association.account,
	]),
	"fix": _alignment(account, association),
	"key": "association",
	"workloads": _workload_ids(account),
	"at": terraform.place(association),
} if {
	some account in _without_identity
	association := _near_misses(account)[0]
}

# Nothing gives a role to a program that needs one.
findings contains {
	"level": _level(_is_whole_cluster),
	"object": workload.id,
	"summary": sprintf("%s runs %s, which calls AWS, but %s has no role", [text.label(workload.id), program.name, text.label(account)]),
	"notes": [finding.note("needs", program.rows[0].why), finding.note("has", _offer(account))],
	"fix": sprintf("add an aws_eks_pod_identity_association for the account, or annotate it with %s", [identities.annotation]),
	"key": "none",
} if {
	some account in _without_identity
	k8s.by_id[account]
	count(_near_misses(account)) == 0
	some workload in workloads.running_as(account)
	some program in _callers(workload)
	not identities.node_may(program.rows[0].actions[0])
}

_level(certain) := told.pick(certain, "failure", "warning")

_level_in_namespace(account, _) := "warning" if _namespace_assumed(account)

_level_in_namespace(account, certain) := _level(certain) if not _namespace_assumed(account)

# Without --namespace, a chart lands in "default", where nobody means to install it.
_namespace_assumed(account) if {
	startswith(account, "ServiceAccount/default/")
	some workload in workloads.running_as(account)
	not workload.object.document.application
	true in {contains(workload.object.document.path, "templates/"), text.at(workload.object.body, ["metadata", "namespace"]) == ""}
}

_alignment(account, association) := sprintf("check it with --namespace %s, if that is where it runs", [association.namespace]) if {
	_namespace_assumed(account)
	association.namespace != "default"
} else := sprintf("point the association at %s, or move or rename the account", [trim_prefix(account, "ServiceAccount/")])

_is_role_arn(arn) if regex.match(`^arn:aws[a-z-]*:iam::\d{12}:role/(\S*/)?[\w+=,.@-]+$`, arn)

default _spoils_identity(_, _) := false

_spoils_identity(account, arn) if {
	count(identities.associations(account)) == 0
	true in {startswith(arn, "arn:"), _calls_aws(account)}
}

_workload_ids(account) := [workload.id | some workload in workloads.running_as(account)]

_callers(workload) := [program | some program in programs.of(workload); not identities.has_own_credentials(workload, program.view)]

_calls_aws(account) := count([program | some workload in workloads.running_as(account); some program in _callers(workload)]) > 0

_without_identity := [account |
	terraform.stack
	some account in workloads.accounts
	not identities.annotated(account)
	count(identities.roles_of(account)) == 0
]

default _is_whole_cluster := false

_is_whole_cluster if {
	terraform.stack.complete
	count(terraform.stack.clusters) > 0
}

_offer(account) := sprintf("%s trusts the account, but the account does not name that role", [terraform.cite(role)]) if {
	role := identities.trusting(account)[0]
} else := "no association and no annotation"

# Accounts that an operator makes at run time are not rendered either, so the names must be close.
_near_misses(account) := [association |
	[_, namespace, name] := split(account, "/")
	some association in _unused_associations
	_resembles(association, namespace, name, _calls_aws(account))
]

_unused_associations := [association |
	some association in terraform.stack.associations
	association.namespace != ""
	terraform.known(concat("", [association.namespace, association.account]))
	id := k8s.id("ServiceAccount", association.namespace, association.account)
	not k8s.by_id[id]
	not id in workloads.accounts
]

_resembles(association, _, name, _) if {
	association.account == name
	not name in {"default", "operator", "controller", "controller-manager", "manager", "agent"}
}

_resembles(association, namespace, name, _) if {
	association.namespace == namespace
	text.typo(association.account, name)
}

_resembles(association, namespace, name, true) if {
	association.namespace == namespace
	true in {contains(name, association.account), contains(association.account, name)}
}
