package engine

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/dev/fixture"
	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/library"
)

// The inputs are near each other, as a search's are: each case, the case without one object, and without one kind.
func TestShortCutsChangeNoVerdict(t *testing.T) {
	lib, err := library.Embedded()
	must(t, err)
	plain, err := NewPlain(lib)
	must(t, err)
	quick, random := New(lib), rand.New(rand.NewPCG(1, 0))
	for _, c := range fixture.Cases(t) {
		text, _ := os.ReadFile(c.Path)
		objects, err := manifest.Parse(text, c.Path)
		if err != nil {
			continue
		}
		whole := release.Release{Namespace: fixture.Namespace, Objects: objects}
		facts.Gather(&whole)
		lessOne, lessKind, at := whole, whole, random.IntN(len(objects))
		lessOne.Objects = slices.Delete(slices.Clone(objects), at, at+1)
		lessKind.Objects = slices.DeleteFunc(slices.Clone(objects), func(object manifest.Object) bool { return object.Kind() == objects[at].Kind() })
		before := whole
		before.Context.Setting = &release.Setting{Key: "more", Value: false}
		for _, pair := range [][2]*release.Release{{&whole}, {&lessOne, &before}, {&lessKind}} {
			want := verdictOf(t, plain, *pair[0], pair[1])
			if difference := cmp.Diff(want, verdictOf(t, quick, *pair[0], pair[1])); difference != "" {
				t.Fatalf("%s, from object %d (-plain +quick):\n%s", c.Name, at, difference)
			}
			for _, found := range want.Findings {
				if _, isRule := lib.Rule(found.Rule); isRule && !slices.Contains(want.Rules, found.Rule) {
					t.Errorf("%s, from object %d: only_with would lose: %s", c.Name, at, found.Message)
				}
			}
		}
	}
}

// OPA's index rules _wide out without a word to the cache.
func TestARuleThatWasRuledOutIsAskedAgain(t *testing.T) {
	lib, err := (&library.Library{}).With(library.NewModule("mode.rego", `package mode
_wide if input.settings.mode == "wide"
answer := "wide" if _wide
else := "slim"`))
	must(t, err)
	remembering := New(lib)
	for _, mode := range []string{"slim", "slim", "wide", "slim", "wide"} {
		var answer string
		must(t, remembering.Query(t.Context(), release.Release{Settings: map[string]any{"mode": mode}}, "mode.answer", &answer))
		if answer != mode {
			t.Errorf("got %s for %s", answer, mode)
		}
	}
}

func verdictOf(t *testing.T, e *Engine, rel release.Release, previous *release.Release) verdict.Verdict {
	t.Helper()
	judged, err := e.Evaluate(t.Context(), rel, previous)
	must(t, err)
	return judged
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
