package servers

import (
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"scopecheck/cmd/internal/safefs"
)

// Git is git's own HTTP server, with one repository whose branch is main.
type Git struct {
	*Server
	// Folder is the repository's work tree.
	Folder string
	tb     testing.TB
}

// NewGit starts one without commits.
func NewGit(tb testing.TB) *Git {
	tb.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		tb.Fatal(err)
	}
	root := tb.TempDir()
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"}}
	g := &Git{Server: start(tb, backend), Folder: filepath.Join(root, "team", "app"), tb: tb}
	if err := os.MkdirAll(g.Folder, 0o755); err != nil {
		tb.Fatal(err)
	}
	g.Run("init", "--quiet", "--initial-branch=main")
	return g
}

// Address is the repository's URL.
func (g *Git) Address() string { return g.URL + "/team/app" }

// Commit writes files, and gives the commit that holds them.
func (g *Git) Commit(files Files) string {
	g.tb.Helper()
	for name, text := range files {
		if err := safefs.WriteWhole(filepath.Join(g.Folder, name), []byte(text), 0o644); err != nil {
			g.tb.Fatal(err)
		}
	}
	g.Run("add", "--all")
	g.Run("commit", "--quiet", "--message=Change")
	return g.Run("rev-parse", "HEAD")
}

// Run runs git in the repository, and gives what it prints.
func (g *Git) Run(arguments ...string) string {
	g.tb.Helper()
	own := []string{"-C", g.Folder, "-c", "user.name=test", "-c", "user.email=test@example.com"}
	output, err := exec.CommandContext(g.tb.Context(), "git", append(own, arguments...)...).CombinedOutput()
	if err != nil {
		g.tb.Fatalf("git %v: %v: %s", arguments, err, output)
	}
	return strings.TrimSpace(string(output))
}
