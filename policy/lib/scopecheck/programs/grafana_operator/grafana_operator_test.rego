package lib.scopecheck.programs.grafana_operator_test

import data.testing

_grafanas(variables) := {line |
	some line in testing.needs({"image": "ghcr.io/grafana/grafana-operator:v5.24.0", "env": testing.env(variables)})
	regex.match(`watch grafanas\.|namespaces`, line)
}

test_a_selector_leaves_the_namespaces_open if {
	_grafanas({"WATCH_NAMESPACE_SELECTOR": "team: a"}) == {
		"list namespaces cluster-wide",
		"list,watch grafanas.grafana.integreatly.org in any namespace",
	}
}

test_a_namespace_wins_over_the_selector if {
	_grafanas({"WATCH_NAMESPACE_SELECTOR": "team: a", "WATCH_NAMESPACE": "shop"}) == {"list,watch grafanas.grafana.integreatly.org in shop"}
}
