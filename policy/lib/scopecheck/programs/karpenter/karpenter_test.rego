package lib.scopecheck.programs.karpenter_test

import data.testing

_base := testing.needs({"image": "public.ecr.aws/karpenter/controller:1.7.0"})

test_defaults if {
	_base == {
		"create leases.coordination.k8s.io in demo",
		"create pods/eviction cluster-wide",
		"create,delete,patch nodeclaims.karpenter.sh cluster-wide",
		"delete,patch nodes cluster-wide",
		"get,update leases.coordination.k8s.io named karpenter-leader-election in demo",
		"list,watch daemonsets.apps cluster-wide",
		"list,watch ec2nodeclasses.karpenter.k8s.aws cluster-wide",
		"list,watch nodeclaims.karpenter.sh cluster-wide",
		"list,watch nodepools.karpenter.sh cluster-wide",
		"list,watch nodes cluster-wide",
		"list,watch poddisruptionbudgets.policy cluster-wide",
		"list,watch pods cluster-wide",
		"list,watch volumeattachments.storage.k8s.io cluster-wide",
		"optional create,patch events cluster-wide",
		"optional delete pods cluster-wide",
		"optional get services named kube-dns in kube-system",
		"optional list,watch persistentvolumeclaims cluster-wide",
		"optional list,watch persistentvolumes cluster-wide",
		"optional list,watch storageclasses.storage.k8s.io cluster-wide",
		"patch ec2nodeclasses.karpenter.k8s.aws/status cluster-wide",
		"patch nodeclaims.karpenter.sh/status cluster-wide",
		"patch nodepools.karpenter.sh/status cluster-wide",
	}
}

test_gates_and_no_election if {
	needs := testing.needs({
		"image": "public.ecr.aws/karpenter/controller:1.7.0",
		"env": [{"name": "FEATURE_GATES", "value": "NodeRepair=false,NodeOverlay=true"}, {"name": "DISABLE_LEADER_ELECTION", "value": "true"}],
	})
	needs - _base == {"list,watch nodeoverlays.karpenter.sh cluster-wide"}
	_base - needs == {
		"create leases.coordination.k8s.io in demo",
		"get,update leases.coordination.k8s.io named karpenter-leader-election in demo",
	}
}

test_the_alpha_kinds if {
	needs := testing.needs({"image": "public.ecr.aws/karpenter/controller:v0.31.0"})
	needs - _base == {
		"list,watch awsnodetemplates.karpenter.k8s.aws cluster-wide",
		"list,watch provisioners.karpenter.sh cluster-wide",
	}
	_base - needs == {
		"create,delete,patch nodeclaims.karpenter.sh cluster-wide",
		"list,watch ec2nodeclasses.karpenter.k8s.aws cluster-wide",
		"list,watch nodeclaims.karpenter.sh cluster-wide",
		"list,watch nodepools.karpenter.sh cluster-wide",
		"list,watch volumeattachments.storage.k8s.io cluster-wide",
		"optional delete pods cluster-wide",
		"patch ec2nodeclasses.karpenter.k8s.aws/status cluster-wide",
		"patch nodeclaims.karpenter.sh/status cluster-wide",
		"patch nodepools.karpenter.sh/status cluster-wide",
	}
}
