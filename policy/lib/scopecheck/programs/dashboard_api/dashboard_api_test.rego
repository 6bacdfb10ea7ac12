package lib.scopecheck.programs.dashboard_api_test

import data.testing

test_without_metrics_it_asks_nothing if {
	testing.changes({"image": "kubernetesui/dashboard-api:1.13.0"}, {"args": ["--metrics-provider=none"]}) == {"- optional get services/proxy named kubernetes-dashboard-metrics-scraper in kubernetes-dashboard"}
}
