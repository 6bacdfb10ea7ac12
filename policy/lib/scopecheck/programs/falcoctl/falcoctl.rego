package lib.scopecheck.programs.falcoctl

import data.lib.scopecheck.told

program := {
	"name": "falcoctl",
	"images": ["falcosecurity/falcoctl"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/falcosecurity/falcoctl",
	"read": ["0.7.0", "0.13.0"],
	"files": ["cmd"],
}

needs := [{"watch": [], "if": "artifact" in told.words}]
