package chart

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	// Helm's packages warn there of values that they skip.
	log.SetOutput(io.Discard)
	m.Run()
}

// tree is the files of a chart, by name.
type tree map[string]string

func chartYAML(name string, more ...string) string {
	return "apiVersion: v2\nversion: 1.0.0\nname: " + name + "\n" + strings.Join(more, "\n")
}

func configMap(name string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\n"
}

func (files tree) complete() tree {
	whole := tree{"Chart.yaml": chartYAML("app", "appVersion: 2.5.0")}
	maps.Copy(whole, files)
	return whole
}

func (files tree) write(t *testing.T) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "app")
	for name, text := range files.complete() {
		file := filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(file), 0o750))
		must(t, os.WriteFile(file, []byte(text), 0o600))
	}
	return folder
}

func (files tree) pack(t *testing.T) string {
	t.Helper()
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive, whole := tar.NewWriter(zipped), files.complete()
	for _, name := range slices.Sorted(maps.Keys(whole)) {
		must(t, archive.WriteHeader(&tar.Header{Name: "app/" + name, Size: int64(len(whole[name])), Mode: 0o600}))
		_, err := io.WriteString(archive, whole[name])
		must(t, err)
	}
	must(t, archive.Close())
	must(t, zipped.Close())
	return packed.String()
}

func (files tree) load(t *testing.T, options Options) *Chart {
	t.Helper()
	c, err := Load(files.write(t), options)
	must(t, err)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %q, want one with %q", errorText(err), part)
		}
	}
}

func namesIn(t *testing.T, c *Chart) string {
	t.Helper()
	rendered, err := c.Render(t.Context(), nil)
	must(t, err)
	var names []string
	for _, object := range rendered.Objects {
		names = append(names, object.Name())
	}
	return strings.Join(names, " ")
}
