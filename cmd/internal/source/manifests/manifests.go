// Package manifests reads plain Kubernetes objects from a file, a folder or a stream.
package manifests

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/safefs"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// OtherYAML is the cause given for a file in a folder that is no manifest, such as Helm values.
const OtherYAML = "it holds no Kubernetes object"

// Read gives the objects at a path, and lists what it could not read as Unread. Finding no object is an error.
func Read(path string, stdin io.Reader) (release.Release, error) {
	return ReadExcept(path, stdin, nil)
}

// ReadExcept is Read without the files and folders, below a folder, that skip picks.
func ReadExcept(path string, stdin io.Reader, skip func(path string) bool) (release.Release, error) {
	rel := release.Release{Path: path}
	var err error
	switch info, statErr := os.Stat(path); {
	case path == Stdin:
		text, err := document.Read(stdin, "standard input")
		add(&rel, path, text, err, false)
	case statErr != nil:
		return rel, document.FileError(path, statErr)
	case info.IsDir():
		err = addFolder(&rel, path, skip)
	default:
		text, err := document.ReadFile(path)
		add(&rel, path, text, err, false)
	}
	if err == nil && len(rel.Objects) == 0 {
		nothing := release.Unread{File: path, Cause: "it holds no Kubernetes objects"}
		err = cmp.Or(unreadError(rel), errors.New(nothing.String()))
	}
	return rel, err
}

// ReadWhole is Read for input that is of no use in part, such as the description of a cluster.
func ReadWhole(path string, stdin io.Reader) ([]manifest.Object, error) {
	rel, err := Read(path, stdin)
	return rel.Objects, cmp.Or(err, unreadError(rel))
}

func addFolder(rel *release.Release, folder string, skip func(string) bool) error {
	repository := safefs.Around(folder)
	// The separator makes the walk follow the folder itself where it is a link.
	return filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		path = filepath.Clean(path)
		isLeftOut := path != filepath.Clean(folder) && (strings.HasPrefix(filepath.Base(path), ".") || (skip != nil && skip(path)))
		switch {
		case err != nil:
			add(rel, path, nil, document.FileError(path, err), true)
		case isLeftOut && entry.IsDir():
			return filepath.SkipDir
		case isLeftOut || entry.IsDir():
		case entry.Type()&fs.ModeSymlink != 0 && isFolder(path):
			rel.Unread = append(rel.Unread, release.Unread{File: path, Cause: "it is a link to a folder; name it to check it", Expected: true})
		case IsManifestName(path):
			var text []byte
			if err = repository.Admit(path); err == nil {
				text, err = document.ReadFile(path)
			}
			add(rel, path, text, err, true)
		}
		return nil
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsManifestName reports whether a file in a folder is read, going by its name.
func IsManifestName(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

// add parses a file's text. In a folder, a file that holds other YAML, such as Helm values, is no error.
func add(rel *release.Release, file string, text []byte, err error, inFolder bool) {
	var objects []manifest.Object
	if err == nil {
		objects, err = manifest.ParseSaved(text, file)
	}
	if cause := otherToolIn(file, text, objects); cause != "" {
		rel.Unread = append(rel.Unread, release.Unread{File: file, Cause: cause, Expected: inFolder})
		return
	}
	rel.Objects = append(rel.Objects, objects...)
	problems := release.UnreadFrom(file, err)
	isOtherYAML := !slices.ContainsFunc(release.Causes(err), func(cause error) bool { return !errors.Is(cause, manifest.ErrNotAnObject) })
	if inFolder && err != nil && len(objects) == 0 && isOtherYAML {
		problems = []release.Unread{{File: file, Cause: OtherYAML, Expected: true}}
	}
	rel.Unread = append(rel.Unread, problems...)
}

// unreadError joins the causes of what was left out unexpectedly.
func unreadError(rel release.Release) error {
	var problems []error
	for _, unread := range rel.Unread {
		if !unread.Expected {
			problems = append(problems, errors.New(unread.String()))
		}
	}
	return errors.Join(problems...)
}
