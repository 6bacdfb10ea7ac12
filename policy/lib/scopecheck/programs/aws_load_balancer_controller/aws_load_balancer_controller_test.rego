package lib.scopecheck.programs.aws_load_balancer_controller_test

import data.testing

_needs(version, args) := testing.needs({"image": concat(":v", ["public.ecr.aws/eks/aws-load-balancer-controller", version]), "args": args})

test_without_services if {
	_needs("2.14.0", ["--watch-namespace=shop"]) - _needs("2.14.0", ["--watch-namespace=shop", "--feature-gates=EnableServiceController=false"]) == {
		"optional patch services/status in shop",
		"patch services in shop",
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

test_a_gateway_gate_brings_only_its_routes if {
	added := _needs("2.13.0", ["--feature-gates=ALBGatewayAPI=true"]) - _needs("2.13.0", [])
	{line | some line in added; regex.match(`^list.*routes`, line)} == {
		"list,watch grpcroutes.gateway.networking.k8s.io cluster-wide",
		"list,watch httproutes.gateway.networking.k8s.io cluster-wide",
	}
}

test_global_accelerators if {
	_needs("3.5.0", ["--feature-gates=GlobalAcceleratorController=true"]) - _needs("3.5.0", []) == {
		"list,watch globalaccelerators.aga.k8s.aws cluster-wide",
		"optional patch globalaccelerators.aga.k8s.aws cluster-wide",
		"optional patch globalaccelerators.aga.k8s.aws/status cluster-wide",
	}
}
