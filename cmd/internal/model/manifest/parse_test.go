package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"scopecheck/cmd/internal/dev/fixture"
	"scopecheck/cmd/internal/model/manifest"
)

const clean = `apiVersion: v1
kind: ServiceAccount
metadata:
  name: one
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: two
`

func account(name string) string {
	return `{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "` + name + `"}}`
}

func bodies(t *testing.T, text string) []map[string]any {
	t.Helper()
	objects, err := manifest.Parse([]byte(text), "file.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var found []map[string]any
	for _, object := range objects {
		found = append(found, object.Body)
	}
	return found
}

func TestEveryFormGivesTheCleanFilesObjects(t *testing.T) {
	wide := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String(clean)
		return text
	}
	for name, text := range map[string]string{
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte-order mark":   "\ufeff" + clean,
		"UTF-16 LE":         wide(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":         wide(unicode.BigEndian, unicode.UseBOM),
		"UTF-16, no mark":   wide(unicode.LittleEndian, unicode.IgnoreBOM),
		"empty documents":   "---\n# nothing\n---\nnull\n---\n{}\n--- # note\n" + clean + "...\n---\n",
		"trimmed marker":    strings.Replace(clean, "---\n", "---", 1),
		"JSON values":       account("one") + "\n" + account("two"),
		"JSON array":        "[" + account("one") + ",\n\t" + account("two") + "]",
		"List":              "apiVersion: v1\nkind: List\nitems:\n- " + account("one") + "\n- " + account("two"),
		"typed List":        "apiVersion: v1\nkind: ServiceAccountList\nitems:\n- metadata: {name: one}\n- metadata: {name: two}",
		"merge keys":        "kind: List\nitems:\n- &first " + account("one") + "\n- {<<: *first, metadata: {name: two}}",
		"helm's debug log":  "install.go:225: 2026-01-01 [debug] Original chart version: \"\"\n\n---\n" + clean,
		"helm's dry run":    "NAME: rel\nCOMPUTED VALUES:\nkind: x\n\nHOOKS:\nMANIFEST:\n---\n" + clean + "\nNOTES:\nThanks: for: this\n",
		"appended with BOM": strings.Replace(clean, "---\n", "---\n\ufeff", 1),
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(bodies(t, clean), bodies(t, text)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	laughs := "a0: &a0 " + strings.Repeat("x", 100_000) + "\nlist: [" + strings.Repeat("*a0, ", 90) + "]"
	for text, want := range map[string]string{
		clean + "---\nkind: [":                  "file.yaml: line 11: broken YAML",
		clean + "---\nkind: Pod":                "file.yaml: line 11: the Pod has no apiVersion",
		"name: {{ .Values.secret }}":            "is this a template that was not rendered?",
		"kind: Pod\nname: caf\xe9":              "file.yaml: line 2: not UTF-8 or UTF-16",
		"a: [" + strings.Repeat(",", 3_000_001): "more than the limit of 3000000 lines or entries",
		"metadata:\n\tname: one":                "line 2 is indented with a tab",
		"apiVersion:\u00a0v1\nkind: Pod":        "line 1 has a no-break space",
		strings.Repeat("a\n---\n", 2000):        "line 2001: not read from here on, after 1000 bad documents",
		laughs:                                  "its aliases expand beyond the limit",
		"a: " + strings.Repeat("[", 300) + "x" + strings.Repeat("]", 300): "nested deeper than the limit",
	} {
		if _, err := manifest.Parse([]byte(text), "file.yaml"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLinesFindAFieldOrItsParent(t *testing.T) {
	objects, err := manifest.Parse([]byte(clean), "file.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for want, path := range map[int][]any{6: {}, 9: {"metadata", "name"}, 8: {"metadata", "labels", 3}} {
		if _, line := objects[1].Lines(path...); line != want {
			t.Errorf("%v is on line %d, want %d", path, line, want)
		}
	}
}

func TestNoTextPassesSilently(t *testing.T) {
	pieces := []string{"\n", "\r\n", "---", "...", ": ", "- ", "[", "]", "{", "}", "&a ", "*a", "<<: ", "!!int ", "\ufeff", "\x00", "kind", "items"}
	fixture.Property(t, func(t *rapid.T) {
		noise := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "noise"), "")
		objects, err := manifest.Parse([]byte(clean+"---\n"+noise), "file.yaml")
		if len(objects) != 2 {
			t.Fatalf("%d objects beside a bad document, want 2: %v", len(objects), err)
		}
		if err != nil && !strings.HasPrefix(err.Error(), "file.yaml: line ") {
			t.Fatalf("the error names no place: %v", err)
		}
	})
}
