package facts

import (
	"encoding/base64"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
)

const (
	configMapKind = "ConfigMap"
	secretKind    = "Secret"
)

// stores holds the bodies of a release's ConfigMaps and Secrets.
type stores map[storeKey]map[string]any

type storeKey struct{ kind, namespace, name string }

func indexStores(rel *release.Release) stores {
	index := stores{}
	// The release comes last: it replaces what the cluster holds.
	for _, objects := range [][]manifest.Object{rel.Cluster, rel.Objects} {
		for _, object := range objects {
			if kind := object.Kind(); (kind == configMapKind || kind == secretKind) && object.Group() == "" {
				key := storeKey{kind, object.Namespace(rel.Namespace), object.Name()}
				if index[key] = object.Body; object.WithholdsValues() {
					delete(index, key)
				}
			}
		}
	}
	return index
}

// entries gives the decoded content of a ConfigMap or Secret by key, or nil if the input lacks it.
func (s stores) entries(key storeKey) map[string]string {
	body, found := s[key]
	if !found {
		return nil
	}
	encoded, plain := manifest.Table(body, "binaryData"), manifest.Table(body, "data")
	if key.kind == secretKind {
		encoded, plain = manifest.Table(body, "data"), manifest.Table(body, "stringData")
	}
	entries := make(map[string]string, len(encoded)+len(plain))
	for name := range encoded {
		if text, err := base64.StdEncoding.DecodeString(manifest.Text(encoded, name)); err == nil {
			entries[name] = string(text)
		}
	}
	for name := range plain {
		entries[name] = manifest.Text(plain, name)
	}
	return entries
}
