package lib.scopecheck.programs.frr_test

import data.testing

_needs(command) := testing.needs({"image": "quay.io/frrouting/frr:10.4.3", "command": command})

test_only_the_helpers_ask if {
	_needs(["/sbin/tini", "--", "/usr/lib/frr/docker-start"]) == set()
	"get pods named * in demo" in _needs(["/etc/frr_status/frr-status"])
}
