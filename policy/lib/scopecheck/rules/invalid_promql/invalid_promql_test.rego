package lib.scopecheck.rules.invalid_promql_test

import data.testing

test_fails if {
	_findings([]) == {"failure: PrometheusRule demo/slo: Prometheus refuses the expr of record up:sum"}
}

test_warns_beside_victoria_metrics if {
	agent := {"contents": {"apiVersion": "operator.victoriametrics.com/v1beta1", "kind": "VMAlert", "metadata": {"name": "a"}}}

	_findings([agent]) == {"warning: PrometheusRule demo/slo: Prometheus refuses the expr of record up:sum"}
}

_findings(others) := testing.findings("invalid-promql", {
	"documents": array.concat([_refused], others),
	"settings": {"namespace": "demo"},
})

_refused := {
	"contents": {
		"apiVersion": "monitoring.coreos.com/v1",
		"kind": "PrometheusRule",
		"metadata": {"name": "slo"},
		"spec": {"groups": [{"name": "slo", "rules": [{"record": "up:sum", "expr": "sum(up"}]}]},
	},
	"facts": {"ruleProblems": [{"path": ["spec", "groups", 0, "rules", 0, "expr"], "text": "unclosed left parenthesis"}]},
}
