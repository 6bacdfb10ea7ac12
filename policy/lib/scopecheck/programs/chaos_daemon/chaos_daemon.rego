package lib.scopecheck.programs.chaos_daemon

program := {
	"name": "chaos-daemon",
	"images": ["chaos-mesh/chaos-daemon", "pingcap/chaos-daemon"],
	"complete": true,
	"source": "https://github.com/chaos-mesh/chaos-mesh",
	"read": ["2.8.3"],
	"files": ["cmd/chaos-daemon", "pkg/chaosdaemon"],
}

needs := [{"watch": []}]
