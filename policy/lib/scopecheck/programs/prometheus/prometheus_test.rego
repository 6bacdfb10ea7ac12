package lib.scopecheck.programs.prometheus_test

import data.testing

_needs(files) := testing.needs({"image": "quay.io/prometheus/prometheus:v3.5.0", "args": ["--config.file=/etc/config/main.yml"], "files": files})

_job(role) := {"scrape_configs": [{"kubernetes_sd_configs": [{"role": role}]}]}

test_reads_the_files_that_its_configuration_includes_and_no_others if {
	_needs([
		{"path": "/etc/config/main.yml", "data": object.union(_job("pod"), {"scrape_config_files": ["jobs/*.yml"]})},
		{"path": "/etc/config/jobs/nodes.yml", "data": _job("node")},
		{"path": "/etc/config/spare.yml", "data": _job("ingress")},
	]) == {"list,watch pods cluster-wide", "list,watch nodes cluster-wide"}
}

test_discovers_alertmanagers if {
	alertmanager := {"kubernetes_sd_configs": [{"role": "pod", "namespaces": {"own_namespace": true}}]}
	_needs([{"path": "/etc/config/main.yml", "data": {"alerting": {"alertmanagers": [alertmanager]}}}]) == {"list,watch pods in demo"}
}

test_static_targets_need_nothing if {
	_needs([{"path": "/etc/config/main.yml", "data": {"scrape_configs": [{"static_configs": [{"targets": ["web:80"]}]}]}}]) == set()
}

test_an_absent_configuration_is_not_a_pass if {
	_needs([]) == {"unchecked: its configuration /etc/config/main.yml is not in the input"}
}
