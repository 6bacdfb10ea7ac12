package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/machine"
)

// marker is a +kubebuilder:rbac comment.
type marker struct {
	at     evidence.Position
	fields map[string][]string
	// when is the condition under which the code beside it runs, if that is known.
	when condition.Cond
}

var (
	markerLine  = regexp.MustCompile(`^//\s*\+kubebuilder:rbac:(.*)`)
	markerField = regexp.MustCompile(`(\w+)=(\{[^}]*\}|[^,]*)`)
	everyVerb   = strings.Fields("get list watch create update patch delete deletecollection")
)

func markersIn(file *ast.File, locate func(token.Pos) evidence.Position) []marker {
	var markers []marker
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if match := markerLine.FindStringSubmatch(comment.Text); match != nil {
				markers = append(markers, marker{at: locate(comment.Pos()), fields: parseFields(match[1])})
			}
		}
	}
	return markers
}

func parseFields(text string) map[string][]string {
	fields := map[string][]string{}
	for _, field := range markerField.FindAllStringSubmatch(text, -1) {
		list := strings.TrimSuffix(strings.Trim(field[2], "{} \t\r"), ";")
		for item := range strings.SplitSeq(strings.ReplaceAll(list, ",", ";"), ";") {
			if item = strings.Trim(item, "\"` \t"); field[1] == "groups" && item == "core" {
				item = ""
			}
			fields[field[1]] = append(fields[field[1]], item)
		}
	}
	return fields
}

// markersOf gives the markers in those of the user's packages that the program imports.
func markersOf(run *machine.Machine) []marker {
	var markers []marker
	ran := run.Ran()
	for _, pkg := range run.Packages {
		for i := 0; pkg.Own && i < len(pkg.Files); i++ {
			for _, m := range markersIn(pkg.Files[i], func(at token.Pos) evidence.Position { return run.Position(pkg, at) }) {
				m.when = ran[run.FileOf(pkg.Files[i].Package)]
				markers = append(markers, m)
			}
		}
	}
	return markers
}

// markersBelow gives the markers in a folder whose code does not load. That is reported, so faults pass here.
func markersBelow(folder string, spell func(file string) string) []marker {
	var markers []marker
	files := token.NewFileSet()
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && path != folder && (entry.Name() == "vendor" || entry.Name() == "testdata"):
			return fs.SkipDir
		case entry.Type().IsRegular() && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			if file, _ := parser.ParseFile(files, path, nil, parser.ParseComments|parser.SkipObjectResolution); file != nil {
				markers = append(markers, markersIn(file, func(at token.Pos) evidence.Position {
					return evidence.Position{File: spell(path), Line: files.PositionFor(at, false).Line}
				})...)
			}
		}
		return nil
	})
	return markers
}

// Markers gives what the markers in and below a folder grant, as optional requests.
func Markers(folder string) (found evidence.Evidence) {
	addMarkers(&found, markersBelow(folder, filepath.Clean))
	for i := range found.Requests {
		found.Requests[i].Optional = true
	}
	return evidence.Evidence{Requests: found.Requests}
}

func (m marker) covers(asked evidence.Request) bool {
	has := func(field, item string) bool {
		return slices.Contains(m.fields[field], item) || slices.Contains(m.fields[field], "*")
	}
	if asked.URL != "" {
		return has("verbs", asked.Verb) && has("urls", asked.URL)
	}
	_, subresource, _ := strings.Cut(asked.Resource, "/")
	return has("verbs", asked.Verb) && has("groups", asked.Group) && (has("resources", asked.Resource) || has("resources", "*/"+subresource))
}

func (m marker) targets(otherwise evidence.Place) []evidence.Target {
	var targets []evidence.Target
	for _, url := range m.fields["urls"] {
		targets = append(targets, evidence.Target{URL: url})
	}
	for _, namespace := range m.fields["namespace"] {
		// kubebuilder's scaffold writes "system" for the namespace that kustomize fills in.
		if otherwise = evidence.In(namespace); namespace == "system" {
			otherwise = evidence.OwnNamespace
		}
	}
	for _, group := range m.fields["groups"] {
		for _, resource := range m.fields["resources"] {
			for _, name := range orNone(m.fields["resourceNames"]) {
				targets = append(targets, evidence.Target{Group: group, Resource: resource, Name: name, Place: otherwise})
			}
		}
	}
	return targets
}

// addMarkers remarks on where markers and code disagree. What only a marker asks for becomes an optional
// need, or a required one where the markers are all that is known.
func addMarkers(found *evidence.Evidence, markers []marker) {
	if len(markers) == 0 {
		return
	}
	code := slices.Clone(found.Requests)
	remarkOnUnmarked(found, markers)
	for _, m := range markers {
		place := evidence.AnyNamespace
		if len(code) == 0 {
			place = evidence.ClusterWide
		}
		targets := m.targets(place)
		if len(targets) == 0 || len(m.fields["verbs"]) == 0 {
			found.Unresolvedf(m.at, "a marker needs verbs, and either urls or groups and resources")
		}
		for _, target := range targets {
			addUnused(found, m, target, code)
		}
	}
}

func addUnused(found *evidence.Evidence, m marker, target evidence.Target, code []evidence.Request) {
	if strings.Contains(target.Group+target.Resource, "*") {
		found.Remarkf(m.at, "a marker with a wildcard stands for no request, and is left out")
		return
	}
	verbs := m.fields["verbs"]
	if slices.Contains(verbs, "*") {
		verbs = everyVerb
	}
	unused := slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool {
		return slices.ContainsFunc(code, func(asked evidence.Request) bool { return asked.Verb == verb && asked.Spelling() == target.Spelling() })
	})
	marked := evidence.Request{Target: target, At: m.at, Optional: len(code) > 0, Detail: "marker", Role: evidence.Marked, InCases: len(code) > 0}
	before := len(found.Requests)
	found.Add(strings.Join(unused, " "), marked)
	if marked.InCases && m.when != nil && len(found.Unresolved) > 0 && isUnseen(target, code) {
		missed := caseOf(caseKey{m.when.AtBest(), condition.IfConfigured})
		missed.Requests = slices.Clone(found.Requests[before:])
		found.Cases = append(found.Cases, missed)
	}
	// Only an admission plugin asks about finalizers.
	if len(unused) > 0 && len(code) > 0 && !strings.HasSuffix(target.Resource, "/finalizers") {
		found.Remarkf(m.at, "the marker grants %s on %s, which no call was found to need", strings.Join(unused, ", "), target.Spelling())
	}
}

// isUnseen reports whether a marker may stand for calls that were missed. A scaffold marks every verb of a resource,
// with its status and its finalizers, so one call on the resource accounts for all of those.
func isUnseen(target evidence.Target, code []evidence.Request) bool {
	target.Resource = strings.TrimSuffix(strings.TrimSuffix(target.Resource, "/status"), "/finalizers")
	return !slices.ContainsFunc(code, func(asked evidence.Request) bool { return asked.Spelling() == target.Spelling() })
}

func remarkOnUnmarked(found *evidence.Evidence, markers []marker) {
	type use struct {
		at       evidence.Position
		spelling string
	}
	unmarked := map[use][]string{}
	for _, asked := range found.Requests {
		isScaffolded := asked.Detail == leaderElection || asked.Detail == secureMetrics || asked.Detail == ownerReference
		if !isScaffolded && !slices.ContainsFunc(markers, func(m marker) bool { return m.covers(asked) }) {
			key := use{asked.At, asked.Spelling()}
			unmarked[key] = append(unmarked[key], asked.Verb)
		}
	}
	for key, verbs := range unmarked {
		slices.Sort(verbs)
		found.Remarkf(key.at, "the code needs %s on %s, which no marker grants", strings.Join(slices.Compact(verbs), ", "), key.spelling)
	}
}

func orNone(names []string) []string {
	if len(names) == 0 {
		return []string{""}
	}
	return names
}
