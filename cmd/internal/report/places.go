package report

import (
	"cmp"
	"path/filepath"
	"slices"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/source/checkout"
	"scopecheck/cmd/internal/verdict"
)

// fromRepositoryRoot spells every path from the root of its repository, where code review tools look for it.
func fromRepositoryRoot(results []check.Result) []check.Result {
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
		}
	}
	return moved
}

func repositoryPath(path string) string {
	tree, found := checkout.Find(path)
	if path == "" || path == "-" || path == "Combined" || !found {
		return filepath.ToSlash(path)
	}
	root, rootErr := checkout.Real(tree.Root)
	full, err := checkout.Real(path)
	if err == nil && rootErr == nil {
		if inside, err := filepath.Rel(root, full); err == nil && filepath.IsLocal(inside) {
			path = inside
		}
	}
	return filepath.ToSlash(path)
}

// byFile gives each file's findings a result of their own. conftest would otherwise annotate each finding
// twice: at its place, and on the first line of the input.
func byFile(results []check.Result) []check.Result {
	var split []check.Result
	for _, result := range results {
		whole := result
		whole.Findings = nil
		whole.Rules = slices.DeleteFunc(slices.Clone(result.Rules), result.Found)
		first := len(split)
		for _, finding := range result.Findings {
			file := cmp.Or(finding.At.File, result.Path)
			index := slices.IndexFunc(split[first:], func(part check.Result) bool { return part.Path == file })
			if index < 0 {
				index, split = len(split)-first, append(split, check.Result{Path: file})
			}
			split[first+index].Findings = append(split[first+index].Findings, finding)
		}
		split = append(split, whole)
	}
	return split
}

// hasPlace is false for input that is no file.
func hasPlace(place verdict.Place) bool { return place.File != "" && place.File != "-" }
