# METADATA
# description: Pod Identity gives no credentials without its agent, nor to a pod that starts before it.
package lib.scopecheck.rules.cloud_identity.agent

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.platform.aws.identities
import data.lib.scopecheck.platform.aws.terraform
import data.lib.scopecheck.util.text

_name := "eks-pod-identity-agent"

findings contains {
	"level": "failure",
	"object": stranded[0].address,
	"summary": sprintf("%s uses Pod Identity, but %s does not have the add-on %s", [stranded[0].address, cluster.address, _name]),
	"notes": [finding.note("affects", text.series({association.account | some association in stranded}))],
	"fix": sprintf("add an aws_eks_addon named %s", [_name]),
	"key": "agent",
	"at": terraform.place(stranded[0]),
} if {
	some cluster in terraform.stack.clusters
	cluster.autoMode == false
	not cluster.extended
	count(_agents(cluster.id)) == 0
	not terraform.stack.agentBeside
	stranded := [association | some association in _in_use; association.cluster == cluster.id; association.certain]
	count(stranded) > 0
}

findings contains {
	"level": "warning",
	"object": addon.address,
	"summary": sprintf("%s authenticates through Pod Identity, but can be created before the agent %s", [addon.address, agents[0].address]),
	"fix": sprintf("add %s to its depends_on", [agents[0].block]),
	"key": "order",
	"at": terraform.place(addon),
} if {
	some addon in terraform.subject.addonResources
	is_array(addon.after)
	count(identities.addon_associations(addon)) > 0
	agents := _agents(addon.cluster)
	count(agents) > 0
	every agent in agents {
		_can_follow(addon, agent)
	}
}

findings contains {
	"level": "warning",
	"object": script.address,
	"summary": sprintf("%s waits for %s before it deploys, but not for %s", [script.address, text.series(awaited), _name]),
	"notes": [finding.note("because", "a pod that starts before the agent gets no credentials from its Pod Identity association")],
	"fix": sprintf("wait for the add-on %s too", [_name]),
	"key": "wait",
	"at": {"file": script.file, "line": script.awaits[0].line},
} if {
	count(terraform.subject.associations) > 0
	count(_agents("")) > 0
	some script in terraform.subject.scripts
	script.deploys
	awaited := {addon.name | some addon in script.awaits}
	every name in awaited {
		not terraform.could_be(name, _name)
	}
	not _created_after_agent(awaited)
}

# The agent's add-ons for a cluster; "" stands for any.
_agents(cluster) := [addon |
	some addon in terraform.stack.addonResources
	terraform.could_be(addon.name, _name)
	count({addon.cluster, cluster} - {""}) <= 1
]

# A release answers for the associations that its workloads use, and the Terraform for all others.
_in_use := [association | some association in terraform.subject.associations; not _used_beside(association)] if {
	terraform.subject
} else := [association | some account in workloads.accounts; some association in identities.associations(account)]

_used_beside(association) if concat("/", [association.namespace, association.account]) in terraform.subject.accountsBeside

# Instances of one block cannot be ordered, and a cycle cannot be asked for.
_can_follow(addon, agent) if {
	agent.name == _name
	agent.block != addon.block
	not agent.block in addon.after
	not addon.block in agent.after
}

_created_after_agent(names) if {
	some addon in terraform.subject.addonResources
	addon.name in names
	some agent in _agents(addon.cluster)
	agent.block in addon.after
}
