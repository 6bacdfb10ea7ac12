package safefs_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"scopecheck/cmd/internal/safefs"
)

func TestAddressIgnoresSchemeUserPortAndSuffix(t *testing.T) {
	for _, url := range []string{
		"https://git.example.test/org/repo",
		"https://git.example.test:443/org/repo.git",
		"https://user:token@Git.Example.test/org/repo.git/",
		"ssh://git@git.example.test:22/org/repo.git",
		"git@git.example.test:org/repo.git",
		"git.example.test/org/repo",
	} {
		if got := safefs.Address(url); got != "git.example.test/org/repo" {
			t.Errorf("Address(%q) = %q", url, got)
		}
	}
}

func TestFindReadsTheRemotesOfALinkedWorktree(t *testing.T) {
	top := t.TempDir()
	err := os.CopyFS(top, fstest.MapFS{
		"main/.git/config": {Data: []byte(
			"[submodule \"lib\"]\n\turl = https://example.test/lib\n[remote \"up\"]\n\turl = git@example.test:org/repo.git\n")},
		"main/.git/worktrees/side/commondir": {Data: []byte("../..\n")},
		"side/.git":                          {Data: []byte("gitdir: ../main/.git/worktrees/side\n")},
		"side/apps/app.yaml":                 {},
	})
	if err != nil {
		t.Fatal(err)
	}
	found, ok := safefs.Find(filepath.Join(top, "side/apps/app.yaml"))
	if !ok || found.Root != filepath.Join(top, "side") {
		t.Fatalf("found %+v", found)
	}
	if !found.Has("https://example.test/org/repo") || found.Has("https://example.test/lib") {
		t.Errorf("remotes = %v", found.Remotes)
	}
}

func TestJoinStaysInside(t *testing.T) {
	repository := safefs.Checkout{Root: t.TempDir()}
	if err := os.Symlink(t.TempDir(), filepath.Join(repository.Root, "link")); err != nil {
		t.Fatal(err)
	}
	for path, outside := range map[string]bool{"a/../b": false, "/a": false, ".": false, "../a": true, "link": true, "link/absent": true} {
		if _, err := repository.Join(path); errors.Is(err, safefs.ErrOutside) != outside {
			t.Errorf("Join(%q): %v", path, err)
		}
	}
}
