package lib.scopecheck.programs.event_exporter_test

import data.testing

test_follows_its_file if {
	testing.needs({
		"image": "bitnami/kubernetes-event-exporter:1.7.0",
		"args": ["-conf=/data/config.yaml"],
		"files": [{"path": "/data/config.yaml", "data": {"namespace": "shop"}}],
	}) == {"list,watch events in shop"}
}
