//go:build e2e

package e2e_test

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestInstallFromSource(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.shell(u.published("install.md", "make -C scopecheck install")).expect(t, 0)
	u.shell("rm -rf scopecheck; scopecheck --version; scopecheck check chart").expect(t, 1, "scopecheck version "+version(t), theBug)
}

func TestInstallFromAnArchive(t *testing.T) {
	if runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
		t.Skip("the docs show the archive for linux/amd64")
	}
	t.Parallel()
	u := newUser(t)
	u.shell(fmt.Sprintf("make -C %[1]q dist PLATFORMS=linux/amd64; cp %[1]q/dist/* .; mkdir -p ~/.local/bin", u.publish())).expect(t, 0)
	u.shell(snippet(t, "install.md", "sha256sum")).expect(t, 0, "scopecheck_"+version(t)+"_linux_amd64.tar.gz: OK")
	u.shell("scopecheck check chart").expect(t, 1, theBug)

	binary, err := elf.Open(filepath.Join(u.home, ".local", "bin", "scopecheck"))
	must(t, err)
	defer binary.Close()
	if slices.ContainsFunc(binary.Progs, func(segment *elf.Prog) bool { return segment.Type == elf.PT_INTERP }) {
		t.Error("the binary is not static")
	}
}

func TestInstallAsAHelmPlugin(t *testing.T) {
	t.Parallel()
	for name, scheme := range map[string]string{"from a URL": "file://", "from a clone": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			script := strings.ReplaceAll(snippet(t, "install.md", "helm plugin install"), documentedURL, scheme+u.publish())
			u.shell(script).expect(t, 1, theBug, "in namespace shop only")
			writeFiles(t, u.dir, map[string]string{".scopecheck.yaml": "version: 1\nnamespace: configured\n"})
			u.shell("helm scopecheck check chart --matrix none").expect(t, 1, "in namespace configured only")
		})
	}
}

func TestInstallAsAPreCommitHook(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFiles(t, u.dir, map[string]string{".pre-commit-config.yaml": u.published("install.md", ".pre-commit-config.yaml")})
	u.shell("git init --quiet; git add --all; pre-commit run").expect(t, 1, theBug)
}

func TestInstallInAMakefile(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	writeFiles(t, u.dir, map[string]string{"Makefile": u.published("install.md", ".PHONY")})
	u.shell("make check").expect(t, 2, theBug)
}

// No runner is at hand, so the tests for GitLab and GitHub run the jobs' shell steps as one would.
func TestInstallInGitLab(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	var pipeline struct{ Scopecheck struct{ Script []string } }
	must(t, yaml.Unmarshal([]byte(u.published("install.md", ".gitlab-ci.yml")), &pipeline))
	u.env = append(u.env, "CI_PROJECT_DIR="+u.dir)
	u.shell(strings.Join(pipeline.Scopecheck.Script, "\n")).expect(t, 1)
	u.shell("cat scopecheck.xml").expect(t, 0, "<failure", theBug)
}

func TestInstallAsAGitHubAction(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	checkout := filepath.Join(u.dir, ".github", "scopecheck")
	workflow := strings.Replace(snippet(t, "install.md", "runs-on"), "example/scopecheck@main", "./.github/scopecheck", 1)
	writeFiles(t, u.dir, map[string]string{".github/workflows/scopecheck.yaml": workflow})
	must(t, os.Rename(u.publish(), checkout))
	u.shell("git init --quiet; actionlint").expect(t, 0)

	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	must(t, yaml.Unmarshal([]byte(readText(t, filepath.Join(checkout, "action.yml"))), &action))
	runner := t.TempDir()
	u.env = append(u.env, "GITHUB_ACTION_PATH="+checkout, "RUNNER_TEMP="+runner, "RUNNER_OS=Linux", "RUNNER_ARCH=X64",
		"GITHUB_OUTPUT="+runner+"/output", "GITHUB_PATH="+runner+"/path",
		"INPUT_PATH=chart", "INPUT_ARGS=--namespace=shop\n--fail-on-warn\n", "INPUT_OUTPUT=github")
	steps := action.Runs.Steps
	for _, step := range steps[:len(steps)-1] {
		u.shell(step.Run).expect(t, 0)
	}
	u.shell(steps[len(steps)-1].Run).expect(t, 2, "::error file=chart/templates/", theBug, "in namespace shop only")
}

func version(t *testing.T) string {
	t.Helper()
	var plugin struct{ Version string }
	must(t, yaml.Unmarshal([]byte(readText(t, inProject("plugin.yaml"))), &plugin))
	return plugin.Version
}
