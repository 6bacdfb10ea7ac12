package lib.scopecheck.programs.couchdb_exporter

program := {
	"name": "couchdb-exporter",
	"images": ["gesellix/couchdb-prometheus-exporter"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/gesellix/couchdb-prometheus-exporter",
	"read": ["30.17.0"],
	"files": ["."],
}

needs := [{"watch": []}]
