//go:build e2e

package e2e_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"scopecheck/cmd/internal/dev/e2e/cluster"
	"scopecheck/cmd/internal/dev/servers"
)

// Helm publishes the charts and stores the logins. What it then picks for a range is what fetch must pick.
func TestFetchAgreesWithHelm(t *testing.T) {
	scopecheck := driver(t)
	servers.OwnHome(t)
	folder := t.TempDir()
	here := invocation{dir: folder, env: []string{"XDG_CACHE_HOME=" + t.TempDir()}}
	repository := behindLogin(t, http.FileServer(http.Dir(filepath.Join(folder, "published"))))
	registry := behindLogin(t, httputil.NewSingleHostReverseProxy(startRegistry(t))).Listener.Addr().String()
	login := []string{"--username", "me", "--password", "hunter2"}

	here.succeed(t, "helm", append([]string{"registry", "login", registry, "--plain-http"}, login...)...)
	writeFiles(t, folder, map[string]string{
		"bot/Chart.yaml":       "{apiVersion: v2, name: bot, version: 0.0.0}",
		"bot/templates/a.yaml": `{apiVersion: v1, kind: ConfigMap, metadata: {name: bot}, data: {picked: "is-{{ .Chart.Version }}-now"}}`,
	})
	for _, version := range []string{"1.2.0", "1.10.0+build.7", "1.11.0-rc.1", "2.0.0"} {
		here.succeed(t, "helm", "package", "bot", "--version", version, "--destination", "published")
		here.succeed(t, "helm", "push", "published/bot-"+version+".tgz", "oci://"+registry+"/charts", "--plain-http")
	}
	here.succeed(t, "helm", "repo", "index", "published")
	here.succeed(t, "helm", append([]string{"repo", "add", "ours", repository.URL}, login...)...)

	for _, address := range []string{repository.URL, "@ours", "oci://" + registry + "/charts"} {
		for _, version := range []string{"1.2.0", "1.x", "*", ">=1.0.0-0 <2.0.0-0"} {
			app := t.TempDir()
			writeFiles(t, app, map[string]string{"Chart.yaml": fmt.Sprintf(
				"{apiVersion: v2, name: app, version: 1.0.0, dependencies: [{name: bot, repository: %q, version: %q}]}", address, version)})
			here.succeed(t, scopecheck, "fetch", app)
			ours := parseObjects(t, here.succeed(t, scopecheck, "render", app))
			here.succeed(t, "helm", "dependency", "update", app, "--plain-http")
			helms := parseObjects(t, here.succeed(t, "helm", "template", app))
			if got, want := fmt.Sprint(ours[0].Body["data"]), fmt.Sprint(helms[0].Body["data"]); got != want {
				t.Errorf("%s at %s: got %s, but Helm %s", address, version, got, want)
			}

			// Helm's lock is all that is left of its choice.
			must(t, os.RemoveAll(filepath.Join(app, "charts")))
			here.run(t, scopecheck, "fetch", app).expect(t, 0, "0 fetched, 1 in the cache already")
		}
	}
}

func behindLogin(t *testing.T, next http.Handler) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, given, _ := r.BasicAuth(); user != "me" || given != "hunter2" {
			w.Header().Set("WWW-Authenticate", `Basic realm="charts"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server
}

func startRegistry(t *testing.T) *url.URL {
	t.Helper()
	crane, err := cluster.Tool("crane")
	must(t, err)
	ports, err := cluster.FreePorts(1)
	must(t, err)
	host := fmt.Sprintf("127.0.0.1:%d", ports[0])
	command := exec.CommandContext(t.Context(), crane, "registry", "serve", "--address", host)
	must(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	for range 300 {
		if connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", host); err == nil {
			must(t, connection.Close())
			return &url.URL{Scheme: "http", Host: host}
		}
		time.Sleep(200 * time.Millisecond)
	}
	t.Fatal("the registry does not start")
	return nil
}
