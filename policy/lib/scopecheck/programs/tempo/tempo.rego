package lib.scopecheck.programs.tempo

program := {
	"name": "tempo",
	"images": ["grafana/tempo"],
	"complete": true,
	"source": "https://github.com/grafana/tempo",
	"read": ["3.0.3"],
	"files": ["."],
}

needs := [{"watch": []}]
