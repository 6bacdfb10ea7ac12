package main

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"scopecheck/cmd/internal/policy/library"
	"scopecheck/policy"
)

var findingHeading = regexp.MustCompile(`(?m)^(FAIL|WARN|  when) .*$`)

func TestEveryRuleHasATestAndAnExample(t *testing.T) {
	lib, err := library.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range lib.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			name := path.Base(rule.Folder())
			// Equality with a set of literals also catches a stray finding, and a stray key.
			comparesAll := regexp.MustCompile(`(?s)findings := ` + name + `\.findings with input as .*\n\tfindings == \{\s*\{`)
			if test, _ := policy.Files.ReadFile(path.Join(rule.Folder(), name+"_test.rego")); !comparesAll.Match(test) {
				t.Errorf("%s_test.rego does not compare the whole of %[1]s.findings", name)
			}

			example := txtar.Parse([]byte(rule.Example()))
			line, shown, _ := strings.Cut(strings.TrimSpace(string(example.Comment)), "\n")
			if !strings.HasPrefix(line, "$ scopecheck ") || !strings.Contains(shown, " "+rule.ID+"  ") {
				t.Fatal("example.txtar does not start with a command and a finding of this rule")
			}
			printed := runAmong(t, example, strings.Fields(line)[1:])
			if diff := cmp.Diff(strings.Split(shown, "\n"), findingHeading.FindAllString(printed, -1)); diff != "" {
				t.Errorf("%s (-example.txtar +printed):\n%s\n%s", line, diff, printed)
			}
		})
	}
}

func runAmong(t *testing.T, archive *txtar.Archive, words []string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	command.Dir = t.TempDir()
	files, err := txtar.FS(archive)
	if err == nil {
		err = os.CopyFS(command.Dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	// The output says all that the status would.
	printed, _ := command.CombinedOutput()
	return string(printed)
}
