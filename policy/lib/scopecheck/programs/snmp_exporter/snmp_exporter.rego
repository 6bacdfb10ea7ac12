package lib.scopecheck.programs.snmp_exporter

program := {
	"name": "snmp-exporter",
	"images": ["prometheus/snmp-exporter", "prom/snmp-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/prometheus/snmp_exporter",
	"read": ["0.30.1"],
	"files": ["."],
}

needs := [{"watch": []}]
