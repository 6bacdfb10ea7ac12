# METADATA
# description: Faults that Terraform shows by itself.
package lib.scopecheck.rules.cloud_identity.wiring

import data.lib.scopecheck.platform.aws.iam
import data.lib.scopecheck.platform.aws.identities
import data.lib.scopecheck.platform.aws.terraform
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

findings contains {
	"level": "warning",
	"object": variable.address,
	"summary": sprintf("%s defaults to an empty role ARN, and nothing checks it before %s uses it", [variable.address, variable.usedBy[0]]),
	"fix": "remove the default, or add a validation that refuses an empty value",
	"key": "variable",
	"at": terraform.place(variable),
} if {
	some variable in terraform.subject.variables
	regex.match(`(?i)role[_-]?arn$`, variable.name)
	not variable.validated
	not variable.tested
}

findings contains {
	"level": "failure",
	"object": association.address,
	"summary": sprintf("%s gives %s to pods, but its trust policy does not allow pods.eks.amazonaws.com to %s", [
		association.address, role.address, text.series(lacking),
	]),
	"fix": "allow the service pods.eks.amazonaws.com to take sts:AssumeRole and sts:TagSession",
	"key": "trust",
	"at": terraform.place(role),
} if {
	some association in terraform.subject.associations
	association.certain
	role := terraform.roles[association.role]
	needed := {"sts:AssumeRole"} | {"sts:TagSession" | association.tagged}
	lacking := {action | some action in needed; not iam.trusts_service(role, "pods.eks.amazonaws.com", action)}
	count(lacking) > 0
}

# In a module that is checked without its caller, the value may be a mere default.
findings contains {
	"level": told.pick(association.cluster != "", "failure", "warning"),
	"object": association.address,
	"summary": sprintf("%s has an empty role_arn", [association.address]),
	"fix": "pass it the ARN of a role",
	"key": "empty",
	"at": terraform.place(association),
} if {
	some association in terraform.subject.associations
	association.certain
	association.roleARN == ""
}

findings contains {
	"level": told.pick(terraform.subject.complete, "failure", "warning"),
	"object": addon.address,
	"summary": sprintf("%s runs the EBS CSI driver, which calls AWS, but has no role", [addon.address]),
	"fix": "add a Pod Identity association for kube-system/ebs-csi-controller-sa, or set service_account_role_arn",
	"key": "none",
	"at": terraform.place(addon),
} if {
	not identities.node_may("ec2:CreateVolume")
	some addon in terraform.subject.addonResources
	[addon.name, addon.certain, addon.configured] == ["aws-ebs-csi-driver", true, false]
	addon.cluster != ""
	count(identities.addon_roles(addon)) == 0
}
