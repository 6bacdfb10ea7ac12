package lib.scopecheck.programs.policy_reporter_test

import data.testing

test_its_file_turns_the_election_on if {
	reporter := {"image": "ghcr.io/kyverno/policy-reporter:3.9.0", "args": ["--config=/app/config.yaml"]}

	count(testing.changes(reporter, {"files": [{"path": "/app/config.yaml", "data": {"leaderElection": {"enabled": true}}}]})) == 2
}
