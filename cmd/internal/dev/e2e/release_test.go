//go:build e2e

package e2e_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"scopecheck/cmd/internal/dev/e2e/cluster"
)

// forge serves the project's repository and its releases on loopback, at the paths that GitHub uses.
type forge struct {
	user
	server, url string
	// release is the folder of the current version's files.
	release string
}

func newForge(u user) forge {
	u.t.Helper()
	root := u.t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	u.t.Cleanup(server.Close)
	site := forge{u, server.URL, server.URL + "/scopecheck", filepath.Join(root, "scopecheck", "releases", "download", "v"+version(u.t))}
	must(u.t, os.MkdirAll(site.release, 0o755))
	u.shell(fmt.Sprintf(`git clone --quiet --bare %q %[2]q && cd %[2]q && git repack -adq && git update-server-info`,
		u.publish(), filepath.Join(root, "scopecheck.git"))).expect(u.t, 0)
	return site
}

func (f forge) archive() string {
	return filepath.Join(f.release, fmt.Sprintf("scopecheck_%s_%s_%s.tar.gz", version(f.t), runtime.GOOS, runtime.GOARCH))
}

// releasing publishes a file called scopecheck as this platform's binary.
func (f forge) releasing(binary string) forge {
	f.t.Helper()
	f.shell(fmt.Sprintf(`tar -c -C %q scopecheck | gzip -1 >%q && cd %q && sha256sum scopecheck_* >checksums.txt`,
		filepath.Dir(binary), f.archive(), f.release)).expect(f.t, 0)
	return f
}

// withHelm makes one of the pinned Helms the user's helm.
func (u user) withHelm(name string) user {
	u.t.Helper()
	helm, err := cluster.Tool(name)
	must(u.t, err)
	u.shell(fmt.Sprintf(`mkdir -p ~/.local/bin && ln -s %q ~/.local/bin/helm`, helm)).expect(u.t, 0)
	return u
}

func TestInstallScriptChoosesBetweenReleaseAndBuild(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	// Both binaries only say where they came from.
	writeFiles(t, u.home, map[string]string{
		"released/scopecheck": "#!/bin/sh\necho downloaded\n",
		".local/bin/make":     "#!/bin/sh\nmkdir -p \"$2/bin\"; printf '#!/bin/sh\\necho built\\n' >\"$2/bin/scopecheck\"\n",
	})
	site := newForge(u).releasing(filepath.Join(u.home, "released", "scopecheck"))
	u.shell("chmod +x ~/.local/bin/make; git clone --quiet "+site.url+".git clone").expect(t, 0)
	const install = `rm -rf 'my bin'; clone/scripts/install 'my bin'; 'my bin/scopecheck'`

	u.shell(install).expect(t, 0, "downloaded")
	u.shell("export SCOPECHECK_REPOSITORY=/a/path; "+install).expect(t, 0, "built")

	u.shell(fmt.Sprintf("echo >>%q; %s", site.archive(), install)).expect(t, 1, "does not match checksums.txt")
	u.shell(fmt.Sprintf(": >%q/checksums.txt; %s", site.release, install)).expect(t, 1, "does not match checksums.txt")
	u.shell("test ! -e 'my bin'").expect(t, 0)

	must(t, os.Remove(site.archive()))
	u.shell("git -C clone remote set-url origin "+strings.Replace(site.url, "://", "://me:hunter2@", 1)+".git").expect(t, 0)
	u.shell(install).expect(t, 0, "cannot download "+site.url+"/releases/download/", "built")
	u.shell("clone/scripts/install --no-build 'my bin'").expect(t, 2)
}
