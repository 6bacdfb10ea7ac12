package main

import (
	"os"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/policy/library"
)

// mostBytes leaves room below the 1.5 MiB that etcd takes for an object. The template is the only large one.
const mostBytes = 1_000_000

func TestTheTemplateFitsInOneObject(t *testing.T) {
	policy := ownPolicy(t)
	settings, err := readSchema()
	must(t, err)
	text, err := constraintTemplate(policy, settings, "test")
	must(t, err)
	stored, err := yaml.YAMLToJSON(text)
	must(t, err)
	t.Logf("%d bytes as YAML, %d as JSON", len(text), len(stored))
	if max(len(text), len(stored)) > mostBytes {
		t.Errorf("it passes %d bytes", mostBytes)
	}
}

// An entry is read by its key, which the index gives. Going through all of them would cost each review.
func TestAReviewReadsOnlyTheEntriesOfItsImages(t *testing.T) {
	policy := ownPolicy(t)
	var readers []string
	for _, module := range policy.Closure(policy.Packages()...) {
		if strings.Contains(module.Source, "import data."+library.ProgramsPackage+"\n") {
			text, err := forGatekeeper(policy, module)
			must(t, err)
			if strings.Contains(text, library.ProgramsPackage) {
				readers = append(readers, module.Package)
			} else if !strings.Contains(text, `"kube-state-metrics":["kube_state_metrics"]`) {
				t.Errorf("%s does not hold the index's values", module.Package)
			}
		}
	}
	if got := strings.Join(readers, " "); got != "lib.scopecheck.needs.catalogue" {
		t.Errorf("the entries are imported by %s", got)
	}
}

func TestSqueezedLeavesStringsAlone(t *testing.T) {
	got := squeezed("# A comment.\npackage a\n\nb := [\n\t\"c, \\\" # d\", # e\n\t`f:  \n\tg`,\n]\n\nh if {\n\tb # i\n\n\tb\n}\n")
	if want := "package a\nb := [\"c, \\\" # d\",`f:  \n\tg`,]\nh if {b\nb\n}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func ownPolicy(t *testing.T) *library.Library {
	t.Helper()
	t.Chdir("../../../../..")
	modules, err := library.Read(os.DirFS("policy"))
	must(t, err)
	policy, err := (&library.Library{}).With(modules...)
	must(t, err)
	return policy
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
