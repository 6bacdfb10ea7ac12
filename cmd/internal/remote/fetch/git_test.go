package fetch

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"scopecheck/cmd/internal/dev/servers"
	"scopecheck/cmd/internal/model/release"
)

func TestGitRevisions(t *testing.T) {
	servers.OwnHome(t)
	git := servers.NewGit(t)
	untagged := git.Commit(servers.Files{"a": "untagged"})
	git.Commit(servers.Files{"a": "tagged"})
	git.Run("tag", "--annotate", "--message=Release", "v1.2.0")
	git.Run("branch", "release/1")
	git.Commit(servers.Files{"a": "newest"})
	for revision, want := range map[string]string{
		"": "newest", "main": "newest", "release/1": "tagged", "refs/tags/v1.2.0": "tagged", "1.2.0": "tagged", "1.x": "tagged",
		untagged: "untagged", untagged[:8]: "untagged",
	} {
		wanted := remote{URL: git.Address(), Version: revision}
		if got := (run{}).all(t, wanted)[0]; kept(wanted, "a") != want {
			t.Errorf("%q: got %q and %v, want %q", revision, kept(wanted, "a"), got.Err, want)
		}
	}
	git.Run("branch", "1.x")
	run{}.gives(t, remote{URL: git.Address(), Version: "1.x", Among: release.Tags}, Cached, "v1.2.0")
	_ = run{}.fails(t, remote{URL: git.Address(), Version: "1.2.x", Among: release.Branches}, "it has no branch 1.2.x")
	asked := len(git.Requests(""))
	run{}.gives(t, remote{URL: git.Address(), Version: untagged}, Cached, untagged)
	if len(git.Requests("")) != asked {
		t.Error("the server was asked again for a commit")
	}
	moved := git.Commit(servers.Files{"a": "moved"})
	run{}.gives(t, remote{URL: git.Address(), Version: "main"}, Fetched, moved)
	_ = run{}.fails(t, remote{URL: git.Address(), Version: "--mian"}, "it has no --mian")
	_ = run{}.fails(t, remote{URL: git.Address(), Version: strings.Repeat("a", 40)}, "it has no commit")
}

func TestGitBringsFilesAsCommittedAndRunsNothing(t *testing.T) {
	servers.OwnHome(t)
	git := servers.NewGit(t)
	git.Commit(servers.Files{".gitattributes": "deploy export-ignore\n*.yaml filter=large export-subst", "deploy/a.yaml": "$Format:%H$"})
	ran := filepath.Join(t.TempDir(), "ran")
	writeFile(t, os.Getenv("GIT_CONFIG_GLOBAL"), "[filter \"large\"]\n\tsmudge = touch "+ran+"\n")
	wanted := remote{URL: git.Address()}
	got := run{}.all(t, wanted)[0]
	if _, err := os.Stat(ran); err == nil || kept(wanted, "deploy/a.yaml") != "$Format:%H$" {
		t.Errorf("got %q and %v; the filter's mark: %v", kept(wanted, "deploy/a.yaml"), got.Err, err)
	}
}

func TestFaultsOfAGitServer(t *testing.T) {
	servers.OwnHome(t)
	git, front := servers.NewGit(t), servers.Web(t)
	commit := git.Commit(servers.Files{"a": rand.Text()})
	wanted := remote{URL: git.Address()}
	_ = run{}.fails(t, remote{URL: front.URL + "/team/app"}, "not found")
	git.Break(answer(401))
	_ = run{}.fails(t, wanted, "could not read Username")
	git.Break(hang)
	_ = run{Options: Options{Timeout: 200 * time.Millisecond}}.fails(t, wanted, "longer than")
	git.Break(once(answer(503)))
	run{}.gives(t, wanted, Fetched, commit)

	front.Break(redirect(git.URL))
	_ = run{hosts: Hosts{front.Host()}}.fails(t, remote{URL: front.URL + "/team/app"}, "302")
	run{}.gives(t, remote{URL: front.URL + "/team/app"}, Fetched, commit)

	noise := make([]byte, 64<<10)
	_, _ = rand.Read(noise)
	git.Commit(servers.Files{"large": string(noise)})
	lower(t, &maxDownload, 32<<10)
	_ = run{}.fails(t, remote{URL: git.Address(), Version: "main"}, "larger than")
}

func TestGitURLs(t *testing.T) {
	for url, want := range map[string]string{
		"https://me:p%40ss@git.example.com:8443/team/my%20app.git": "git.example.com:8443",
		"git.example.com/team/app":                                 "git.example.com",
		"git@git.example.com:team/app.git":                         "git.example.com",
		"ssh://git@git.example.com:2222/team/app":                  "git.example.com:2222",

		"/srv/app": "", "../app": "", "./app": "", "file:///srv/app": "", "ext::true": "", "ssh://-oOption=x/app": "",
		"ssh://other.example%2f@git.example.com/app": "", "https://other.example#@git.example.com/app": "",
	} {
		var got string
		if server, err := newFetcher(Options{}).newGitServer(remote{URL: url}); err == nil {
			got = server.host()
		}
		if got != want {
			t.Errorf("%s: got the host %q, want %q", url, got, want)
		}
	}
}
