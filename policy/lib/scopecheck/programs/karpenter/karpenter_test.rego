package lib.scopecheck.programs.karpenter_test

import data.testing

_base := testing.needs({"image": "public.ecr.aws/karpenter/controller:1.7.0"})

test_gates_and_no_election if {
	needs := testing.needs({
		"image": "public.ecr.aws/karpenter/controller:1.7.0",
		"env": [{"name": "FEATURE_GATES", "value": "NodeRepair=false,NodeOverlay=true"}, {"name": "DISABLE_LEADER_ELECTION", "value": "true"}],
	})
	needs - _base == {"list,watch nodeoverlays.karpenter.sh cluster-wide", "patch nodeoverlays.karpenter.sh/status cluster-wide"}
	_base - needs == {
		"create leases.coordination.k8s.io in demo",
		"get,update leases.coordination.k8s.io named karpenter-leader-election in demo",
	}
}

test_the_alpha_kinds if {
	testing.needs({"image": "public.ecr.aws/karpenter/controller:v0.31.0"}) - _base == {
		"list,watch awsnodetemplates.karpenter.k8s.aws cluster-wide",
		"list,watch provisioners.karpenter.sh cluster-wide",
	}
}

test_buffers_and_devices if {
	testing.changes({"image": "karpenter/controller:1.14.1"}, {"env": testing.env({"FEATURE_GATES": "CapacityBuffer=true", "IGNORE_DRA_REQUESTS": "false"})}) == {
		"+ list,watch capacitybuffers.autoscaling.x-k8s.io cluster-wide",
		"+ list,watch podtemplates cluster-wide",
		"+ patch capacitybuffers.autoscaling.x-k8s.io/status cluster-wide",
		"+ list,watch resourceclaims.resource.k8s.io cluster-wide",
		"+ list,watch resourceslices.resource.k8s.io cluster-wide",
		"+ optional list,watch deviceclasses.resource.k8s.io cluster-wide",
	}
}
