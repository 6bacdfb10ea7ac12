package lib.scopecheck.programs.aws_load_balancer_controller_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["public.ecr.aws/eks/aws-load-balancer-controller", version]), "args": args})

test_one_namespace_without_services if {
	_needs("2.14.0", ["--watch-namespace=shop", "--leader-election-id=leader", "--feature-gates=EnableServiceController=false"]) == {
		"list,patch,watch ingresses.networking.k8s.io in shop",
		"list,watch ingressclasses.networking.k8s.io cluster-wide",
		"list,watch ingressclassparams.elbv2.k8s.aws cluster-wide",
		"create,delete,list,patch,watch targetgroupbindings.elbv2.k8s.aws in shop",
		"list,watch services in shop",
		"list,watch pods in shop",
		"list,watch nodes cluster-wide",
		"list,watch endpointslices.discovery.k8s.io in shop",
		"get,update leases.coordination.k8s.io named leader in demo",
		"create leases.coordination.k8s.io in demo",
		"optional patch ingresses.networking.k8s.io/status in shop",
		"optional patch targetgroupbindings.elbv2.k8s.aws/status in shop",
		"optional patch pods/status in shop",
		"optional create,patch events in shop",
	}
}

test_what_old_versions_needed if {
	_needs("2.4.0", []) - _needs("2.14.0", []) == {
		"list,watch endpoints cluster-wide",
		"list,watch secrets cluster-wide",
		"get,update configmaps named aws-load-balancer-controller-leader in demo",
		"create configmaps in demo",
	}
}

test_a_gateway_gate if {
	_needs("2.13.0", ["--feature-gates=ALBGatewayAPI=true"]) - _needs("2.13.0", []) == {
		"list,watch gatewayclasses.gateway.networking.k8s.io cluster-wide",
		"list,watch gateways.gateway.networking.k8s.io cluster-wide",
		"list,watch httproutes.gateway.networking.k8s.io cluster-wide",
		"list,watch grpcroutes.gateway.networking.k8s.io cluster-wide",
		"list,watch loadbalancerconfigurations.gateway.k8s.aws cluster-wide",
		"list,watch targetgroupconfigurations.gateway.k8s.aws cluster-wide",
	}
}
