package fetch

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"scopecheck/cmd/internal/dev/servers"
)

func chartLayer(version string) servers.Layer {
	return servers.Layer{Type: servers.ChartLayer, Content: servers.Chart("bot", version, servers.Files{"values.yaml": version})}
}

func botRegistry(t *testing.T) (*servers.Registry, remote) {
	t.Helper()
	servers.OwnHome(t)
	registry := servers.NewRegistry(t)
	registry.Push("charts/bot", "1.0.0", chartLayer("1.0.0"))
	return registry, remote{URL: "oci://" + registry.Host() + "/charts", Chart: "bot", Version: "1.0.0"}
}

func TestARegistryServesTagsRangesAndDigests(t *testing.T) {
	registry, exact := botRegistry(t)
	digest := registry.Push("charts/bot", "1.1.0_7", servers.Layer{Type: "provenance", Content: []byte("signed")}, chartLayer("1.1.0+7"))
	whole := exact.URL + "/bot"
	for wanted, want := range map[remote]string{
		exact: "1.0.0", {URL: registry.Host() + "/charts", Chart: "bot", Version: "1.x"}: "1.1.0+7", {URL: whole}: "1.1.0+7",
		{URL: whole, Version: "1.1.0+7"}: "1.1.0+7", {URL: whole, Version: digest}: "1.1.0+7", {URL: whole, Version: "1.0.0@" + digest}: "1.1.0+7",
		{URL: whole, Version: "*", TagFilter: `^1\.0`}: "1.0.0",
	} {
		if got := (run{}).all(t, wanted)[0]; kept(wanted, "values.yaml") != want {
			t.Errorf("%s: got %q and %v, want %s", wanted, kept(wanted, "values.yaml"), got.Err, want)
		}
	}
	if blobs := len(registry.Requests("/blobs/")); blobs != 2 {
		t.Errorf("got %d downloads of two charts", blobs)
	}
	run{}.gives(t, remote{URL: whole + ":1.0.0"}, Fetched, "1.0.0")
	_ = run{}.fails(t, remote{URL: whole, Version: "1.0.1"}, "no version 1.0.1")
}

func TestAnArtifactsLayerAndItsMovingTag(t *testing.T) {
	registry, _ := botRegistry(t)
	layer := func(kind, text string) servers.Layer {
		return servers.Layer{Type: kind, Content: servers.Archive("", servers.Files{"deploy/a.yaml": text})}
	}
	first := remote{URL: "oci://" + registry.Host() + "/manifests-of-bot", Version: "latest"}
	second, absent := first, first
	second.Layer, absent.Layer = "second", "third"
	for _, edition := range []string{"old", "new"} {
		registry.Push("manifests-of-bot", "latest", layer("first", edition+" first"), layer("second", edition+" second"))
		run{}.all(t, first, second)
		if got := kept(first, "deploy/a.yaml") + ", " + kept(second, "deploy/a.yaml"); got != edition+" first, "+edition+" second" {
			t.Errorf("got %q for the %s one", got, edition)
		}
	}
	_ = run{}.fails(t, absent, "no layer third")
}

func TestFaultsOfARegistry(t *testing.T) {
	forged := chartLayer("1.0.0").Content
	forged[len(forged)-1]++
	for cause, fault := range map[string]servers.Fault{
		"mismatched digest":   onPath("/blobs/", send(forged)),
		"helm registry login": answer(403),
		"answers 502":         answer(502),
	} {
		registry, wanted := botRegistry(t)
		registry.Break(fault)
		_ = run{}.fails(t, wanted, cause)
		registry.Break(onPath("/blobs/", once(cutOff)))
		run{}.gives(t, wanted, Fetched, "1.0.0")
	}
}

func TestARegistryGetsItsOwnLoginOnly(t *testing.T) {
	for _, file := range []func() string{
		func() string { return os.Getenv("HELM_REGISTRY_CONFIG") },
		func() string { return filepath.Join(os.Getenv("DOCKER_CONFIG"), "config.json") },
	} {
		registry, wanted := botRegistry(t)
		other := servers.NewRegistry(t)
		other.Push("charts/bot", "1.0.0", chartLayer("1.0.0"))
		challenge := func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			w.Header().Set("WWW-Authenticate", `Basic realm="charts"`)
			w.WriteHeader(http.StatusUnauthorized)
		}
		registry.Break(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if withoutLogin(r) {
				challenge(w, r, next)
			} else {
				onPath("/blobs/", redirect(other.URL))(w, r, next)
			}
		})
		_ = run{}.fails(t, wanted, "wants a login")
		writeFile(t, file(), fmt.Sprintf(`{"auths": {%q: {"auth": %q}}}`, registry.Host(), base64.StdEncoding.EncodeToString([]byte("me:hunter2"))))
		run{}.gives(t, wanted, Fetched, "1.0.0")
		other.Break(challenge)
		_ = run{}.fails(t, remote{URL: "oci://" + other.Host() + "/charts/bot"}, "wants a login")
		wantNoLogin(t, other.Server)
	}
}

func TestAnIndexMayPointIntoARegistry(t *testing.T) {
	_, inRegistry := botRegistry(t)
	repository := servers.NewRepository(t)
	repository.List("bot", "1.0.0", inRegistry.URL+"/bot:1.0.0", nil)
	run{}.gives(t, remote{URL: repository.Address(), Chart: "bot"}, Fetched, "1.0.0")
}

func TestARegistrysTokenServerMustBeAllowedToo(t *testing.T) {
	registry, wanted := botRegistry(t)
	tokens := servers.Web(t)
	tokens.Put("/token", []byte(`{"token": "for-anyone"}`))
	lacksToken := func(r *http.Request) bool { return r.Header.Get("Authorization") != "Bearer for-anyone" }
	registry.Break(when(lacksToken, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("WWW-Authenticate", `Bearer realm="`+tokens.URL+`/token",service="registry",scope="repository:charts/bot:pull"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	_ = run{hosts: Hosts{registry.Host()}}.fails(t, wanted, tokens.Host()+" is not an allowed host")
	run{}.gives(t, wanted, Fetched, "1.0.0")
	if asked := len(tokens.Requests("")); asked != 1 {
		t.Errorf("asked for %d tokens, want one for all requests", asked)
	}
}
