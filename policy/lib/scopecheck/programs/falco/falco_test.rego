package lib.scopecheck.programs.falco_test

import data.testing

test_only_old_releases_ask_the_api_server if {
	"list,watch pods cluster-wide" in testing.needs({"image": "falcosecurity/falco:0.36.2", "args": ["/usr/bin/falco", "-k", "https://api"]})
	testing.needs({"image": "falcosecurity/falco:0.36.2"}) == set()
}
