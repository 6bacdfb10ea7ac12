package project_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"scopecheck/cmd/internal/derive/project"
	"scopecheck/cmd/internal/safefs"
)

// around writes a repository. Each of the files is "PATH: TEXT", or a folder that holds a main package.
func around(t *testing.T, remote string, files ...string) *project.Project {
	t.Helper()
	root := t.TempDir()
	for _, file := range files {
		name, text, hasText := strings.Cut(file, ": ")
		if !hasText {
			name, text = name+"/main.go", "package main\n\nfunc main() {}\n"
		}
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return project.Around(safefs.Checkout{Root: root, Remotes: []string{"git.example/" + remote}})
}

func TestProgram(t *testing.T) {
	several := []string{"cmd/controller", "cmd/speaker", "cmd/widget-gc", "hack/generate"}
	for _, c := range []struct {
		name, remote   string
		files          []string
		image, command string
		want           string
	}{
		{"the only main, tools aside", "acme/widget", []string{"cmd", "hack/generate", "examples/demo"}, "acme/widget:1", "/manager", "cmd"},
		{"another's image", "acme/widget", []string{"cmd"}, "library/redis:7", "", ""},
		{"the name in the registry's host alone", "acme/widget", []string{"cmd"}, "widget.example/redis", "", ""},
		{"a shell", "acme/widget", []string{"cmd"}, "acme/widget", "/bin/sh -c run", ""},
		{"a script", "acme/widget", []string{"cmd"}, "acme/widget", "/hooks/clean.sh", ""},
		{"another binary of the image", "acme/widget", []string{"cmd"}, "acme/widget", "kubectl", ""},
		{"a companion image", "acme/widget", []string{"cmd"}, "acme/widget-ui", "", ""},
		{"the command", "acme/widget", several, "acme/widget", "/usr/bin/speaker", "cmd/speaker"},
		{"the command behind an init", "acme/widget", several, "acme/widget", "tini -- speaker", "cmd/speaker"},
		{"the command without the project's name", "acme/widget", several, "acme/widget", "gc", "cmd/widget-gc"},
		{"the image's last element", "acme/widget", several, "widget/speaker@sha256:0", "", "cmd/speaker"},
		{"two that may be meant", "acme/widget", []string{"cmd/one", "cmd/two"}, "acme/widget", "", ""},
		{"an image that leaves out the owner's name", "acmedb/acme-operator", []string{"cmd"}, "acmedb/operator", "", "cmd"},
		{"another's operator", "acmedb/acme-operator", []string{"cmd"}, "other/operator", "", ""},
		{"the name's words in another order", "acme/store-csi-driver", []string{"cmd"}, "registry.example/csi-store/driver", "", "cmd"},
		{"the operator's manager", "org/acme-operator", []string{"cmd/acme-manager", "cmd/watcher"}, "org/acme-operator", "", "cmd/acme-manager"},
		{"what an operator runs", "acme-operator/acme-operator", []string{"cmd"}, "acme-operator/acme", "", ""},
		{"a nested module", "acme/mono", []string{"shop/go.mod: module example.test/shop/v2", "shop", "cli"}, "acme/shop", "", "shop"},
		{
			"a Dockerfile", "acme/widget",
			[]string{"cmd/one", "cmd/two", "Dockerfile: FROM go\nRUN go build -o /out/app ./cmd/two\nFROM base\nENTRYPOINT [\"/app\"]"},
			"acme/widget", "", "cmd/two",
		},
		{
			"goreleaser", "acme/widget",
			[]string{"cmd/one", "cmd/two", ".goreleaser.yaml: builds: [{main: ./cmd/one, binary: agent}]"},
			"acme/widget", "/agent", "cmd/one",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, got := around(t, c.remote, c.files...), ""
			if main := p.Program(project.Container{Image: c.image, Command: strings.Fields(c.command)}); main != nil {
				got, _ = filepath.Rel(p.Root, main.Folder)
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnImageGivesItsArguments(t *testing.T) {
	for _, c := range []struct{ lines, given, want string }{
		{`ENTRYPOINT ["/widget", "-v"];CMD ["serve"]`, "", "-v serve"},
		{`ENTRYPOINT ["/widget", "-v"];CMD ["serve"]`, "certs", "-v certs"},
		{`ENTRYPOINT ["/tini", "--", "/widget"];CMD ["serve"]`, "", "serve"},
		{`ENTRYPOINT /widget -v`, "", "-v"},
		{`ENTRYPOINT ["/widget", "-v"];FROM first`, "", "-v"},
		{`ENTRYPOINT ["/widget", "-v"];FROM other`, "", ""},
		{`CMD ["/widget", "-v"]`, "", "-v"},
		{`CMD ["/widget", "-v"]`, "/widget certs", "certs"},
	} {
		p := around(t, "acme/widget", "cmd/widget", "Dockerfile: FROM base AS first\n"+strings.ReplaceAll(c.lines, ";", "\n"))
		if got := p.Program(project.Container{Image: "acme/widget"}).Start.Args(strings.Fields(c.given)); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s, given %q: got %q, want %q", c.lines, c.given, got, c.want)
		}
	}
}
