package lib.scopecheck.programs.prometheus

import data.lib.scopecheck.discovery
import data.lib.scopecheck.told

program := {
	"name": "prometheus",
	"images": ["prometheus/prometheus", "prom/prometheus", "bitnami/prometheus", "bitnamilegacy/prometheus"],
	"commands": ["", "prometheus"],
	"complete": true,
	"source": "https://github.com/prometheus/prometheus",
	"read": ["2.19.0", "2.34.0", "2.55.0", "3.14.0"],
	"files": ["cmd/prometheus/main.go", "discovery/kubernetes/kubernetes.go", "CHANGELOG.md"],
}

needs contains discovery.reading(_path)

needs contains row if {
	some job in discovery.jobs(_path)
	some row in discovery.job_needs(job)
}

needs contains row if {
	some alertmanager in told.at(told.config(_path), ["alerting", "alertmanagers"], [])
	some finder in alertmanager.kubernetes_sd_configs
	some row in discovery.watches(finder)
}

_path := told.value(["--config.file"], "/etc/prometheus/prometheus.yml")
