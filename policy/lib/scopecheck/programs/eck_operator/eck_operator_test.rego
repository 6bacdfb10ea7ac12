package lib.scopecheck.programs.eck_operator_test

import data.testing

_operator(config) := {
	"image": "docker.elastic.co/eck/eck-operator:3.5.0",
	"args": ["manager", "--config=/conf/eck.yaml"],
	"files": [{"path": "/conf/eck.yaml", "data": config}],
}

_kibanas(container) := {line | some line in testing.needs(container); startswith(line, "list,watch kibanas")}

test_its_own_namespace_joins_those_that_it_manages if {
	_kibanas(_operator({"namespaces": ["shop"]})) == {
		"list,watch kibanas.kibana.k8s.elastic.co in demo",
		"list,watch kibanas.kibana.k8s.elastic.co in shop",
	}
}

test_a_variable_wins_over_the_file if {
	testing.changes(_operator({"enforce-rbac-on-refs": true}), {"env": testing.env({"ENFORCE_RBAC_ON_REFS": "false"})}) == {"- create subjectaccessreviews.authorization.k8s.io cluster-wide"}
}
