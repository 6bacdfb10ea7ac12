package lib.scopecheck.programs.promtail_test

import data.testing

test_discovers_pods if {
	testing.needs({
		"image": "grafana/promtail:3.5.1",
		"args": ["-config.file=/etc/promtail/promtail.yaml"],
		"files": [{"path": "/etc/promtail/promtail.yaml", "data": {"scrape_configs": [{"kubernetes_sd_configs": [{"role": "pod"}]}]}}],
	}) == {"list,watch pods cluster-wide"}
}

test_an_absent_configuration_is_not_a_pass if {
	testing.needs({"image": "grafana/promtail:3.5.1"}) == {"unchecked: its configuration /etc/promtail/config.yml is not in the input"}
}
