package lib.scopecheck.programs.cilium_agent_test

import data.testing

_needs(command) := testing.needs({"image": "quay.io/cilium/cilium:v1.18.0", "command": command})

test_only_the_agent_matches if {
	"list,watch pods cluster-wide" in _needs(["cilium-agent"])
	_needs(["cilium-dbg", "build-config"]) == set()
}
