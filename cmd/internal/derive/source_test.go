package derive_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/dev/fixture"
)

// want is a fixture's comment. It lists, with semicolons between them, all that its line shows.
var want = regexp.MustCompile(`(?:#|//) want (.*)`)

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "cache")
	if err != nil || os.Setenv("SCOPECHECK_CACHE", cache) != nil {
		panic("no folder for the cache")
	}
	defer os.RemoveAll(cache)
	m.Run()
}

// TestSource reads the program in the folder app of each archive.
func TestSource(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			folder, wanted := unpack(t, path)
			found, err := derive.Read(t.Context(), []string{filepath.Join(folder, "app")}, derive.Options{})
			if err != nil || len(found.Unread) > 0 {
				t.Fatal(err, found.Unread)
			}
			if diff := cmp.Diff(wanted, describe(found, folder+"/")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

// unpack writes some archives' files, and gives what their comments want. A go.mod gets this project's requirements.
func unpack(t *testing.T, paths ...string) (folder string, wanted []string) {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	var files []txtar.File
	for _, path := range append(paths, "testdata/standin.txt") {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		files = append(files, archive.Files...)
	}
	for _, file := range files {
		if file.Name == "go.mod" {
			_, requirements, _ := strings.Cut(readOwn(t, "go.mod"), "\n")
			file.Data = slices.Concat(file.Data, []byte(requirements))
			write(t, filepath.Join(folder, "go.sum"), readOwn(t, "go.sum"))
		}
		write(t, filepath.Join(folder, file.Name), string(file.Data))
		for i, line := range strings.Split(string(file.Data), "\n") {
			if match := want.FindStringSubmatch(line); match != nil {
				for item := range strings.SplitSeq(match[1], "; ") {
					wanted = append(wanted, fmt.Sprintf("%s:%d %s", file.Name, i+1, item))
				}
			}
		}
	}
	slices.Sort(wanted)
	return folder, wanted
}

// describe gives lines such as "main.go:7 get,update leases.coordination.k8s.io lock @own optional".
func describe(found evidence.Evidence, prefix string) []string {
	verbs := map[[2]string][]string{}
	for _, request := range found.Requests {
		target := strings.Fields(request.Spelling() + " " + request.Name + " @" + placeName(request.Place) + " " + request.Account)
		if request.Optional {
			target = append(target, "optional")
		}
		key := [2]string{strings.TrimPrefix(request.At.String(), prefix), strings.Join(target, " ")}
		verbs[key] = append(verbs[key], request.Verb)
	}
	lines := map[string]bool{}
	for key, list := range verbs {
		slices.Sort(list)
		lines[key[0]+" "+strings.Join(slices.Compact(list), ",")+" "+key[1]] = true
	}
	for label, notes := range map[string][]evidence.Note{"unresolved": found.Unresolved, "remark": found.Remarks, "unread": found.Unread} {
		for _, note := range notes {
			lines[strings.TrimPrefix(note.At.String(), prefix)+" "+label] = true
		}
	}
	return slices.Sorted(maps.Keys(lines))
}

func placeName(place evidence.Place) string {
	if place == evidence.OwnNamespace {
		return "own"
	}
	return place.Namespace + string(place.Scope)
}

func readOwn(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(fixture.Root(), name))
	must(t, err)
	return string(text)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
