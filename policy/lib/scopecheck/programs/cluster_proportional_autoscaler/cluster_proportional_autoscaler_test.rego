package lib.scopecheck.programs.cluster_proportional_autoscaler_test

import data.testing

test_scales_each_target if {
	testing.needs({
		"image": "registry.k8s.io/cpa/cluster-proportional-autoscaler:v1.10.3",
		"args": ["--namespace=dns", "--configmap=sizes", "--target=Deployment/a,statefulset/b"],
	}) == {
		"list,watch nodes cluster-wide",
		"get configmaps named sizes in dns",
		"get,update deployments.apps/scale named a in dns",
		"get,update statefulsets.apps/scale named b in dns",
	}
}
