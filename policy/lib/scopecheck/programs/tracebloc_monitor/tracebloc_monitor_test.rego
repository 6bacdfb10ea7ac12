package lib.scopecheck.programs.tracebloc_monitor_test

import data.testing

test_both_calls_are_required_whatever_the_tag if {
	testing.needs({"image": "docker.io/tracebloc/resource-monitor:prod"}) == {"list pods cluster-wide", "get pods in demo"}
}
