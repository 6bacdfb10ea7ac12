# METADATA
# description: The load balancer controller learns its VPC from a flag, or else from instance metadata.
package lib.scopecheck.rules.cloud_identity.vpc

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.platform.aws.programs
import data.lib.scopecheck.told
import data.lib.scopecheck.util.text

findings contains _finding(level, workload.id, text.label(workload.id), reason) if {
	[level, reason] := _metadata_out_of_reach
	some workload in workloads.list
	not workload.pod.hostNetwork
	some program in programs.of(workload)
	program.name == "the load balancer controller"
	told.value(["--aws-vpc-id"], "") == "" with input as program.view
	not told.has(["--aws-vpc-tags"]) with input as program.view
}

# The chart is not at hand, but the values that it would get are.
findings contains _finding("warning", k8s.objects[application.document].id, subject, reason) if {
	[_, reason] := _metadata_out_of_reach
	some name, application in input.context.applications
	given := {key | some key in application.absentKeys["aws-load-balancer-controller"]}
	"clusterName" in given
	given & {"vpcId", "vpcTags", "hostNetwork", "extraArgs"} == set()
	subject := sprintf("The load balancer controller of Application %s", [name])
}

_finding(level, id, subject, reason) := {
	"level": level,
	"object": id,
	"summary": sprintf("%s is not told its VPC, and %s", [subject, reason]),
	"notes": [finding.note("because", "it exits at start-up unless it learns its VPC")],
	"fix": "set the chart's vpcId (--aws-vpc-id) or vpcTags",
	"key": "vpc",
}

_metadata_out_of_reach := [told.pick(certain, "failure", "warning"), reason] if {
	closed := [name | some [name, limit] in _hop_limits; limit == 1]
	count(closed) > 0
	certain := [count(closed), object.get(input, ["context", "terraform", "complete"], false)] == [count(_hop_limits), true]
	reason := sprintf("instance metadata is out of a pod's reach on %s, where the hop limit is 1", [text.series(closed)])
} else := ["warning", "pods on Auto Mode cannot reach instance metadata"] if {
	input.context.terraform.autoMode == true
} else := ["warning", "a node group keeps instance metadata from pods unless its launch template says otherwise"] if {
	input.context.applications
	not input.context.terraform.nodeGroups
}

_hop_limits := array.concat(
	[[group.address, group.hopLimit] | some group in input.context.terraform.nodeGroups],
	[[text.label(class.id), object.get(class.body, ["spec", "metadataOptions", "httpPutResponseHopLimit"], 1)] |
		some class in k8s.of_kind("EC2NodeClass")
	],
)
