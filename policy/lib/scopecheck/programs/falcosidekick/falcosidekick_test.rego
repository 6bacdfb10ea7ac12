package lib.scopecheck.programs.falcosidekick_test

import data.testing

test_only_policy_reports_ask_the_api_server if {
	testing.needs({"image": "falcosecurity/falcosidekick:2.34.1"}) == set()
	count(testing.needs({"image": "falcosecurity/falcosidekick:2.34.1", "env": testing.env({"POLICYREPORT_ENABLED": "true"})})) == 3
}
