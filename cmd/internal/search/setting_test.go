package search

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"mvdan.cc/sh/v3/shell"
	"pgregory.net/rapid"

	"scopecheck/cmd/internal/dev/fixture"
	"scopecheck/cmd/internal/source/chart"
)

func TestFlagsGiveTheSettingBackThroughAShell(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune(`ab1 .,=[]{}\'"$;*~!#-é`)), 1, 6, -1)
	scalar := rapid.OneOf(text.AsAny(), rapid.SampledFrom([]any{true, "true", int64(2), "2", 2.0, nil, "null", "", "a\nb"}))
	value := rapid.OneOf(scalar, rapid.Map(rapid.SliceOfN(rapid.OneOf(text.AsAny(), rapid.Just[any](true)), 0, 2), func(list []any) any { return append([]any{}, list...) }))
	fixture.Property(t, func(t *rapid.T) {
		one := newSetting(rapid.SliceOfN(text, 1, 3).Draw(t, "path"), value.Draw(t, "value"))
		words, err := shell.Fields(one.flag(), func(string) string { return "expanded" })
		if err != nil || len(words) != 2 {
			t.Fatalf("%s: got the words %q, %v", one.flag(), words, err)
		}
		flags := map[string]chart.Flags{"--set": {Set: words[1:]}, "--set-string": {SetString: words[1:]}, "--set-json": {SetJSON: words[1:]}}
		got, err := flags[words[0]].Given()(chart.Helm3)
		if difference := cmp.Diff(one.path.Holding(one.value), got); err != nil || difference != "" {
			t.Fatalf("%s: %v %s", one.flag(), err, difference)
		}
	})
}
