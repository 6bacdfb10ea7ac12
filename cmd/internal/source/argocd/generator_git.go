package argocd

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/safefs"
)

func (g generation) git(spec, outer table) ([]table, error) {
	repository, err := g.repositories.git(manifest.Text(spec, "repoURL"), manifest.Text(spec, "revision"))
	if err != nil {
		return nil, err
	}
	var sets []table
	switch {
	case len(manifest.List(spec, "directories")) > 0:
		sets, err = g.gitDirectories(repository, spec)
	case len(manifest.List(spec, "files")) > 0:
		sets, err = g.gitFiles(repository, spec)
	default:
		err = errors.New("it has neither directories nor files")
	}
	for i := 0; i < len(sets) && err == nil; i++ {
		sets[i], err = g.withValues(sets[i], spec, outer)
	}
	return sets, err
}

func (g generation) gitDirectories(repository safefs.Checkout, spec table) ([]table, error) {
	folders, err := matchDirectories(repository, manifest.List(spec, "directories"))
	var sets []table
	for _, folder := range folders {
		if file := filepath.Join(repository.Root, folder); safefs.IsLink(file) {
			g.passOver(file)
		} else {
			sets = append(sets, g.pathParams(spec, folder, ""))
		}
	}
	return sets, err
}

// matchDirectories returns the folders that a directory generator picks. Like Argo CD, it never enters
// a hidden folder or a link, but it lists a link to a folder, for the caller to report.
func matchDirectories(repository safefs.Checkout, patterns []any) ([]string, error) {
	var found []string
	for _, pattern := range patterns {
		matches, err := fs.Glob(os.DirFS(repository.Root), manifest.Text(pattern, "path"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", manifest.Text(pattern, "path"), err)
		}
		found = append(found, matches...)
	}
	slices.Sort(found)
	return slices.DeleteFunc(slices.Compact(found), func(folder string) bool {
		return !isVisibleFolder(repository.Root, folder) || !picks(patterns, func(pattern string) bool {
			matched, _ := path.Match(pattern, folder)
			return matched
		})
	}), nil
}

func isVisibleFolder(root, folder string) bool {
	for segment := range strings.SplitSeq(path.Dir(folder), "/") {
		if root = filepath.Join(root, segment); segment != "." && safefs.IsLink(root) {
			return false
		}
	}
	info, err := os.Stat(filepath.Join(root, path.Base(folder)))
	return err == nil && info.IsDir() && !strings.Contains("/"+folder, "/.")
}

// picks reports whether some pattern matches and no excluding one does.
func picks(patterns []any, matches func(pattern string) bool) bool {
	included := false
	for _, pattern := range patterns {
		if matches(manifest.Text(pattern, "path")) {
			if manifest.Field(pattern, "exclude") == true {
				return false
			}
			included = true
		}
	}
	return included
}

func (g generation) gitFiles(repository safefs.Checkout, spec table) ([]table, error) {
	patterns := manifest.List(spec, "files")
	compiled := map[string]*regexp.Regexp{}
	var found []string
	for _, item := range patterns {
		pattern := manifest.Text(item, "path")
		matcher, err := compileGlob(pattern, anyText)
		if err != nil {
			return nil, err
		}
		compiled[pattern] = matcher
		files, err := filesUnder(repository, fixedFolder(pattern))
		if err != nil {
			return nil, err
		}
		found = append(found, files...)
	}
	slices.Sort(found)
	var sets []table
	for _, file := range slices.Compact(found) {
		if !picks(patterns, func(pattern string) bool { return compiled[pattern].MatchString(file) }) {
			continue
		}
		entries, err := readEntries(repository, file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for _, entry := range entries {
			params := g.shape(overlay(nil, entry))
			maps.Copy(params, g.pathParams(spec, path.Dir(file), path.Base(file)))
			sets = append(sets, params)
		}
	}
	return sets, nil
}

// readEntries reads a file of parameters: one mapping, or a list of them.
func readEntries(repository safefs.Checkout, name string) ([]table, error) {
	text, err := readInside(repository, name)
	if err != nil {
		return nil, err
	}
	if single, err := fromYAML[table](string(text)); err == nil {
		return []table{single}, nil
	}
	return fromYAML[[]table](string(text))
}

func (g generation) pathParams(spec table, folder, file string) table {
	segments := strings.Split(folder, "/")
	fields := table{"basename": path.Base(folder), "basenameNormalized": normalize(path.Base(folder))}
	if file != "" {
		fields["filename"], fields["filenameNormalized"] = file, normalize(file)
	}
	params := table{"path": fields}
	if g.goTemplate {
		fields["path"], fields["segments"] = folder, segments
	} else {
		params = flatten(params)
		params["path"] = folder
		for i, segment := range segments {
			params["path["+strconv.Itoa(i)+"]"] = segment
		}
	}
	if prefix := manifest.Text(spec, "pathParamPrefix"); prefix != "" {
		return g.shape(table{prefix: params})
	}
	return params
}
