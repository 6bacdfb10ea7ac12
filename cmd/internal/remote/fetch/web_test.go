package fetch

import (
	"archive/tar"
	"bytes"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"scopecheck/cmd/internal/dev/servers"
)

func answer(status int) servers.Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { w.WriteHeader(status) }
}

func send(content []byte) servers.Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { _, _ = w.Write(content) }
}

func redirect(to string) servers.Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		http.Redirect(w, r, to+r.URL.RequestURI(), http.StatusFound)
	}
}

func hang(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() }

func cutOff(w http.ResponseWriter, r *http.Request, next http.Handler) {
	whole := httptest.NewRecorder()
	next.ServeHTTP(whole, r)
	w.Header().Set("Content-Length", fmt.Sprint(whole.Body.Len()))
	_, _ = w.Write(whole.Body.Bytes()[:10])
}

func when(applies func(*http.Request) bool, fault servers.Fault) servers.Fault {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if applies(r) {
			fault(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	}
}

func onPath(holding string, fault servers.Fault) servers.Fault {
	return when(func(r *http.Request) bool { return strings.Contains(r.URL.Path, holding) }, fault)
}

func once(fault servers.Fault) servers.Fault {
	var happened atomic.Bool
	return when(func(*http.Request) bool { return !happened.Swap(true) }, fault)
}

func withoutLogin(r *http.Request) bool {
	user, password, _ := r.BasicAuth()
	return user != "me" || password != "hunter2"
}

func wantNoLogin(t *testing.T, server *servers.Server) {
	t.Helper()
	if len(server.Requests("")) == 0 {
		t.Error("the other server was not asked")
	}
	for _, request := range server.Requests("") {
		if request.Header.Get("Authorization") != "" {
			t.Errorf("%s got a credential", request.URL)
		}
	}
}

func botRepository(t *testing.T) (*servers.Repository, remote) {
	t.Helper()
	servers.OwnHome(t)
	repository := servers.NewRepository(t)
	repository.Add("bot", "1.0.0", servers.Files{"values.yaml": "a: 1", ".helmignore": "*.yaml"})
	return repository, remote{URL: repository.Address(), Chart: "bot", Version: "1.0.0"}
}

func TestARangeMovesAndNothingComesTwice(t *testing.T) {
	repository, exact := botRepository(t)
	ranged := remote{URL: exact.URL + "/", Chart: "bot", Version: "1.x"}
	run{}.all(t, exact, ranged)
	if kept(ranged, "values.yaml") != "a: 1" || kept(ranged, ".helmignore") != "" || len(repository.Requests("")) != 2 {
		t.Errorf("got the values %q after %d requests", kept(ranged, "values.yaml"), len(repository.Requests("")))
	}
	run{}.gives(t, exact, Cached, "1.0.0")
	run{}.gives(t, ranged, Cached, "1.0.0")
	repository.Add("bot", "1.1.0", nil)
	repository.Add("bot", "2.0.0", nil)
	run{}.gives(t, ranged, Fetched, "1.1.0")
	if indexes, archives := len(repository.Requests("index")), len(repository.Requests(".tgz")); indexes != 3 || archives != 2 {
		t.Errorf("got %d requests for the index and %d for archives, want 3 and 2", indexes, archives)
	}
}

func TestFaultsOfARepository(t *testing.T) {
	for cause, fault := range map[string]servers.Fault{
		"index.yaml promises":   onPath(".tgz", send(servers.Chart("bot", "1.0.0", nil))),
		"is not the index":      send([]byte("<html>Sign in</html>")),
		"answers 404 Not Found": onPath(".tgz", answer(404)),
		"helm repo add":         answer(401),
		"unexpected EOF":        onPath(".tgz", cutOff),
		"larger than 1 MiB":     send(make([]byte, 2<<20)),
	} {
		t.Run(cause, func(t *testing.T) {
			repository, wanted := botRepository(t)
			lower(t, &maxDownload, 1<<20)
			repository.Break(fault)
			_ = run{}.fails(t, wanted, cause)
			repository.Break(nil)
			run{}.gives(t, wanted, Fetched, "1.0.0")
		})
	}
}

func TestAServerThatHangsIsGivenUp(t *testing.T) {
	repository, wanted := botRepository(t)
	repository.Break(hang)
	_ = run{Options: Options{Timeout: 50 * time.Millisecond}}.fails(t, wanted, "longer than 50ms")
}

func TestPassingFaultsAreTriedAgain(t *testing.T) {
	for _, fault := range []servers.Fault{once(answer(429)), onPath(".tgz", once(cutOff))} {
		repository, wanted := botRepository(t)
		repository.Break(fault)
		run{}.gives(t, wanted, Fetched, "1.0.0")
	}
}

func TestWhatARepositoryLacksIsNamed(t *testing.T) {
	repository, _ := botRepository(t)
	_ = run{}.fails(t, remote{URL: repository.Address(), Chart: "bott"}, `"bot"`)
	_ = run{}.fails(t, remote{URL: repository.Address(), Chart: "bot", Version: "2.x"}, "no version 2.x; the newest is 1.0.0")
	_ = run{}.fails(t, remote{URL: "s3://" + repository.Host(), Chart: "bot"}, "needs a Helm plugin")
	_ = run{}.fails(t, remote{URL: "@ours", Chart: "bot"}, "no Helm repository is called ours")
}

func TestALoginGoesToItsOwnRepositoryOnly(t *testing.T) {
	repository, wanted := botRepository(t)
	writeFile(t, os.Getenv("HELM_REPOSITORY_CONFIG"), "repositories: [{name: ours, username: me, password: hunter2, url: "+repository.Address()+"}]")
	other, archive := servers.Web(t), servers.Chart("far", "1.0.0", nil)
	other.Put("/charts/far.tgz", archive)
	repository.List("listed", "1.0.0", other.URL+"/charts/far.tgz", archive)
	repository.List("moved", "1.0.0", "far.tgz", archive)
	repository.Break(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if withoutLogin(r) {
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			onPath("far", redirect(other.URL))(w, r, next)
		}
	})
	for _, chart := range []string{"listed", "moved"} {
		_ = run{hosts: Hosts{repository.Host()}}.fails(t, remote{URL: wanted.URL, Chart: chart}, other.Host()+" is not an allowed host")
	}
	for _, each := range []remote{wanted, {URL: "@ours", Chart: "bot"}, {URL: wanted.URL, Chart: "listed"}, {URL: wanted.URL, Chart: "moved"}} {
		run{}.gives(t, each, Fetched, "1.0.0")
	}
	wantNoLogin(t, other)
	_ = run{}.fails(t, remote{URL: repository.URL + "/charts-of-others", Chart: "bot"}, "401")
	_ = run{}.fails(t, remote{URL: repository.Address() + "/../private", Chart: "bot"}, "401")
	_ = run{}.fails(t, remote{URL: repository.Address() + "/index.yaml", File: true}, "401")
}

func TestErrorsHoldNoSecretOfTheURL(t *testing.T) {
	repository, _ := botRepository(t)
	repository.Break(answer(500))
	wanted := remote{URL: "http://me:hunter2@" + repository.Host() + "/charts?token=hunter2", Chart: "bot"}
	if said := fmt.Sprint(wanted, run{}.fails(t, wanted, "500")); strings.Contains(said, "hunter2") {
		t.Error(said)
	}
}

func TestTLSIsVerifiedAndNeverDropped(t *testing.T) {
	repository, _ := botRepository(t)
	secure := httptest.NewTLSServer(repository.Config.Handler)
	defer secure.Close()
	wanted := remote{URL: secure.URL + "/charts", Chart: "bot"}
	_ = run{}.fails(t, wanted, "certificate")

	authority := filepath.Join(t.TempDir(), "ca.pem")
	writeFile(t, authority, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})))
	writeFile(t, os.Getenv("HELM_REPOSITORY_CONFIG"), fmt.Sprintf("repositories: [{url: %q, caFile: %q}]", wanted.URL, authority))
	repository.Break(once(redirect(repository.URL)))
	_ = run{}.fails(t, wanted, "to plain HTTP")
	run{}.gives(t, wanted, Fetched, "1.0.0")
}

func TestBadArchives(t *testing.T) {
	whole := servers.Chart("bot", "1.0.0", nil)
	for cause, archive := range map[string][]byte{
		"leads outside":       servers.Archive("bot/", servers.Files{"../../x": ""}),
		"holds no Chart.yaml": servers.Archive("bot/", servers.Files{"values.yaml": ""}),
		"not a whole archive": whole[:30],
		"more than 1 MiB":     servers.Chart("bot", "1.0.0", servers.Files{"a": strings.Repeat("0", 2<<20)}),
		"more than 3 files":   servers.Chart("bot", "1.0.0", servers.Files{"a": "", "b": "", "c": ""}),
	} {
		servers.OwnHome(t)
		lower(t, &maxUnpacked, 1<<20)
		lower(t, &maxEntries, 3)
		web := servers.Web(t)
		web.Put("/bot.tgz", archive)
		_ = run{}.fails(t, remote{URL: web.URL + "/bot.tgz"}, cause)
		web.Put("/bot.tgz", whole)
		run{}.gives(t, remote{URL: web.URL + "/bot.tgz"}, Fetched, "")
	}
}

func TestLinksInAnArchiveStayInside(t *testing.T) {
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	for _, link := range [][2]string{{"a/near", "../b"}, {"a/far", "../../b"}, {"here", "."}, {"up", "here/.."}} {
		_ = archive.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: link[0], Linkname: link[1]})
	}
	_ = archive.WriteHeader(&tar.Header{Name: "up/escaped"})
	_ = archive.Close()
	around := t.TempDir()
	folder := filepath.Join(around, "copy")
	writeFile(t, filepath.Join(folder, "b"), "")
	err := unpack(&packed, folder, keepTop)
	for name, want := range map[string]bool{"copy/a/near": true, "copy/a/far": false, "escaped": false} {
		if _, statErr := os.Lstat(filepath.Join(around, name)); (statErr == nil) != want || err == nil {
			t.Errorf("%s: got %v, and from unpack %v", name, statErr, err)
		}
	}
}
