package fetch

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/servers"
)

func TestAProgramsModulesComeFromAnAllowedProxy(t *testing.T) {
	servers.OwnHome(t)
	git, proxy, modules := servers.NewGit(t), servers.Web(t), t.TempDir()
	for name, value := range map[string]string{"GOPROXY": proxy.URL, "GOMODCACHE": modules, "GOFLAGS": "-modcacherw", "GOSUMDB": "off", "GONOPROXY": "none"} {
		t.Setenv(name, value)
	}
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	_, _ = archive.Create("example.com/client@v1.0.0/client.go")
	_ = archive.Close()
	proxy.Put("/example.com/client/@v/v1.0.0.zip", zipped.Bytes())
	proxy.Put("/example.com/client/@v/v1.0.0.mod", []byte("module example.com/client\n"))
	proxy.Put("/example.com/client/@v/v1.0.0.info", []byte(`{"Version": "v1.0.0"}`))
	commit := git.Commit(servers.Files{"go.mod": "module bot\n\ngo 1.21\n\nrequire example.com/client v1.0.0\n", "cmd/bot/main.go": ""})
	wanted := remote{URL: git.Address(), Version: commit, Program: "cmd/bot"}

	refused := run{hosts: Hosts{git.Host()}}.all(t, wanted)[0]
	if refused.State != Failed || !strings.Contains(fmt.Sprint(refused.Err), "allowed hosts") || len(proxy.Requests("")) > 0 {
		t.Errorf("got %v after %d requests to the proxy", refused.Err, len(proxy.Requests("")))
	}
	run{hosts: Hosts{git.Host(), proxy.Host()}}.gives(t, wanted, Cached, commit)
	if _, err := os.Stat(filepath.Join(modules, "example.com", "client@v1.0.0", "client.go")); err != nil {
		t.Error(err)
	}
}
