package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source/kustomize"
	"scopecheck/cmd/internal/source/manifests"
)

// readFolder gives each chart and each topmost kustomization in and below a folder, and the manifests outside them.
func (r reader) readFolder(ctx context.Context, folder string) []Input {
	charts, kustomizations := packagesIn(folder)
	charts, kustomizations = slices.DeleteFunc(charts, r.leavesOut), slices.DeleteFunc(kustomizations, r.leavesOut)
	built, used := r.readKustomizations(ctx, kustomizations)
	var inputs []Input
	repository := safefs.Around(folder)
	for _, path := range slices.DeleteFunc(slices.Clone(charts), used.holds) {
		own, err := r.at(path)
		if err = cmp.Or(repository.Admit(path), err); err != nil {
			inputs = append(inputs, Input{Path: path, Err: err})
		} else if input := own.readChart(path); input.Err != nil || !input.Chart.IsLibrary() {
			inputs = append(inputs, input)
		}
	}
	inputs = append(inputs, built...)
	for i, input := range inputs {
		inputs[i].discovered = input.Path != folder
		inputs[i].UnreadSources = slices.Concat(input.UnreadSources, r.overridden(input))
	}
	loose := r.readManifests(folder, func(path string) bool {
		return slices.Contains(charts, path) || kustomize.IsFile(path) || used.holds(path) || r.leavesOut(path)
	})
	leaveOutPatches(&loose.Release, kustomizations, used)
	loose.isLoose = true
	switch {
	case len(inputs) == 0 && loose.Err != nil:
		return []Input{withHints(loose)}
	case len(inputs) > 0 && len(loose.Release.Objects) == 0 && (kustomize.In(folder) || !slices.ContainsFunc(loose.Release.Unread, isAtFault)):
		inputs[0].UnreadSources = append(inputs[0].UnreadSources, worthNaming(loose.Release.Unread)...)
		return inputs
	case kustomize.In(folder):
		// The folder stands for its kustomization, which does not deploy these files.
		loose.discovered, loose.Release.Unread = true, worthNaming(loose.Release.Unread)
	}
	return append(inputs, divided(loose)...)
}

// leavesOut reports whether the settings exclude something that was found. They do not where the user named the excluded folder.
func (r reader) leavesOut(path string) bool {
	return !excludes(r.blank.Settings, r.path) && r.options.leavesOut(r.blank.Settings, path)
}

func isAtFault(part release.Unread) bool { return !part.Expected }

// worthNaming keeps what may be deployed, as a remark.
func worthNaming(parts []release.Unread) []release.Unread {
	var kept []release.Unread
	for _, part := range parts {
		if part.Expected = true; part.Cause != manifests.OtherYAML {
			kept = append(kept, part)
		}
	}
	return kept
}

// withHints adds to the error for a folder without manifests what it holds instead.
func withHints(input Input) Input {
	for _, part := range input.Release.Unread {
		if part.Expected && part.Cause != manifests.OtherYAML {
			input.Err = errors.Join(input.Err, errors.New(part.String()))
		}
	}
	return input
}

// overridden says where an input's own settings keep those of the whole path from applying.
func (r reader) overridden(input Input) []release.Unread {
	outer, own := r.blank.Settings.Path, input.Settings.Path
	if outer == "" || own == "" || outer == own {
		return nil
	}
	return []release.Unread{{File: outer, Cause: "these settings were not applied to " + input.Path + ", which has " + own, Expected: true}}
}

// packagesIn finds the charts, links to charts among them, and the kustomizations in and below a folder.
func packagesIn(folder string) (charts, kustomizations []string) {
	if kustomize.In(folder) {
		kustomizations = []string{folder}
	}
	root := filepath.Clean(folder)
	_ = walk(folder, func(path string, entry fs.DirEntry) error {
		switch {
		case path == root:
		case strings.HasPrefix(entry.Name(), "."):
			return skip(entry)
		case isChart(path):
			charts = append(charts, path)
			return skip(entry)
		case kustomize.IsFile(path) && filepath.Dir(path) != root && !kustomize.IsComponent(path):
			kustomizations = append(kustomizations, filepath.Dir(path))
		}
		return nil
	})
	return charts, slices.Compact(kustomizations)
}

// readKustomizations builds those that are no base of another, and gives every file that a build read.
func (r reader) readKustomizations(ctx context.Context, folders []string) ([]Input, fileSet) {
	var inputs []Input
	used, bases := fileSet{}, fileSet{}
	// A kustomization mostly lies above its bases, which then need no build of their own.
	byDepth := slices.SortedStableFunc(slices.Values(folders), func(a, b string) int { return cmp.Compare(depthOf(a), depthOf(b)) })
	for _, folder := range byDepth {
		resolved, _ := safefs.Real(folder)
		if bases[resolved] {
			continue
		}
		own, err := r.at(folder)
		if err != nil {
			inputs = append(inputs, Input{Path: folder, Err: err})
			continue
		}
		input, read := own.readKustomization(ctx, folder)
		inputs = append(inputs, input)
		for _, file := range read {
			used[file] = true
			if input.Err == nil && kustomize.IsFile(file) && filepath.Dir(file) != resolved {
				bases[filepath.Dir(file)] = true
			}
		}
	}
	slices.SortFunc(inputs, func(a, b Input) int { return slices.Index(folders, a.Path) - slices.Index(folders, b.Path) })
	return slices.DeleteFunc(inputs, func(input Input) bool {
		resolved, _ := safefs.Real(input.Path)
		isEmpty := input.Err == nil && len(input.Release.Objects)+len(input.Release.Unread) == 0
		return isEmpty || bases[resolved] && input.Path != r.path
	}), used
}

func depthOf(path string) int { return strings.Count(filepath.Clean(path), string(filepath.Separator)) }

// leaveOutPatches takes out the files below a kustomization that no build read, and that only repeat objects
// of other files: those are patches that are switched off.
func leaveOutPatches(loose *release.Release, kustomizations []string, used fileSet) {
	if len(kustomizations) == 0 || len(loose.Objects) == 0 {
		return
	}
	built, definitions := map[[2]string]bool{}, map[[2]string]int{}
	key := func(object manifest.Object) [2]string { return [2]string{object.Kind(), object.Name()} }
	for file := range used {
		text, _ := document.ReadRegular(file)
		objects, _ := manifest.Parse(text, file)
		for _, object := range objects {
			built[key(object)] = true
		}
	}
	for _, object := range loose.Objects {
		definitions[key(object)]++
	}
	files := grouped(loose.Objects, func(object manifest.Object) string { return object.File })
	loose.Objects = nil
	for _, file := range files {
		isBeside := slices.ContainsFunc(kustomizations, func(folder string) bool { return isBelow(file.name, folder) })
		isWhole := func(object manifest.Object) bool {
			return !built[key(object)] && definitions[key(object)] == 1
		}
		if !isBeside || slices.ContainsFunc(file.objects, isWhole) {
			loose.Objects = append(loose.Objects, file.objects...)
		} else {
			loose.Unread = append(loose.Unread, release.Unread{File: file.name, Cause: unusedPatch, Expected: true})
		}
	}
}

const unusedPatch = "no kustomization uses it, and it repeats objects of other files, as a patch does; name it to check it"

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
