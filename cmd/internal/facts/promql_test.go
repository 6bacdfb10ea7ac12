package facts_test

import (
	"strings"
	"testing"

	"scopecheck/cmd/internal/model/manifest"
)

func TestRuleProblems(t *testing.T) {
	for rule, want := range map[string]string{
		`expr: 'sum by (job) (rate(errors[5m])) > 0', for: 1h30m`: "",
		`expr: 1`:                                   "",
		`expr: 'holt_winters(up[1h], 0.5, 0.5)'`:    "",
		`expr: 'sort_by_label(up, "job")'`:          "",
		`expr: 'rate({app="a"} |= "error" [5m])'`:   "",
		`expr: 'up > ${LIMIT}', for: '${PATIENCE}'`: "",
		`expr: 'sum(up'`:                            `"expr"] unclosed left parenthesis at 1:7`,
		`expr: 'rate(up)'`:                          `"expr"] expected type range vector in call to function "rate", got instant vector at 1:6`,
		`expr: 'up{a="b"} > '`:                      `"expr"] unexpected end of input at 1:13`,
		`alert: NoExpression`:                       `"expr"] no expression found in input at unknown position`,
		`expr: up, for: 5 minutes`:                  `"for"] unknown unit " minutes" in duration "5 minutes"`,
	} {
		gathered := gather(t, `{apiVersion: monitoring.coreos.com/v1, kind: PrometheusRule, metadata: {name: a}, spec: {groups: [{rules: [{`+rule+`}]}]}}`)
		got := ""
		for _, problem := range manifest.List(gathered, "ruleProblems") {
			got += strings.TrimPrefix(compact(t, manifest.Field(problem, "path")), `["spec","groups",0,"rules",0,`) + " " + manifest.Text(problem, "text")
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", rule, got, want)
		}
	}
}
