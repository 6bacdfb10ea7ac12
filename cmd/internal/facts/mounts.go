package facts

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
)

// file is the content of one key of a ConfigMap or Secret.
type file struct {
	text   string
	secret bool
}

// mounts gives the files that a container sees of the input's ConfigMaps and Secrets, by absolute path.
func (p pod) mounts(container any) map[string]file {
	mounts := slices.Clone(manifest.List(container, "volumeMounts"))
	// A deeper mount hides what a shallower one has at its place.
	slices.SortStableFunc(mounts, func(a, b any) int { return cmp.Compare(len(mountPath(a)), len(mountPath(b))) })

	files := map[string]file{}
	for _, mount := range mounts {
		root := mountPath(mount)
		maps.DeleteFunc(files, func(name string, _ file) bool {
			_, hidden := within(root, name)
			return hidden
		})
		part := path.Join("/", cmp.Or(manifest.Text(mount, "subPath"), manifest.Text(mount, "subPathExpr")))
		for name, content := range p.volume(manifest.Text(mount, "name")) {
			if rest, ok := within(part, name); ok {
				files[path.Join(root, rest)] = content
			}
		}
	}
	return files
}

func mountPath(mount any) string { return path.Join("/", manifest.Text(mount, "mountPath")) }

// within gives the rest of a path that is the folder itself or lies below it.
func within(folder, name string) (rest string, ok bool) {
	if name == folder {
		return "", true
	}
	return strings.CutPrefix(name, strings.TrimSuffix(folder, "/")+"/")
}

// volume gives the files of a volume by path from its root.
func (p pod) volume(name string) map[string]file {
	files := map[string]file{}
	for _, volume := range manifest.List(p.spec(), "volumes") {
		if manifest.Text(volume, "name") != name {
			continue
		}
		for _, source := range append([]any{volume}, manifest.List(volume, "projected", "sources")...) {
			p.project(files, configMapKind, manifest.Table(source, "configMap"))
			p.project(files, secretKind, manifest.Table(source, "secret"))
		}
	}
	return files
}

// project adds the keys of one ConfigMap or Secret to a volume: those of its items, or else all.
func (p pod) project(files map[string]file, kind string, source map[string]any) {
	if source == nil {
		return
	}
	name := cmp.Or(manifest.Text(source, "secretName"), manifest.Text(source, "name"))
	entries := p.stores.entries(storeKey{kind, p.namespace, name})
	items := manifest.List(source, "items")
	if len(items) == 0 {
		for key, text := range entries {
			files[path.Join("/", key)] = file{text, kind == secretKind}
		}
	}
	for _, item := range items {
		if text, found := entries[manifest.Text(item, "key")]; found {
			files[path.Join("/", manifest.Text(item, "path"))] = file{text, kind == secretKind}
		}
	}
}
