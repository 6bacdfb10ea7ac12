package lib.scopecheck.programs.headlamp_test

import data.testing

test_its_own_token_leaves_its_needs_to_its_users if {
	testing.coverage({"image": "ghcr.io/headlamp-k8s/headlamp:v0.45.0", "args": ["-in-cluster"]}) == "known"
	testing.coverage({"image": "ghcr.io/headlamp-k8s/headlamp:v0.45.0", "args": ["-unsafe-use-service-account-token"]}) == "partial"
}
