package facts

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/promql/parser"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/memo"
)

// ruleProblems lists what Prometheus would refuse in a PrometheusRule: the path of the field and the complaint.
func ruleProblems(object manifest.Object) []any {
	if object.Kind() != "PrometheusRule" || object.Group() != "monitoring.coreos.com" {
		return nil
	}
	var problems []any
	check := func(holder any, field string, complain func(string) string, path ...any) {
		if complaint := complain(manifest.Text(holder, field)); complaint != "" {
			problems = append(problems, map[string]any{"path": append(path, field), "text": complaint})
		}
	}
	for i, group := range manifest.List(object.Body, "spec", "groups") {
		check(group, "interval", durationComplaint, "spec", "groups", number(i))
		for j, rule := range manifest.List(group, "rules") {
			check(rule, "expr", expressionComplaintOnce, "spec", "groups", number(i), "rules", number(j))
			check(rule, "for", durationComplaint, "spec", "groups", number(i), "rules", number(j))
			check(rule, "keep_firing_for", durationComplaint, "spec", "groups", number(i), "rules", number(j))
		}
	}
	return problems
}

func number(i int) json.Number { return json.Number(strconv.Itoa(i)) }

func durationComplaint(text string) string {
	if _, err := model.ParseDuration(text); err != nil && text != "" && !strings.Contains(text, "${") {
		return err.Error()
	}
	return ""
}

// promQL accepts what any Prometheus or Thanos may: the input does not say which one reads a rule, or with what flags.
var promQL = sync.OnceValue(func() parser.Parser {
	functions := maps.Clone(parser.Functions)
	for name, like := range map[string]string{
		"holt_winters": "double_exponential_smoothing", "xrate": "rate", "xincrease": "increase", "xdelta": "delta",
	} {
		functions[name] = functions[like]
	}
	return parser.NewParser(parser.Options{
		EnableExperimentalFunctions: true, EnableBinopFillModifiers: true, Functions: functions,
	})
})

// notPromQL finds a pipeline of LogQL, which Loki's agents read from the same kind, or a variable that Flux fills in.
var notPromQL = regexp.MustCompile(`\}\s*(\||!=\s*["` + "`" + `]|!~)|\$\{[A-Za-z_]`)

var expressionComplaintOnce = memo.Of(func(expression string) string {
	_, err := promQL().ParseExpr(expression)
	if err == nil || notPromQL.MatchString(expression) {
		return ""
	}
	if complaints := (parser.ParseErrors{}); errors.As(err, &complaints) && len(complaints) > 0 {
		return complaints[0].Err.Error() + " at " + complaints[0].PositionRange.StartPosInput(expression, 0)
	}
	return err.Error()
})
