package lib.scopecheck.wiring.names_test

import data.lib.scopecheck.wiring.names

test_near_names if {
	near := {name |
		some name in ["rel-web-agent", "rel-web-agnet", "acme-web-agent", "agent", "rel-web", "rel-db-agent", "rel-web-server"]
		names.near(name, "rel-web-agent")
	}
	near == {"rel-web-agnet", "acme-web-agent", "agent"}
}
