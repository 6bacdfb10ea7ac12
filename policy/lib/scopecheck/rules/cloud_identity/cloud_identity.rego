# METADATA
# title: A workload does not get its AWS identity
# description: |
#   The chain from a ServiceAccount to an IAM role is broken: the IRSA annotation is empty or malformed, a trust policy
#   or Pod Identity association misses the account, a program that needs AWS has no identity, the Pod Identity agent is
#   absent, or the load balancer controller cannot learn its VPC. It warns where the fault is latent or a race: a role-ARN
#   variable that defaults to empty, or Pod Identity in use before its agent.
# custom:
#   fix: Make the namespace, the account's name and the role agree, and install the agent before what uses it.
#   hosts: [driver, conftest]
#   only_with: [context.terraform, context.applications, annotation.eks.amazonaws.com/role-arn, kind.EC2NodeClass]
package lib.scopecheck.rules.cloud_identity

import data.lib.scopecheck.rules.cloud_identity.accounts
import data.lib.scopecheck.rules.cloud_identity.agent
import data.lib.scopecheck.rules.cloud_identity.vpc
import data.lib.scopecheck.rules.cloud_identity.wiring

group := "cloud"

findings := union({accounts.findings, agent.findings, vpc.findings, wiring.findings})
