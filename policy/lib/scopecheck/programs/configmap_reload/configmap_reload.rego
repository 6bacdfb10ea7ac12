package lib.scopecheck.programs.configmap_reload

program := {
	"name": "configmap-reload",
	"images": ["jimmidyson/configmap-reload"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/jimmidyson/configmap-reload",
	"read": ["0.15.0"],
	"files": ["."],
}

needs := [{"watch": []}]
