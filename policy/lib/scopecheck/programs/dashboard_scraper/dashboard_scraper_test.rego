package lib.scopecheck.programs.dashboard_scraper_test

import data.testing

test_a_namespace_leaves_out_the_nodes if {
	testing.needs({"image": "kubernetesui/dashboard-metrics-scraper:1.2.2", "args": ["--namespaces=shop"]}) == {"list pods.metrics.k8s.io in shop"}
}
