package lib.scopecheck.programs.longhorn_ui

program := {
	"name": "longhorn-ui",
	"images": ["longhornio/longhorn-ui"],
	"complete": true,
	"source": "https://github.com/longhorn/longhorn-ui",
	"read": ["1.12.1"],
	"files": ["nginx.conf.template"],
}

# It serves pages, and passes their requests to longhorn-manager.
needs := [{"watch": []}]
