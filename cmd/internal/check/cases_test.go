package check_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/dev/fixture"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/policy/library"
	"scopecheck/cmd/internal/source"
)

func TestCasesGiveExactlyTheirFindings(t *testing.T) {
	checker := newChecker(t)
	for _, c := range fixture.Cases(t) {
		t.Run(c.Name, func(t *testing.T) {
			if diff := cmp.Diff(c.Expected, summaries(t, checker, c)); diff != "" {
				t.Errorf("findings (-expected +found):\n%s", diff)
			}
		})
	}
}

func newChecker(t *testing.T) check.Checker {
	t.Helper()
	lib, err := library.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	return check.Checker{Engine: engine.New(lib)}
}

// summaries checks a case, and gives its findings in the form of its expectations.
func summaries(t *testing.T, checker check.Checker, c fixture.Case) []string {
	t.Helper()
	options := source.Options{SettingsFile: c.Settings}
	options.Target.Namespace = fixture.Namespace
	if c.Cluster != "" {
		options.ClusterFiles = []string{c.Cluster}
	}
	options.Names = checker.Engine.Library().Names()
	inputs, err := source.Load(t.Context(), []string{c.Path}, options)
	if err != nil {
		t.Fatal(err)
	}
	results, err := checker.Run(t.Context(), inputs)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, result := range results {
		for _, problem := range (check.Strictness{}).Problems(result) {
			t.Error(problem)
		}
		for _, finding := range result.Findings {
			found = append(found, fmt.Sprintf("%s %s: %s", finding.Level, finding.Rule, finding.Summary))
		}
	}
	slices.Sort(found)
	return found
}
