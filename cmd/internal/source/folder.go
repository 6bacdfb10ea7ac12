package source

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/kustomize"
	"scopecheck/cmd/internal/source/manifests"
)

// readFolder gives each chart and each topmost kustomization below a folder, and the manifests outside them.
func (r reader) readFolder(folder string) []Input {
	charts, kustomizations := packagesIn(folder)
	if len(charts)+len(kustomizations) == 0 {
		return []Input{r.readManifests(folder, nil)}
	}
	var inputs []Input
	repository := safefs.Around(folder)
	for _, path := range charts {
		if err := repository.Admit(path); err != nil {
			inputs = append(inputs, Input{Path: path, Err: err})
		} else if input := r.readChart(path); input.Err != nil || !input.Chart.IsLibrary() {
			inputs = append(inputs, input)
		}
	}
	built, used := r.readKustomizations(kustomizations)
	inputs = append(inputs, built...)
	for i := range inputs {
		inputs[i].discovered = true
	}
	loose := r.readManifests(folder, func(path string) bool {
		return slices.Contains(charts, path) || kustomize.IsFile(path) || used.holds(path)
	})
	isAtFault := func(part release.Unread) bool { return !part.Expected }
	if loose.Err == nil || len(inputs) == 0 || slices.ContainsFunc(loose.Release.Unread, isAtFault) {
		inputs = append(inputs, loose)
	}
	return inputs
}

// packagesIn finds the charts, links to charts among them, and the kustomizations below a folder.
func packagesIn(folder string) (charts, kustomizations []string) {
	// The separator makes the walk follow the folder itself where it is a link.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		path = filepath.Clean(path)
		if err != nil || path == filepath.Clean(folder) {
			return nil //nolint:nilerr // The reader of manifests meets the same error, and reports it.
		}
		isHidden := strings.HasPrefix(entry.Name(), ".")
		switch {
		case isHidden:
		case isChart(path):
			charts = append(charts, path)
		case kustomize.IsFile(path) && !kustomize.IsComponent(path):
			kustomizations = append(kustomizations, filepath.Dir(path))
		}
		if entry.IsDir() && (isHidden || isChart(path)) {
			return filepath.SkipDir
		}
		return nil
	})
	return charts, slices.Compact(kustomizations)
}

// readKustomizations builds those that are no base of another, and gives every file that a build read.
func (r reader) readKustomizations(folders []string) ([]Input, fileSet) {
	var inputs []Input
	used, bases := fileSet{}, fileSet{}
	for _, folder := range folders {
		input, read := r.readKustomization(folder)
		inputs = append(inputs, input)
		own, _ := safefs.Real(folder)
		for _, file := range read {
			used[file] = true
			if kustomize.IsFile(file) && filepath.Dir(file) != own {
				bases[filepath.Dir(file)] = true
			}
		}
	}
	return slices.DeleteFunc(inputs, func(input Input) bool {
		own, _ := safefs.Real(input.Path)
		return input.Err == nil && bases[own]
	}), used
}

// onceEach keeps one input for each chart, the one that is no link if there is such, and reports the links.
func onceEach(inputs []Input) []Input {
	kept := map[string]string{}
	for _, input := range inputs {
		target, _ := safefs.Real(input.Path)
		if first, seen := kept[target]; input.Chart != nil && (!seen || safefs.IsLink(first)) {
			kept[target] = input.Path
		}
	}
	var result []Input
	for _, input := range inputs {
		if input.Chart == nil || !safefs.IsLink(input.Path) {
			result = append(result, input)
			continue
		}
		target, _ := safefs.Real(input.Path)
		if kept[target] == input.Path {
			result = append(result, input)
		}
		if kept[target] != input.Path || input.discovered {
			result = append(result, linkNotice(input, safefs.Like(input.Path, target)))
		}
	}
	return result
}

func linkNotice(link Input, target string) Input {
	cause := "it is a symlink to the chart " + target + ", which is checked once; tools that list folders may miss it or see it twice"
	return Input{Path: link.Path, Settings: link.Settings, Release: release.Release{
		Path: link.Path, Unread: []release.Unread{{File: link.Path, Cause: cause, Expected: true}},
	}}
}

// fileSet holds the real paths of files and folders.
type fileSet map[string]bool

// holds reports whether path is in the set, or below a folder that is.
func (s fileSet) holds(path string) bool {
	if len(s) == 0 || path == manifests.Stdin {
		return false
	}
	resolved, _ := safefs.Real(path)
	for ; resolved != filepath.Dir(resolved); resolved = filepath.Dir(resolved) {
		if s[resolved] {
			return true
		}
	}
	return false
}
