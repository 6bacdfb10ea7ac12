package lib.scopecheck.programs.cockroach_self_signer_test

import data.testing

test_only_a_rotation_restarts_pods if {
	testing.changes({"image": "cockroachdb/cockroach-self-signer-cert:1.10", "args": ["generate"]}, {"args": ["rotate", "--ca"]}) == {
		"+ delete,get pods named * in demo",
		"+ get statefulsets.apps named * in demo",
	}
}
