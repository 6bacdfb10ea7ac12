package lib.scopecheck.programs.falco_talon_test

import data.testing

_with(rules) := testing.needs({"image": "falcosecurity/falco-talon:0.3.0", "files": [
	{"path": "/etc/falco-talon/config.yaml", "text": "", "data": {"deduplication": {"leader_election": false}}},
	{"path": "/etc/falco-talon/rules.yaml", "text": rules},
]})

test_follows_the_actions_of_its_rules if {
	_with("- action: Stop\n  actionner: kubernetes:terminate\n") == {"optional delete,get pods cluster-wide"}
	_with("- actionner: kubernetes:drain\n") == {"unchecked: what kubernetes:drain asks is not in the catalogue"}
}
