# METADATA
# description: Works out which IAM role a workload or an add-on runs as, by IRSA or by Pod Identity.
package lib.scopecheck.platform.aws.identities

import data.lib.scopecheck.k8s
import data.lib.scopecheck.platform.aws.iam
import data.lib.scopecheck.platform.aws.terraform
import data.lib.scopecheck.util.text

# METADATA
# description: The annotation that gives a ServiceAccount a role by IRSA.
annotation := "eks.amazonaws.com/role-arn"

# METADATA
# description: A ServiceAccount's name in a token, from its id.
subject(account) := replace(replace(account, "ServiceAccount/", "system:serviceaccount:"), "/", ":")

# METADATA
# description: The ARN in the annotation of an account, given by its id. Undefined without the annotation.
annotated(account) := text.of(k8s.by_id[account].body.metadata.annotations[annotation])

# METADATA
# description: The Pod Identity associations that are, or may be, for an account.
associations(account) := [association |
	[_, namespace, name] := split(account, "/")
	some association in terraform.stack.associations
	terraform.could_be(association.account, name)
	terraform.could_be(text.first([association.namespace, "*"]), namespace)
]

# METADATA
# description: The roles that an ARN may name. A name that is wholly unknown says nothing, and is left out.
named_by(arn) := referred if {
	referred := [role | some role in terraform.stack.roles; role.arn == arn]
	count(referred) > 0
} else := [role |
	some role in terraform.stack.roles
	regex.match(`\w`, replace(role.name, "<unknown>", ""))
	terraform.could_be(role.name, regex.replace(arn, `^.*/`, ""))
]

# METADATA
# description: The roles whose trust policy names an account.
trusting(account) := [role | some role in terraform.stack.roles; subject(account) in iam.trusted_subjects(role)]

# METADATA
# description: |
#   The ids of the roles that an account may run as. "" stands for one that cannot be told, or is defined
#   elsewhere. An association outranks the annotation.
roles_of(account) := {role_of(association) | some association in found} if {
	found := associations(account)
	count(found) > 0
} else := found if {
	found := {role.id | some role in named_by(annotated(account)); _is_its_role(role, account)}
	count(found) > 0
} else := found if {
	not k8s.by_id[account]
	found := {role.id | some role in trusting(account)}
} else := {"" | annotated(account) != ""}

# METADATA
# description: The id of the role that an association gives, or "".
role_of(association) := association.role if {
	terraform.known(concat("", [association.namespace, association.account]))
	association.certain
	not association.chained
} else := ""

# METADATA
# description: The associations of an add-on. It makes some itself, and others name its account.
addon_associations(addon) := [association | some association in terraform.stack.associations; _serves(association, addon)]

# METADATA
# description: The ids of the roles that an add-on may run as.
addon_roles(addon) := {role_of(association) | some association in addon_associations(addon)} | {addon.role | addon.roleARN != ""}

# METADATA
# description: Whether a container is given credentials in some other way, such as keys from a Secret.
# scope: document
has_own_credentials(workload, _) if workload.template.metadata.annotations["iam.amazonaws.com/role"]

has_own_credentials(_, view) if view.hidden_env

has_own_credentials(_, view) if {
	some name, _ in view.env
	regex.match(`^AWS_(ACCESS_KEY_ID|PROFILE|ROLE_ARN|(SHARED_CREDENTIALS|CONFIG)_FILE|CONTAINER_CREDENTIALS_\w+|ENDPOINT_URL\w*)$`, name)
}

has_own_credentials(workload, _) if {
	some container in workload.containers
	some mount in container.volumeMounts
	contains(mount.mountPath, ".aws")
}

# METADATA
# description: Whether pods may get an action from the role of their node, through instance metadata.
node_may(action) if {
	some group in terraform.stack.nodeGroups
	_node_may(group, action)
}

_node_may(group, _) if {
	group.role == ""
	group.hopLimit != 1
}

_node_may(group, action) if iam.decide(terraform.roles[group.role], action).result != "refused"

_is_its_role(role, _) if terraform.known(role.name)

_is_its_role(role, account) if role.arn == annotated(account)

_is_its_role(role, account) if subject(account) in iam.trusted_subjects(role)

_serves(association, addon) if association.id == addon.id

_serves(association, addon) if {
	count({association.cluster, addon.cluster} - {""}) <= 1
	terraform.could_be(association.account, _addon_accounts[addon.name])
}

_addon_accounts := {
	"amazon-cloudwatch-observability": "cloudwatch-agent",
	"aws-ebs-csi-driver": "ebs-csi-controller-sa",
	"aws-efs-csi-driver": "efs-csi-controller-sa",
	"aws-mountpoint-s3-csi-driver": "s3-csi-driver-sa",
	"external-dns": "external-dns",
	"vpc-cni": "aws-node",
}
