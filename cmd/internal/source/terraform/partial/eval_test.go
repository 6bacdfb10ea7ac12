package partial_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"scopecheck/cmd/internal/source/terraform/partial"
)

func parse(t *testing.T, source string) hcl.Expression {
	t.Helper()
	expr, problems := hclsyntax.ParseExpression([]byte(source), "test.tf", hcl.InitialPos)
	if problems.HasErrors() {
		t.Fatalf("%s: %v", source, problems)
	}
	return expr
}

func scope(evaluator *partial.Evaluator, names map[string]cty.Value) partial.Scope {
	return evaluator.Scope(func(name string) (cty.Value, error) {
		if value, ok := names[name]; ok {
			return value, nil
		}
		return cty.NilVal, errors.New("no such name")
	})
}

func show(value cty.Value) string {
	text, _ := json.Marshal(partial.Plain(value))
	return partial.Replace(string(text), "?")
}

func TestKeepsWhatUnknownsLeaveCertain(t *testing.T) {
	// u is wholly unknown; arn is some text that is not empty.
	for source, want := range map[string]string{
		`"a-${u}-b"`: `"a-?-b"`,
		`jsondecode(jsonencode({a = [arn, 1]})).a`: `["?",1]`,
		`{"${u}:sub" = "x"}`:                       `{"?:sub":"x"}`,
		`format("%s/*", arn)`:                      `"?/*"`,
		`format("%.3s/*", arn)`:                    `"?"`,
		`concat(["a"], [u])`:                       `["a","?"]`,
		`concat(["a"], u)`:                         `"?"`,
		`flatten([["a"], arn])`:                    `["a","?"]`,
		`flatten([["a"], u])`:                      `"?"`,
		`merge({a = u}, {b = 1})`:                  `{"a":"?","b":1}`,
		`compact(["", arn])`:                       `["?"]`,
		`compact(["", u])`:                         `"?"`,
		`coalesce("", "x-${u}", "y")`:              `"x-?"`,
		`coalesce(null, "a", u)`:                   `"a"`,
		`length([u, u])`:                           `2`,
		`length("a${u}")`:                          `"?"`,
		`length(toset([u, arn]))`:                  `"?"`,
		`upper("a${u}")`:                           `"?"`,
		`arn == ""`:                                `false`,
		`arn != null`:                              `true`,
		`u == null`:                                `"?"`,
		`"a${u}" == "ab"`:                          `"?"`,
		`u && false`:                               `false`,
		`u || true`:                                `true`,
		`true && u`:                                `"?"`,
		`false && missing`:                         `false`,
		`u ? "a" : "a"`:                            `"a"`,
		`u ? "a" : "b"`:                            `"?"`,
		`[for x in ["a", "b"] : "${x}${u}"]`:       `["a?","b?"]`,
		`[for x in ["a"] : x if u]`:                `"?"`,
		`{for x in [1, 2] : "k" => x...}`:          `{"k":[1,2]}`,
		`[{a = u}, {a = 2}][*].a`:                  `["?",2]`,
		`try([][0], "fallback")`:                   `"fallback"`,
		`try(u.name, "fallback")`:                  `"?"`,
		`try({"${u}" = 1}["a"], "fallback")`:       `"?"`,
		`can(regex("^a", u))`:                      `"?"`,
		`can(regex("^a", ""))`:                     `false`,
		`"%{for x in ["a", u]}${x},%{endfor}"`:     `"a,?,"`,
		`templatestring("$${a}!", {a = arn})`:      `"?!"`,
		`sensitive("hunter2")`:                     `"?"`,
		`timestamp()`:                              `"?"`,
		`lookup({a = u}, "b", "none")`:             `"none"`,
		`max([1, 3]...)`:                           `3`,
		`1 / 0 > 1 ? length(null) : 0`:             `"?"`,
	} {
		var evaluator partial.Evaluator
		names := map[string]cty.Value{"u": evaluator.Unknown(), "arn": evaluator.Attribute(partial.Origin{Address: "a.b", Attribute: "arn"})}
		if got := show(scope(&evaluator, names).Value(parse(t, source))); got != want {
			t.Errorf("%s = %s, want %s", source, got, want)
		}
	}
}

func TestASymbolKeepsItsOrigin(t *testing.T) {
	var evaluator partial.Evaluator
	want := partial.Origin{Address: "aws_iam_role.a", Attribute: "arn"}
	names := map[string]cty.Value{"arn": evaluator.Attribute(want)}
	value := scope(&evaluator, names).Value(parse(t, `try(one([for x in {k = arn} : "${x}"]), null)`))
	if got, _ := evaluator.Origin(value.AsString()); got != want {
		t.Errorf("origin = %v, want %v", got, want)
	}
}

func TestRunawayExpressionsEnd(t *testing.T) {
	doubling := func(step string) string {
		source := `"x"`
		for range 60 {
			source = strings.ReplaceAll("[for v in [SOURCE] : "+step+"][0]", "SOURCE", source)
		}
		return source
	}
	for name, source := range map[string]string{
		"text": doubling(`"${v}${v}"`), "join": doubling(`join("", [v, v])`), "nesting": "jsonencode(" + doubling(`[v, v]`) + ")",
	} {
		var evaluator partial.Evaluator
		scope(&evaluator, nil).Value(parse(t, source))
		if !evaluator.Exhausted() {
			t.Errorf("%s: no limit was reached", name)
		}
	}
}
