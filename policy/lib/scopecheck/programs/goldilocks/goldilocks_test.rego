package lib.scopecheck.programs.goldilocks_test

import data.testing

test_the_dashboard_only_lists if {
	testing.needs({"image": "us-docker.pkg.dev/fairwinds-ops/oss/goldilocks:v4.15.0", "args": ["dashboard"]}) == {
		"list namespaces cluster-wide",
		"list verticalpodautoscalers.autoscaling.k8s.io in any namespace",
	}
}
