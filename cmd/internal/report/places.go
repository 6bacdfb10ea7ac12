package report

import (
	"cmp"
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/safefs"
)

// fromRepositoryRoot spells every path from the root of its repository, where code review tools look for it.
func fromRepositoryRoot(results []result.Result) []result.Result {
	moved := slices.Clone(results)
	for i := range moved {
		moved[i].Path = repositoryPath(moved[i].Path)
		moved[i].Findings = slices.Clone(moved[i].Findings)
		for j := range moved[i].Findings {
			finding := &moved[i].Findings[j]
			finding.At.File = repositoryPath(finding.At.File)
			finding.Related = slices.Clone(finding.Related)
			for k, place := range finding.Related {
				finding.Related[k].File = repositoryPath(place.File)
			}
			finding.Edits = slices.Clone(finding.Edits)
			for k, edit := range finding.Edits {
				finding.Edits[k].File = repositoryPath(edit.File)
			}
		}
	}
	return moved
}

func repositoryPath(path string) string {
	tree, found := safefs.Find(path)
	if path == "" || path == "-" || path == "Combined" || !found {
		return filepath.ToSlash(path)
	}
	root, rootErr := safefs.Real(tree.Root)
	full, err := safefs.Real(path)
	if err == nil && rootErr == nil {
		if inside, err := filepath.Rel(root, full); err == nil && filepath.IsLocal(inside) {
			path = inside
		}
	}
	return filepath.ToSlash(path)
}

// byFile gives each file's findings a result of their own. conftest would otherwise annotate each finding
// twice: at its place, and on the first line of the input.
func byFile(results []result.Result) []result.Result {
	var split []result.Result
	for _, checked := range results {
		whole := checked
		whole.Findings = nil
		whole.Rules = slices.DeleteFunc(slices.Clone(checked.Rules), checked.Found)
		first := len(split)
		for _, finding := range withCalls(checked.Findings) {
			file := cmp.Or(finding.At.File, checked.Path)
			index := slices.IndexFunc(split[first:], func(part result.Result) bool { return part.Path == file })
			if index < 0 {
				index, split = len(split)-first, append(split, result.Result{Path: file})
			}
			split[first+index].Findings = append(split[first+index].Findings, finding)
		}
		split = append(split, whole)
	}
	return split
}

// withCalls repeats each fault at the lines of Go that bring its need. GitHub shows an annotation in a pull request's
// diff only on a changed line, and a new call changes no line of the chart.
func withCalls(findings []verdict.Finding) []verdict.Finding {
	var all []verdict.Finding
	for _, finding := range findings {
		all = append(all, finding)
		for _, place := range finding.Related {
			if filepath.Ext(place.File) == ".go" && finding.Level.Rank() <= verdict.Warning.Rank() {
				repeated := finding
				repeated.At = place
				all = append(all, repeated)
			}
		}
	}
	return all
}

// hasPlace is false for input that is no file.
func hasPlace(place verdict.Place) bool { return place.File != "" && place.File != "-" }
