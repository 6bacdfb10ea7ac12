package fetch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"scopecheck/cmd/internal/dev/servers"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/store"
)

type remote = release.Remote

// run is one fetch of a fixed list.
type run struct {
	Options
	hosts Hosts
}

func (r run) all(t *testing.T, remotes ...remote) []Outcome {
	t.Helper()
	r.Timeout = cmp.Or(r.Timeout, time.Minute)
	outcomes, err := All(t.Context(), r.Options, func() (Reading, error) { return Reading{remotes, r.hosts}, nil })
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func (r run) gives(t *testing.T, wanted remote, state State, version string) {
	t.Helper()
	if got := r.all(t, wanted)[0]; got.Err != nil || got.State != state || got.Version != version {
		t.Errorf("%s: got state %d, version %q and %v; want %d and %q", wanted, got.State, got.Version, got.Err, state, version)
	}
}

func (r run) fails(t *testing.T, wanted remote, cause string) error {
	t.Helper()
	got := r.all(t, wanted)[0]
	if got.State != Failed || !strings.Contains(fmt.Sprint(got.Err), cause) {
		t.Errorf("%s: got state %d and %v; want a failure with %q", wanted, got.State, got.Err, cause)
	}
	if kept, found := store.Find(wanted); found {
		t.Errorf("%s failed, but is kept at %s", wanted, kept.Path)
	}
	return got.Err
}

// kept gives the text of a file of a remote's copy, or "".
func kept(wanted remote, name string) string {
	found, _ := store.Find(wanted)
	text, _ := os.ReadFile(filepath.Join(found.Path, name))
	return string(text)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := safefs.WriteWhole(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func lower[T any](t *testing.T, limit *T, to T) {
	t.Helper()
	before := *limit
	*limit = to
	t.Cleanup(func() { *limit = before })
}

func TestFetchFollowsWhatTheFetchedRefersTo(t *testing.T) {
	servers.OwnHome(t)
	web := servers.Web(t)
	web.Put("/a", []byte("/b"))
	web.Put("/b", []byte("/c"))
	web.Put("/c", nil)
	follow := func() (reading Reading, _ error) {
		for next := "/a"; next != ""; {
			file := remote{URL: web.URL + next, File: true}
			reading.Remotes, next = append(reading.Remotes, file), kept(file, "")
		}
		return reading, nil
	}
	if outcomes, err := All(t.Context(), Options{Timeout: time.Minute}, follow); err != nil || len(outcomes) != 3 || len(web.Requests("")) != 3 {
		t.Fatalf("got %v and %v after %d requests, want three of each", outcomes, err, len(web.Requests("")))
	}

	// Only the outdated copy of /a leads to /b, so the failure of /b is of no account.
	web.Put("/a", nil)
	web.Break(onPath("/b", answer(404)))
	if outcomes, err := All(t.Context(), Options{Timeout: time.Minute}, follow); err != nil || len(outcomes) != 1 || outcomes[0].State != Fetched {
		t.Errorf("got %v and %v, want /a alone", outcomes, err)
	}
}

func TestEndlessReferencesEnd(t *testing.T) {
	servers.OwnHome(t)
	web, round := servers.Web(t), 0
	web.Put("/a", nil)
	_, err := All(t.Context(), Options{Timeout: time.Minute}, func() (Reading, error) {
		round++
		return Reading{Remotes: []remote{{URL: fmt.Sprint(web.URL, "/a?", round), File: true}}}, nil
	})
	if err == nil || !strings.Contains(err.Error(), "no end") {
		t.Errorf("got %v", err)
	}
}

func TestOneDeadServerLeavesTheRest(t *testing.T) {
	servers.OwnHome(t)
	dead, alive := servers.NewRepository(t), servers.NewRepository(t)
	dead.Break(answer(503))
	alive.Add("c", "1.0.0", nil)
	got := run{}.all(t, remote{URL: dead.Address(), Chart: "a"}, remote{URL: dead.Address(), Chart: "b"}, remote{URL: alive.Address(), Chart: "c"})
	if got[0].State != Failed || got[1].State != Failed || got[2].State != Fetched || len(dead.Requests("")) != attempts {
		t.Errorf("got %v after %d requests to the dead one", got, len(dead.Requests("")))
	}
}

func TestDryRunAndRefusedHostsContactNothing(t *testing.T) {
	servers.OwnHome(t)
	web := servers.Web(t)
	for _, wanted := range []remote{
		{URL: web.URL, Chart: "a"}, {URL: "oci://" + web.Host() + "/a"}, {URL: web.URL + "/a.git"}, {URL: web.URL + "/a.tgz"}, {URL: web.URL + "/a", File: true},
	} {
		run{Options: Options{DryRun: true}}.gives(t, wanted, Planned, "")
		_ = run{hosts: Hosts{"charts.example.com"}}.fails(t, wanted, web.Host()+" is not an allowed host")
	}
	if requests := web.Requests(""); len(requests) > 0 {
		t.Errorf("%s was asked for", requests[0].URL)
	}
}

func TestHostPatterns(t *testing.T) {
	hosts := Hosts{"Charts.example.com", "*.example.org", "registry.example.com:5000"}
	for host, allowed := range map[string]bool{
		"charts.example.com": true, "charts.example.com:8443": true, "a.b.example.org": true, "registry.example.com:5000": true,
		"example.org": false, "charts.example.com.example.net": false, "xcharts.example.com": false, "registry.example.com": false,
	} {
		if err := hosts.admit(host); (err == nil) != allowed {
			t.Errorf("%s: got %v", host, err)
		}
	}
	if (Hosts{}).admit("charts.example.com") == nil {
		t.Error("an empty list allows a host")
	}
}

func TestPickChoosesAsTheDeployersDo(t *testing.T) {
	offered := []string{"1.2", "1.2.0", "1.9.0", "v1.10.0", "1.11.0-rc.1", "2.0.0_build.7", "20260101", "latest"}
	for wanted, want := range map[remote]string{
		{}: "2.0.0_build.7", {Version: "1.x"}: "v1.10.0", {Version: "~1.9"}: "1.9.0", {Version: "1.2"}: "1.2", {Version: "1.10.0"}: "v1.10.0",
		{Version: ">=1.0.0-0 <2.0.0-0"}: "1.11.0-rc.1", {Version: "*", TagFilter: `^1\.`}: "1.9.0", {Version: "3.x"}: "", {Version: "main"}: "",
	} {
		if got, err := pick(wanted, offered); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q and %v, want %q", wanted.Version, got, err, want)
		}
	}
}
