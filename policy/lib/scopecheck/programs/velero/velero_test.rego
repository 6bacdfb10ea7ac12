package lib.scopecheck.programs.velero_test

import data.testing

_base := testing.needs({
	"image": "velero/velero:v1.18.1",
	"args": ["server"],
	"env": [{"name": "VELERO_NAMESPACE", "value": "demo"}],
})

test_the_server_watches_volume_work_since_1_13 if {
	needs := testing.needs({
		"image": "velero/velero:v1.12.4",
		"args": ["server"],
		"env": [{"name": "VELERO_NAMESPACE", "value": "demo"}],
	})
	needs - _base == set()
	_base - needs == {
		"list,watch podvolumebackups.velero.io in demo",
		"list,watch podvolumerestores.velero.io in demo",
	}
}

test_the_node_agent_is_no_server if {
	needs := testing.needs({"image": "velero/velero:v1.11.0", "args": ["node-agent", "server"]})
	"list,watch pods cluster-wide" in needs
	count([line | some line in needs; contains(line, "schedules")]) == 0
}
