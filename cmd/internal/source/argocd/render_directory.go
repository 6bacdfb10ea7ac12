package argocd

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/deploy"
)

const skipMarker = "+argocd:skip-file-rendering"

// directory reads a source of plain manifests. A bad file is left out, and the rest is kept.
func (r renderer) directory(s source) ([]manifest.Object, error) {
	names, err := s.manifestFiles()
	var objects []manifest.Object
	for _, name := range names {
		file := filepath.Join(s.repository.Root, name)
		if path.Ext(name) == ".jsonnet" {
			r.app.LeaveOut(deploy.NotFollowedError(file + " is Jsonnet, which is not evaluated"))
			continue
		}
		r.app.Consume(file)
		text, err := readInside(s.repository, name)
		if err != nil {
			r.app.LeaveOut(fmt.Errorf("%s: %w", file, err))
			continue
		}
		// Argo CD passes over files that do not look like manifests.
		if bytes.Contains(text, []byte(skipMarker)) || !bytes.Contains(text, []byte("apiVersion")) {
			continue
		}
		parsed, err := manifest.Parse(text, file)
		if err != nil {
			r.app.LeaveOut(err)
		}
		objects = append(objects, parsed...)
	}
	return objects, err
}

func (s source) manifestFiles() ([]string, error) {
	options := manifest.Table(s.fields, "directory")
	include, err := compileGlob(manifest.Text(options, "include"), anyText)
	if err != nil {
		return nil, err
	}
	exclude, err := compileGlob(manifest.Text(options, "exclude"), anyText)
	if err != nil {
		return nil, err
	}
	files, err := filesUnder(s.repository, s.path)
	return slices.DeleteFunc(files, func(name string) bool {
		relative := strings.TrimPrefix(name, s.path+"/")
		return !slices.Contains([]string{".yaml", ".yml", ".json", ".jsonnet"}, path.Ext(name)) ||
			(options["recurse"] != true && strings.Contains(relative, "/")) ||
			(manifest.Text(options, "include") != "" && !include.MatchString(relative)) ||
			exclude.MatchString(relative)
	}), err
}
