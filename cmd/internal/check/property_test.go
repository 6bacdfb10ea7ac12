package check

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"mvdan.cc/sh/v3/shell"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/policy/library"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/source/chart"
)

// TestNoFindingIsLost holds the search to three properties, on seeded charts, or on those of SCOPECHECK_CHARTS,
// a list of folders or patterns.
func TestNoFindingIsLost(t *testing.T) {
	const seeds = 12
	var folders []string
	for pattern := range strings.FieldsSeq(os.Getenv("SCOPECHECK_CHARTS")) {
		matches, err := filepath.Glob(pattern)
		must(t, err)
		folders = append(folders, matches...)
	}
	if len(folders) == 0 {
		for seed := range uint64(seeds) {
			folders = append(folders, generatedChart(t, seed))
		}
	}
	var checked tally
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			run := searchOf(t, folder)
			checked.visited += run.everyFailureIsAccountedFor(t)
			checked.repeated += run.oneRenderAgrees(t)
			checked.renamed += run.namesChangeNoFailure(t)
		})
	}
	t.Logf("%+v", checked)
	if checked.visited == 0 || checked.repeated == 0 || checked.renamed == 0 {
		t.Errorf("a property had nothing to hold: %+v", checked)
	}
}

// tally counts the failures of visited renders, the findings that were rendered again, and the renamings.
type tally struct{ visited, repeated, renamed int }

var (
	quickEngine = sync.OnceValue(func() *engine.Engine {
		lib, _ := library.Embedded()
		return engine.New(lib)
	})
	plainEngine = sync.OnceValues(func() (*engine.Engine, error) { return engine.NewPlain(quickEngine().Library()) })
)

type searched struct {
	folder string
	input  source.Input
	// report holds the findings as they are printed, and parts those that stand behind them too.
	report, parts []verdict.Finding
	visits        map[string]release.Release
	plain         Checker
}

func load(t *testing.T, folder, flags string) source.Input {
	t.Helper()
	words, err := shell.Fields(flags, nil)
	must(t, err)
	options := source.Options{Target: chart.Options{Namespace: "demo", KubeVersion: "1.34.0"}, Names: quickEngine().Library().Names()}
	lists := map[string]*[]string{"--set": &options.Values.Set, "--set-string": &options.Values.SetString, "--set-json": &options.Values.SetJSON}
	for pair := range slices.Chunk(words, 2) {
		*lists[pair[0]] = append(*lists[pair[0]], pair[1])
	}
	inputs, err := source.Load(t.Context(), []string{folder}, options)
	must(t, err)
	return inputs[0]
}

func searchOf(t *testing.T, folder string) searched {
	t.Helper()
	plain, err := plainEngine()
	must(t, err)
	run := searched{folder: folder, input: load(t, folder, ""), visits: map[string]release.Release{}, plain: Checker{Engine: plain}}
	checker := Checker{Engine: quickEngine(), Search: true, Visit: func(flags string, rel release.Release) { run.visits[flags] = rel }}
	results, err := checker.Run(t.Context(), []source.Input{run.input})
	must(t, err)
	if len(results[0].Errors) > 0 {
		t.Skip(results[0].Errors)
	}
	run.report = slices.Concat(results[0].Findings, results[0].Left)
	run.parts = withParts(run.report)
	return run
}

func withParts(findings []verdict.Finding) []verdict.Finding {
	all := slices.Clone(findings)
	for _, finding := range findings {
		all = append(all, finding.Parts...)
	}
	return all
}

// everyFailureIsAccountedFor judges each visited render afresh. The report must hold each failure, or say why not.
func (s searched) everyFailureIsAccountedFor(t *testing.T) (failures int) {
	t.Helper()
	for flags, rel := range s.visits {
		judged, err := s.plain.judge(s.input)(t.Context(), rel, nil)
		must(t, err)
		for _, found := range judged.Findings {
			if found.Level != verdict.Failure {
				continue
			}
			failures++
			for _, fault := range found.Faults {
				if !slices.ContainsFunc(s.parts, func(reported verdict.Finding) bool {
					isExplained := reported.Excuse != "" || reported.Level == verdict.Skipped
					return slices.Contains(reported.Faults, fault) && (reported.Level == verdict.Failure || isExplained)
				}) {
					t.Errorf("under %s the report loses: %s", flags, found.Summary)
				}
			}
		}
	}
	return failures
}

func (s searched) once(t *testing.T, folder, flags string) []verdict.Finding {
	t.Helper()
	results, err := s.plain.Run(t.Context(), []source.Input{load(t, folder, flags)})
	must(t, err)
	return withParts(results[0].Findings)
}

// oneRenderAgrees renders each finding with its flags, under the whole policy and without any cache.
func (s searched) oneRenderAgrees(t *testing.T) (repeated int) {
	t.Helper()
	for _, reported := range s.report {
		if !isFault(reported) || strings.Contains(" "+reported.Reproduce, " --is-upgrade") || strings.Contains(reported.Reproduce, "--api-versions") {
			continue
		}
		repeated++
		if !slices.ContainsFunc(s.once(t, s.folder, reported.Reproduce), func(again verdict.Finding) bool {
			return again.Fingerprint == reported.Fingerprint && again.Summary == reported.Summary && (again.Level == reported.Level || reported.Excuse != "")
		}) {
			t.Errorf("one render with %s does not give the %s: %s", reported.Reproduce, reported.Level, reported.Summary)
		}
	}
	return repeated
}

// namesChangeNoFailure gives other names to the keys of each setting that has a finding, or is left to the user.
func (s searched) namesChangeNoFailure(t *testing.T) (renamings int) {
	t.Helper()
	done := map[string]bool{"": true}
	for _, reported := range s.report {
		flags := reported.Reproduce
		if done[flags] || strings.Contains(flags, "--is-upgrade") || strings.Contains(flags, "--api-versions") {
			continue
		}
		done[flags] = true
		for _, name := range []string{"zz%d", "existingRbacRoleCreate%d"} {
			folder, renamed := withKeysRenamed(t, s.folder, flags, name)
			if !rendersAlike(t, load(t, s.folder, flags), load(t, folder, renamed)) {
				continue
			}
			renamings++
			if diff := gocmp.Diff(failuresOf(s.once(t, s.folder, flags)), failuresOf(s.once(t, folder, renamed))); diff != "" {
				t.Errorf("failures (-%s +%s):\n%s", flags, renamed, diff)
			}
		}
	}
	return renamings
}

// withKeysRenamed copies a chart. It goes by text, so the copy may render otherwise, and is then of no use.
func withKeysRenamed(t *testing.T, folder, flags, pattern string) (copied, renamed string) {
	t.Helper()
	names := map[string]string{}
	for word := range strings.FieldsSeq(flags) {
		if key, _, isSetting := strings.Cut(strings.TrimPrefix(word, "'"), "="); isSetting {
			for name := range strings.SplitSeq(key, ".") {
				names[name] = cmp.Or(names[name], fmt.Sprintf(pattern, len(names)))
			}
		}
	}
	rename := func(text string, pattern *regexp.Regexp) string {
		return pattern.ReplaceAllStringFunc(text, func(found string) string {
			return regexp.MustCompile(`\w+`).ReplaceAllStringFunc(found, func(word string) string { return cmp.Or(names[word], word) })
		})
	}
	inFile := map[bool]*regexp.Regexp{true: regexp.MustCompile(`(?m)^\s*\w+:|\.Values(\.\w+)+`), false: regexp.MustCompile(`\.Values(\.\w+)+`)}
	copied = filepath.Join(t.TempDir(), filepath.Base(folder))
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if text, readErr := os.ReadFile(filepath.Join(folder, path)); readErr == nil && entry.Name() != "values.schema.json" {
			writeFile(t, filepath.Join(copied, path), rename(string(text), inFile[entry.Name() == "values.yaml"]))
		}
		return err
	}))
	return copied, rename(flags, regexp.MustCompile(`[\w.]+=`))
}

func rendersAlike(t *testing.T, a, b source.Input) bool {
	t.Helper()
	digests := func(input source.Input) (all string) {
		rel, err := input.Render(t.Context())
		for _, object := range rel.Objects {
			all += string(object.Digest[:])
		}
		return fmt.Sprint(all, err)
	}
	return digests(a) == digests(b)
}

func failuresOf(findings []verdict.Finding) []string {
	var failures []string
	for _, finding := range findings {
		if finding.Level == verdict.Failure {
			failures = append(failures, finding.Summary)
		}
	}
	slices.Sort(failures)
	return failures
}
