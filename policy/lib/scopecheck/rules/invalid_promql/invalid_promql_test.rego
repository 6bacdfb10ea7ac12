package lib.scopecheck.rules.invalid_promql_test

import data.lib.scopecheck.rules.invalid_promql
import data.testing

test_fails if {
	findings := invalid_promql.findings with input as _beside([])
	findings == {{
		"level": "failure",
		"object": "PrometheusRule/demo/slo",
		"summary": "PrometheusRule demo/slo: Prometheus refuses the expr of record up:sum",
		"notes": [{"label": "why", "text": "unclosed left parenthesis"}],
		"fix": "correct that expr",
		"key": `["spec","groups",0,"rules",0,"expr"]`,
		"at": {"document": 0, "path": ["spec", "groups", 0, "rules", 0, "expr"]},
	}}
}

test_warns_beside_victoria_metrics if {
	agent := {"contents": {"apiVersion": "operator.victoriametrics.com/v1beta1", "kind": "VMAlert", "metadata": {"name": "a"}}}

	testing.findings("invalid-promql", _beside([agent])) == {"warning: PrometheusRule demo/slo: Prometheus refuses the expr of record up:sum"}
}

_beside(others) := {"documents": array.concat([_refused], others), "settings": {"namespace": "demo"}}

_refused := {
	"contents": {
		"apiVersion": "monitoring.coreos.com/v1",
		"kind": "PrometheusRule",
		"metadata": {"name": "slo"},
		"spec": {"groups": [{"name": "slo", "rules": [{"record": "up:sum", "expr": "sum(up"}]}]},
	},
	"facts": {"ruleProblems": [{"path": ["spec", "groups", 0, "rules", 0, "expr"], "text": "unclosed left parenthesis"}]},
}
