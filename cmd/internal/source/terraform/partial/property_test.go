package partial_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"scopecheck/cmd/internal/source/terraform/partial"
)

// grammar gives the forms of each type of expression; the first leaves of them have no parts.
// S is a string, N a number, B a truth value, L a list and M a map.
var grammar = map[string]struct {
	leaves int
	forms  []string
}{
	"S": {6, []string{
		`""`, `"a"`, `"b,c"`, `s`, `t`, `arn`, `"${S}-${S}"`, `"${S}${S}"`, `(B ? S : S)`, `join(",", L)`, `upper(S)`,
		`format("%s/%s", S, S)`, `trimspace(S)`, `element(concat(L, ["z"]), N)`, `merge({k = "v"}, M).k`,
		`"%{if B}y%{else}${S}%{endif}"`, `"%{for x in L}${x};%{endfor}"`, `jsondecode(jsonencode({v = S})).v`,
	}},
	"N": {3, []string{`0`, `1`, `n`, `(N + N)`, `length(L)`, `(B ? N : N)`, `length(keys(M))`}},
	"B": {3, []string{`true`, `false`, `b`, `(S == S)`, `(S != "")`, `(N < N)`, `(B && B)`, `(B || B)`, `!B`, `contains(L, S)`}},
	"L": {2, []string{
		`["a", ""]`, `l`, `[S, S]`, `concat(L, L)`, `compact(L)`, `flatten([L, [S], S])`, `split(",", S)`, `reverse(L)`,
		`[for x in L : "${x}!" if B]`, `[for k, v in M : "${k}=${v}"]`, `values(M)`, `[{v = S}][*].v`,
	}},
	"M": {2, []string{`{k = "a"}`, `m`, `{k = S, j = S}`, `merge(M, M)`, `{for k, v in M : "${k}x" => v}`}},
}

var part = regexp.MustCompile(`\b[SNBLM]\b`)

func generate(random *rand.Rand, kind string, depth int) string {
	forms := grammar[kind].forms
	if depth == 0 {
		forms = forms[:grammar[kind].leaves]
	}
	return part.ReplaceAllStringFunc(forms[random.IntN(len(forms))], func(inner string) string { return generate(random, inner, depth-1) })
}

func world(random *rand.Rand) map[string]cty.Value {
	word := func() cty.Value { return cty.StringVal([]string{"", "a", "b,c", " a "}[random.IntN(4)]) }
	return map[string]cty.Value{
		"s": word(), "t": word(), "arn": cty.StringVal("a"), "n": cty.NumberIntVal(random.Int64N(3)), "b": cty.BoolVal(random.IntN(2) == 0),
		"l": cty.TupleVal([]cty.Value{word(), word()}[:1+random.IntN(2)]), "m": cty.ObjectVal(map[string]cty.Value{"k": word(), "z": word()}),
	}
}

var functions = map[string]function.Function{
	"join": stdlib.JoinFunc, "upper": stdlib.UpperFunc, "format": stdlib.FormatFunc, "trimspace": stdlib.TrimSpaceFunc,
	"element": stdlib.ElementFunc, "concat": stdlib.ConcatFunc, "merge": stdlib.MergeFunc, "length": stdlib.LengthFunc,
	"jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc, "keys": stdlib.KeysFunc, "values": stdlib.ValuesFunc,
	"contains": stdlib.ContainsFunc, "compact": stdlib.CompactFunc, "flatten": stdlib.FlattenFunc, "split": stdlib.SplitFunc,
	"reverse": stdlib.ReverseListFunc,
}

// describes reports whether the actual value is one that the partly unknown value allows.
func describes(guess, actual any) bool {
	switch guess := guess.(type) {
	case string:
		text, isText := actual.(string)
		pattern := "(?s)^" + partial.Replace(regexp.QuoteMeta(guess), ".*") + "$"
		return partial.IsSymbol(guess) || isText && regexp.MustCompile(pattern).MatchString(text)
	case []any:
		list, ok := actual.([]any)
		ok = ok && len(list) == len(guess)
		for i := range guess {
			ok = ok && describes(guess[i], list[i])
		}
		return ok
	case map[string]any:
		table, ok := actual.(map[string]any)
		for key := range guess {
			ok = ok && describes(guess[key], table[key])
		}
		return ok && len(table) == len(guess)
	default:
		return guess == actual
	}
}

// With every input known, the result is that of HCL's own evaluator. With some hidden, it still describes that result.
func TestAgreesWithHCLWhateverIsHidden(t *testing.T) {
	const rounds = 4000
	random := rand.New(rand.NewPCG(8, 28))
	partlyKnown := 0
	for range rounds {
		source := generate(random, string("SNBLM"[random.IntN(5)]), 3)
		expr, names := parse(t, source), world(random)
		want, problems := expr.Value(&hcl.EvalContext{Variables: names, Functions: functions})
		if problems.HasErrors() {
			t.Fatalf("the grammar made %s: %v", source, problems)
		}
		var evaluator partial.Evaluator
		if got := show(scope(&evaluator, names).Value(expr)); got != show(want) {
			t.Fatalf("%s = %s, but HCL says %s, with %#v", source, got, show(want), names)
		}
		inputs := fmt.Sprintf("%#v", names)
		names["arn"] = evaluator.Attribute(partial.Origin{Address: "a.b", Attribute: "arn"})
		for name := range strings.SplitSeq("s t n b l m", " ") {
			if random.IntN(2) == 0 {
				names[name] = evaluator.Unknown()
			}
		}
		guess := scope(&evaluator, names).Value(expr)
		if !describes(partial.Plain(guess), partial.Plain(want)) {
			t.Fatalf("%s = %s, which excludes the real %s, with %s", source, show(guess), show(want), inputs)
		}
		if !partial.IsKnown(guess) && !partial.IsUnknown(guess) {
			partlyKnown++
		}
	}
	if partlyKnown < rounds/20 {
		t.Errorf("only %d results were partly known, so the test says little", partlyKnown)
	}
}
