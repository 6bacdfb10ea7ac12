package lib.scopecheck.programs.dashboard_test

import data.testing

test_a_host_spares_the_proxy if {
	testing.changes({"image": "kubernetesui/dashboard:v2.7.0"}, {"args": ["--sidecar-host=http://a"]}) == {"- optional get services/proxy named dashboard-metrics-scraper in kube-system"}
}
