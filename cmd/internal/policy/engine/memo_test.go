package engine

import (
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

// The inputs are near each other, as a search's are: each case, then the case without its last object.
func TestRememberedResultsChangeNoVerdict(t *testing.T) {
	const omissions = 1
	lib, err := library.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	remembering, forgetful := New(lib), New(lib)
	for _, c := range fixture.Cases(t) {
		text, _ := os.ReadFile(c.Path)
		objects, err := manifest.Parse(text, c.Path)
		if err != nil {
			continue
		}
		whole := release.Release{Namespace: fixture.Namespace, Objects: objects}
		facts.Gather(&whole)
		for left := -1; left < min(len(objects), omissions); left++ {
			rel, previous := whole, (*release.Release)(nil)
			if left >= 0 {
				rel.Objects, previous = slices.Delete(slices.Clone(objects), len(objects)-1-left, len(objects)-left), &whole
			}
			if forgetful.compilers.current != nil {
				forgetful.compilers.current.evaluations.Store(0)
			}
			if difference := cmp.Diff(verdictOf(t, forgetful, rel, previous), verdictOf(t, remembering, rel, previous)); difference != "" {
				t.Fatalf("%s without object %d from the end (-afresh +remembered):\n%s", c.Name, left, difference)
			}
		}
	}
}

func verdictOf(t *testing.T, e *Engine, rel release.Release, previous *release.Release) verdict.Verdict {
	t.Helper()
	judged, err := e.Evaluate(t.Context(), rel, previous)
	if err != nil {
		t.Fatal(err)
	}
	return judged
}
