package lib.scopecheck.programs.promtail

import data.lib.scopecheck.discovery
import data.lib.scopecheck.told

program := {
	"name": "promtail",
	"images": ["grafana/promtail", "bitnami/promtail", "bitnamilegacy/promtail"],
	"commands": ["", "promtail"],
	"complete": true,
	"source": "https://github.com/grafana/loki",
	"read": ["1.3.0", "2.0.0", "3.5.0"],
	"files": ["clients/cmd/promtail/main.go", "clients/pkg/promtail/scrapeconfig/scrapeconfig.go"],
}

needs contains discovery.reading(_path)

# It reads its targets' logs from the node's disk, so only discovery asks the API server.
needs contains row if {
	some job in discovery.jobs(_path)
	some finder in job.kubernetes_sd_configs
	some row in discovery.watches(finder)
}

_path := told.value(["--config.file"], "/etc/promtail/config.yml")
