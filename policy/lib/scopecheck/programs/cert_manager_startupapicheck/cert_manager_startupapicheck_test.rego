package lib.scopecheck.programs.cert_manager_startupapicheck_test

import data.testing

test_tries_a_request if {
	testing.needs({"image": "quay.io/jetstack/cert-manager-startupapicheck:v1.17.0", "args": ["check", "api"]}) == {"create certificaterequests.cert-manager.io in demo"}
}

test_older_versions_try_a_certificate if {
	testing.needs({"image": "quay.io/jetstack/cert-manager-ctl:v1.12.0", "args": ["check", "api"]}) == {"create certificates.cert-manager.io in demo"}
}

test_other_commands_are_unknown if {
	testing.needs({"image": "quay.io/jetstack/cert-manager-ctl:v1.12.0", "args": ["version"]}) == set()
}
