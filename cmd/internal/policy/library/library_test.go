package library_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/open-policy-agent/opa/v1/rego"

	"scopecheck/cmd/internal/dev/fixture"
	"scopecheck/cmd/internal/policy/library"
)

func embedded(t *testing.T) *library.Library {
	t.Helper()
	lib, err := library.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	return lib
}

func TestEveryRuleIsDescribed(t *testing.T) {
	lib := embedded(t)
	for _, name := range lib.Packages() {
		id, isRule := strings.CutPrefix(name, library.RulesPackage+".")
		if !isRule || strings.Contains(id, ".") {
			continue
		}
		rule, _ := lib.Rule(strings.ReplaceAll(id, "_", "-"))
		if rule.Title == "" || rule.Description == "" || rule.Fix == "" || !slices.Contains(rule.Hosts, "driver") {
			t.Errorf("%s lacks a title, description, fix or hosts: %+v", name, rule)
		}
	}
}

func TestEveryPortableRuleHasACase(t *testing.T) {
	var expected []string
	for _, c := range fixture.Cases(t) {
		expected = append(expected, c.Expected...)
	}
	for _, rule := range embedded(t).Rules() {
		shows := func(finding string) bool { return strings.Contains(finding, " "+rule.ID+": ") }
		if slices.Contains(rule.Hosts, "conftest") && !slices.ContainsFunc(expected, shows) {
			t.Errorf("no file in testdata/cases expects %s", rule.ID)
		}
	}
}

// The engine finds a module's dependencies by its imports, so each must name a whole package.
func TestEveryImportIsAPackage(t *testing.T) {
	lib := embedded(t)
	for _, name := range lib.Packages() {
		for _, module := range lib.Closure(name) {
			for _, imported := range module.Imports {
				isParent := imported == library.RulesPackage || imported == library.ProgramsPackage
				if !isParent && len(lib.Closure(imported)) == 0 {
					t.Errorf("%s imports %s, which is no package", module.Path, imported)
				}
			}
		}
	}
}

func TestTheIndexAgreesWithEachEntry(t *testing.T) {
	lib := embedded(t)
	for _, program := range lib.Programs() {
		options := []func(*rego.Rego){rego.Query("data." + program.Module.Package + ".program")}
		for _, module := range lib.Closure(program.Module.Package) {
			options = append(options, rego.Module(module.Path, module.Source))
		}
		results, err := rego.New(options...).Eval(t.Context())
		if err != nil || len(results) != 1 {
			t.Fatalf("%s: %v", program.Module.Path, err)
		}
		entry := results[0].Expressions[0].Value.(map[string]any)
		indexed := []any{}
		for _, image := range program.Images {
			indexed = append(indexed, image)
		}
		if diff := cmp.Diff([]any{entry["name"], entry["images"]}, []any{program.Name, indexed}); diff != "" {
			t.Errorf("%s (-entry +index):\n%s", program.Module.Path, diff)
		}
		if entry["source"] == nil || entry["read"] == nil || entry["files"] == nil {
			t.Errorf("%s does not say where its facts come from", program.Module.Path)
		}
	}
}
