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
	site := newForge(u)
	u.shell(fmt.Sprintf("make -C %[1]q dist PLATFORMS=linux/amd64 REPOSITORY=%[2]q; cp %[1]q/dist/* .; mkdir -p ~/.local/bin", u.publish(), site.url)).expect(t, 0)
	u.shell(snippet(t, "install.md", "sha256sum")).expect(t, 0, "scopecheck_"+version(t)+"_linux_amd64.tar.gz: OK")
	u.shell("scopecheck check chart").expect(t, 1, theBug)

	u.shell(fmt.Sprintf(`rm ~/.local/bin/scopecheck; cp scopecheck_* checksums.txt %[1]q; mkdir -p %[2]q; cp install.sh %[2]q`,
		site.release, filepath.Join(site.release, "../../latest/download"))).expect(t, 0)
	u.shell(strings.ReplaceAll(snippet(t, "install.md", "install.sh"), strings.TrimSuffix(documentedURL, ".git"), site.url)).expect(t, 0, "installed")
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
	for helm, flags := range map[string]string{"helm": "", "helm4": " --verify=false"} {
		for _, from := range []string{"a release", "a clone"} {
			t.Run(helm+" from "+from, func(t *testing.T) {
				t.Parallel()
				u := newUser(t).withHelm(helm)
				site := newForge(u).releasing(driver(t))
				source := site.url + ".git" + flags
				if from == "a clone" {
					u.shell("git clone --quiet "+site.url+".git").expect(t, 0)
					source = "./scopecheck"
				}
				installed := u.shell(strings.ReplaceAll(snippet(t, "install.md", "helm plugin install"), documentedURL, source))
				installed.expect(t, 1, theBug, "in namespace shop only")
				if isBuilt := strings.Contains(installed.stderr, "building"); isBuilt != (from == "a clone") {
					t.Errorf("built: %t\n%s", isBuilt, installed.stderr)
				}
				writeFiles(t, u.dir, map[string]string{".scopecheck.yaml": "version: 1\nnamespace: configured\n"})
				u.shell("helm scopecheck check chart --matrix none").expect(t, 1, "in namespace configured only")
			})
		}
	}
}

func TestInstallAsAPostRenderer(t *testing.T) {
	t.Parallel()
	const job = `{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {spec: {containers: [{name: c, image: kubectl, args: [get, leases]}]}}}}`
	for helm, holding := range map[string]string{"helm": "--post-renderer scopecheck ", "helm4": "--post-renderer scopecheck-render"} {
		u := newUser(t).withDriver().withHelm(helm)
		must(t, os.Symlink(inProject("."), filepath.Join(u.dir, "scopecheck")))
		writeFiles(t, u.dir, map[string]string{"chart/templates/job.yaml": job})
		u.shell(strings.Replace(snippet(t, "gatekeeper.md", holding), "upgrade --install", "template", 1)).expect(t, 0, "scopecheck/needs", "leases")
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
	u := newUser(t).withDriver()
	var pipeline struct{ Scopecheck struct{ Script []string } }
	must(t, yaml.Unmarshal([]byte(snippet(t, "install.md", ".gitlab-ci.yml")), &pipeline))
	u.shell(strings.Join(pipeline.Scopecheck.Script, "\n")).expect(t, 1)
	u.shell("cat scopecheck.xml").expect(t, 0, "<failure", theBug)
}

func TestInstallAsAGitHubAction(t *testing.T) {
	t.Parallel()
	for name, repository := range map[string]string{"from a release": "scopecheck", "from a local path": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			site := newForge(u).releasing(driver(t))
			checkout := filepath.Join(u.dir, ".github", "scopecheck")
			workflow := strings.Replace(snippet(t, "install.md", "runs-on"), "example/scopecheck@main", "./.github/scopecheck", 1)
			writeFiles(t, u.dir, map[string]string{".github/workflows/scopecheck.yaml": workflow})
			must(t, os.Rename(u.publish(), checkout))
			u.shell("git init --quiet; actionlint; actionlint .github/scopecheck/.github/workflows/release.yaml").expect(t, 0)

			var action struct {
				Runs struct{ Steps []struct{ If, Run string } }
			}
			must(t, yaml.Unmarshal([]byte(readText(t, filepath.Join(checkout, "action.yml"))), &action))
			runner := t.TempDir()
			writeFiles(t, runner, map[string]string{"output": ""})
			u.env = append(u.env, "GITHUB_ACTION_PATH="+checkout, "RUNNER_TEMP="+runner, "RUNNER_OS=Linux", "RUNNER_ARCH=X64",
				"GITHUB_OUTPUT="+runner+"/output", "GITHUB_PATH="+runner+"/path", "GITHUB_SERVER_URL="+site.server, "ACTION_REPOSITORY="+repository,
				"INPUT_PATH=chart", "INPUT_ARGS=--namespace=shop\n--fail-on-warn\n", "INPUT_OUTPUT=github")
			steps := action.Runs.Steps
			u.shell(steps[0].Run).expect(t, 0)
			isAbsent := strings.Contains(readText(t, runner+"/output"), "absent=true")
			if isAbsent != (repository == "") {
				t.Fatalf("the release is absent: %t", isAbsent)
			}
			for _, step := range steps[1 : len(steps)-1] {
				if isAbsent || !strings.HasPrefix(step.If, "steps.release.outputs.absent") {
					u.shell(step.Run).expect(t, 0)
				}
			}
			u.shell(steps[len(steps)-1].Run).expect(t, 2, "::error file=chart/templates/", theBug, "in namespace shop only")
		})
	}
}

func version(t *testing.T) string {
	t.Helper()
	var plugin struct{ Version string }
	must(t, yaml.Unmarshal([]byte(readText(t, inProject("plugin.yaml"))), &plugin))
	return plugin.Version
}
