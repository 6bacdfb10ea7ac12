package check_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"scopecheck/cmd/internal/dev/fixture"
)

// The fixtures' pods are bare, so the rules on RBAC have their own things to say about them.
var terraformRule = regexp.MustCompile(`^\w+ (cloud-identity|missing-cloud-permission|ineffective-statement|open-resource-policy|invalid-script):`)

func TestTerraformCasesGiveExactlyTheirFindings(t *testing.T) {
	checker := newChecker(t)
	for _, c := range fixture.TerraformCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			found := slices.DeleteFunc(summaries(t, checker, c), func(line string) bool { return !terraformRule.MatchString(line) })
			if diff := cmp.Diff(c.Expected, found, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("findings (-expected +found):\n%s", diff)
			}
		})
	}
}
