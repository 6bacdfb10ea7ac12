//go:build e2e

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/fixture"
)

const (
	// documentedURL stands for the project's address in the docs.
	documentedURL = "https://git.example.com/scopecheck.git"
	theBug        = "cannot list pods cluster-wide"
)

// user has a home and a repository of their own, with the broken chart in ./chart, and follows the docs.
type user struct {
	invocation

	t    *testing.T
	home string
}

func newUser(t *testing.T) user {
	t.Helper()
	u := user{t: t, home: t.TempDir(), invocation: invocation{dir: filepath.Join(t.TempDir(), "their project")}}
	must(t, os.CopyFS(filepath.Join(u.dir, "chart"), os.DirFS(inProject("testdata/charts/node-monitor"))))
	values := filepath.Join(u.dir, "chart", "values.yaml")
	must(t, os.WriteFile(values, []byte(strings.Replace(readText(t, values), "clusterScope: true", "clusterScope: false", 1)), 0o644))
	// Go keeps its caches, or every test would download and compile from nothing.
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV", "GOFLAGS", "CGO_ENABLED"} {
		u.env = append(u.env, name+"="+strings.TrimSpace(invocation{}.succeed(t, "go", "env", name)))
	}
	u.env = append(u.env, "HOME="+u.home, "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", "XDG_DATA_HOME=", "KUBECONFIG=", "MAKEFLAGS=",
		"GIT_AUTHOR_NAME=user", "GIT_AUTHOR_EMAIL=user@example.com", "GIT_COMMITTER_NAME=user", "GIT_COMMITTER_EMAIL=user@example.com",
		"PATH="+strings.Join([]string{filepath.Join(u.home, ".local", "bin"), inProject(".tools/bin"), os.Getenv("PATH")}, ":"))
	return u
}

// withDriver puts the binary on the user's PATH.
func (u user) withDriver() user {
	u.t.Helper()
	u.shell(fmt.Sprintf(`mkdir -p ~/.local/bin && ln -s %q ~/.local/bin/`, driver(u.t))).expect(u.t, 0)
	return u
}

func (u user) shell(script string) outcome {
	u.t.Helper()
	return u.run(u.t, "bash", "-euo", "pipefail", "-c", script)
}

// publish commits the project's files, as they are now, to a new repository, and gives its path.
func (u user) publish() string {
	u.t.Helper()
	repository := filepath.Join(u.t.TempDir(), "scopecheck.git")
	u.shell(fmt.Sprintf(`git init --quiet --initial-branch main %[1]q
		(cd %[2]q && git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read --files-from - -c) | tar -x -C %[1]q
		cd %[1]q && git add --all && git commit --quiet --message Release`, repository, fixture.Root())).expect(u.t, 0)
	return repository
}

// published is a snippet of the docs with a fresh repository's URL in place of the project's.
func (u user) published(page, holding string) string {
	u.t.Helper()
	return strings.ReplaceAll(snippet(u.t, page, holding), documentedURL, "file://"+u.publish())
}

var fencedBlock = regexp.MustCompile("(?ms)^```\\w*\n(.*?)^```$")

// snippet is the first block of code on a page of the docs that holds a text.
func snippet(tb testing.TB, page, holding string) string {
	tb.Helper()
	for _, block := range fencedBlock.FindAllStringSubmatch(readText(tb, inProject("docs/"+page)), -1) {
		if strings.Contains(block[1], holding) {
			return block[1]
		}
	}
	tb.Fatalf("docs/%s has no block with %q", page, holding)
	return ""
}
