package library_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/rego"
)

// An entry that the index misses is not compiled, and its program would pass as unknown.
func TestTheIndexFindsEveryRebuildThatThePolicyMatches(t *testing.T) {
	const builds = "lib.scopecheck.needs.catalogue.builds"
	lib := embedded(t)
	var images []string
	options := []func(*rego.Rego){rego.Query("{image: data." + builds + ".programs_in(image) | image := input[_]}")}
	for _, module := range lib.Closure(builds) {
		options = append(options, rego.Module(module.Path, module.Source))
	}
	for _, program := range lib.Programs() {
		_, heading, _ := strings.Cut(program.Module.Source, "\nprogram :=")
		heading, _, _ = strings.Cut(heading, "\n}\n")
		options = append(options, rego.Module(program.Module.Path, "package "+program.Module.Package+"\nprogram :="+heading+"\n}"))
		for _, owner := range []string{"bitnamilegacy/", "chainguard/", "cgr.dev/shop/", "dhi.io/", "shop/dhi-", "rancher/mirrored-a-"} {
			for _, name := range program.Rebuilds {
				images = append(images, owner+name+"-fips:1.0")
			}
		}
	}
	results, err := rego.New(append(options, rego.Input(images))...).Eval(t.Context())
	if err != nil || len(results) != 1 {
		t.Fatal(err)
	}
	for _, program := range lib.Programs() {
		key, matched := strings.TrimPrefix(program.Module.Package, "lib.scopecheck.programs."), 0
		for image, keys := range results[0].Expressions[0].Value.(map[string]any) {
			if slices.Contains(keys.([]any), any(key)) {
				matched++
				if !program.OccursIn(image) {
					t.Errorf("the index does not find %s in %s", program.Name, image)
				}
			}
		}
		if matched == 0 {
			t.Errorf("no rebuild of %s matches", program.Name)
		}
	}
}
