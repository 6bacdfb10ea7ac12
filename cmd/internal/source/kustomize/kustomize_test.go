package kustomize_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/kustomize"
)

const base = `
-- repo/.git/config --
-- repo/base/kustomization.yaml --
resources: [account.yaml]
-- repo/base/account.yaml --
# The account.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
automountServiceAccountToken: true
-- outside/kustomization.yaml --
configMapGenerator: [{name: private}]
`

func build(t *testing.T, overlay string) (kustomize.Result, error) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(base + "-- repo/overlay/kustomization.yaml --\n" + overlay)))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	return kustomize.Build(t.Context(), "repo/overlay", kustomize.Options{})
}

func TestObjectsPointToTheirBase(t *testing.T) {
	built, err := build(t, "resources: [../base]\nnamePrefix: prod-\nnamespace: shop\nconfigMapGenerator: [{name: flags, options: {disableNameSuffixHash: true}}]")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, object := range built.Objects {
		got = append(got, object.Namespace("")+"/"+object.Name()+" "+object.File)
		if annotations := manifest.Table(object.Body, "metadata", "annotations"); len(annotations) > 0 {
			t.Errorf("%s gained annotations: %v", object.Name(), annotations)
		}
	}
	want := []string{"shop/prod-web repo/base/account.yaml", "shop/prod-flags repo/overlay/kustomization.yaml"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
	if file, line := built.Objects[0].Lines("automountServiceAccountToken"); file != "repo/base/account.yaml" || line != 6 {
		t.Errorf("the field is at %s:%d", file, line)
	}
}

func TestNothingIsFetched(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("fetched %s", r.URL) }))
	defer server.Close()

	for _, field := range []string{"resources", "bases", "components", "generators", "transformers", "validators"} {
		built, err := build(t, field+": ['"+server.URL+"/org/repo//base?ref=v1']")
		if err != nil || len(built.Unread) != 1 || !built.Unread[0].Expected || built.Unread[0].File != "repo/overlay/kustomization.yaml" {
			t.Errorf("%s: unread %+v, error %v", field, built.Unread, err)
		}
	}
	built, err := build(t, "resources: [../base]\npatches: [{path: '"+server.URL+"/patch.yaml'}]")
	if err != nil || len(built.Unread) != 1 || built.Unread[0].Wanted == nil || !built.Unread[0].Wanted.File {
		t.Errorf("a remote patch gave %+v, error %v", built.Unread, err)
	}
	_, err = build(t, "resources: [../base]\ncrds: ['"+server.URL+"/schema.yaml']")
	if err == nil || !strings.Contains(err.Error(), "never fetched") {
		t.Errorf("a remote schema gave %v", err)
	}
}

func TestNothingIsFetchedForAKustomizationThatIsALink(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("fetched %s", r.URL) }))
	defer server.Close()

	t.Chdir(t.TempDir())
	text := "resources: ['" + server.URL + "/org/repo//base?ref=v1']"
	if err := errors.Join(os.WriteFile("other.yaml", []byte(text), 0o600), os.Symlink("other.yaml", "kustomization.yaml")); err != nil {
		t.Fatal(err)
	}
	if built, err := kustomize.Build(t.Context(), ".", kustomize.Options{}); err != nil || len(built.Unread) != 1 || built.Unread[0].Wanted == nil {
		t.Errorf("unread %+v, error %v", built.Unread, err)
	}
}

func TestHelmChartsAreLeftOut(t *testing.T) {
	built, err := build(t, "resources: [../base]\nhelmCharts: [{name: cache}]")
	if err != nil || len(built.Objects) != 1 || len(built.Unread) != 1 || !strings.Contains(built.Unread[0].Cause, "cache") {
		t.Errorf("built %+v, error %v", built, err)
	}
}

func TestBadKustomizations(t *testing.T) {
	for overlay, want := range map[string]string{
		"resources: [../../outside]":                                "outside the repository",
		"resources: [absent.yaml]":                                  "absent.yaml",
		"resources: ['https://git.test/org/repo//base', typo.yaml]": "typo.yaml",
		"resourses: [../base]":                                      `unknown field "resourses"`,
		"resources: [.]":                                            "cycle",
		"generators: [plugin.yaml]\n-- repo/overlay/plugin.yaml --\napiVersion: example.test/v1\nkind: Gen\nmetadata:\n  name: gen\n" +
			"  annotations: {config.kubernetes.io/function: 'exec: {path: ./absent}'}": "plugins disabled",
	} {
		_, err := build(t, overlay)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "repo/overlay/kustomization.yaml: ") {
			t.Errorf("%s: got %v, want %q", overlay, err, want)
		}
	}
}

func TestEveryDocumentOfUTF16IsRead(t *testing.T) {
	const account = "apiVersion: v1\r\nkind: ServiceAccount\r\nmetadata: {name: %s}\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(fmt.Sprintf(account+"---\r\n"+account, "one", "two"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"kustomization.yaml": "resources: [wide.yaml]", "wide.yaml": wide} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if built, err := kustomize.Build(t.Context(), ".", kustomize.Options{}); err != nil || len(built.Objects) != 2 {
		t.Errorf("%d objects, want 2; error %v", len(built.Objects), err)
	}
}
