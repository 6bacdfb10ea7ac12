package check_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/engine"
	"scopecheck/cmd/internal/fixture"
	"scopecheck/cmd/internal/library"
	"scopecheck/cmd/internal/source"
)

// The fixtures' pods are bare, so the rules on RBAC have their own things to say about them.
var terraformRule = regexp.MustCompile(`^\w+ (cloud-identity|missing-cloud-permission|ineffective-statement|open-resource-policy|invalid-script):`)

func TestTerraformCasesGiveExactlyTheirFindings(t *testing.T) {
	lib, err := library.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	checker := check.Checker{Engine: engine.New(lib)}
	for _, c := range fixture.TerraformCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			var options source.Options
			options.Target.Namespace = fixture.Namespace
			inputs, err := source.Load(t.Context(), []string{c.Path}, options, lib)
			if err != nil {
				t.Fatal(err)
			}
			results, err := checker.Run(t.Context(), inputs)
			if err != nil {
				t.Fatal(err)
			}
			found := slices.DeleteFunc(summaries(t, results), func(line string) bool { return !terraformRule.MatchString(line) })
			if diff := cmp.Diff(c.Expected, found, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("findings (-expected +found):\n%s", diff)
			}
		})
	}
}
