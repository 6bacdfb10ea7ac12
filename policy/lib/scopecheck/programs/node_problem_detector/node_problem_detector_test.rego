package lib.scopecheck.programs.node_problem_detector_test

import data.testing

_needs(args) := testing.needs({"image": "registry.k8s.io/node-problem-detector/node-problem-detector:v0.8.21", "args": args})

test_defaults if _needs([]) == {"patch nodes/status cluster-wide", "optional get nodes cluster-wide", "optional create,patch events in default"}

test_events_alone if {
	_needs(["--k8s-exporter-update-node-conditions=false", "--event-namespace=ops"]) == {"optional get nodes cluster-wide", "optional create,patch events in ops"}
}

test_exporter_off if _needs(["--enable-k8s-exporter=false"]) == set()
