//go:build e2e

package terraform_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/plan"
)

// The fixture uses only the built-in terraform_data, so planning needs no provider and no network.
func TestAgreesWithOpenTofu(t *testing.T) {
	tofu, err := cluster.Tool("tofu")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/oracle")); err != nil {
		t.Fatal(err)
	}
	var shown []byte
	for _, args := range [][]string{{"init"}, {"plan", "-out=saved"}, {"show", "-json", "saved"}} {
		command := exec.CommandContext(t.Context(), tofu, args...)
		command.Dir, command.Env, command.Stderr = folder, []string{"HOME=" + folder}, t.Output()
		if shown, err = command.Output(); err != nil {
			t.Fatalf("tofu %v: %v", args, err)
		}
	}
	planned, err := plan.Read(shown, "plan.json")
	if err != nil || len(planned.Resources) == 0 {
		t.Fatalf("the plan has no resources: %v", err)
	}
	evaluated, err := config.Load(folder, config.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(inputs(planned), inputs(evaluated)); diff != "" {
		t.Errorf("inputs (-tofu +ours):\n%s", diff)
	}
}

func inputs(of *config.Configuration) map[string]any {
	byAddress := map[string]any{}
	for _, each := range of.Resources {
		byAddress[each.Address] = each.Values["input"]
	}
	return byAddress
}
