package policy_test

import (
	"testing"
	"time"

	"github.com/open-policy-agent/opa/v1/tester"
)

func TestRego(t *testing.T) {
	modules, store, err := tester.Load([]string{"."}, nil)
	if err != nil {
		t.Fatal(err)
	}
	results, err := tester.NewRunner().SetModules(modules).SetStore(store).SetTimeout(time.Minute).RunTests(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	ran := 0
	for result := range results {
		ran++
		t.Run(result.Package+"/"+result.Name, func(t *testing.T) {
			if !result.Pass() {
				t.Errorf("%s: %s %v", result.Location, result, result.Error)
			}
		})
	}
	if ran == 0 {
		t.Error("no Rego test ran")
	}
}
