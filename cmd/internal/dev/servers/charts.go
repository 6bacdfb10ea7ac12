package servers

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

const (
	manifestType = "application/vnd.oci.image.manifest.v1+json"
	// ChartLayer is the media type of a chart in a registry.
	ChartLayer = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
)

type table = map[string]any

// Repository is a chart repository at the path /charts.
type Repository struct {
	*Server
	entries map[string][]table
}

// NewRepository starts an empty one.
func NewRepository(tb testing.TB) *Repository {
	tb.Helper()
	return &Repository{Server: Web(tb), entries: map[string][]table{}}
}

// Address is what `helm repo add` would be given.
func (r *Repository) Address() string { return r.URL + "/charts" }

// Add publishes a chart.
func (r *Repository) Add(name, version string, files Files) {
	archive, file := Chart(name, version, files), name+"-"+version+".tgz"
	r.Put("/charts/"+file, archive)
	r.List(name, version, file, archive)
}

// List adds an entry to the index, for an archive that may lie elsewhere.
func (r *Repository) List(name, version, url string, archive []byte) {
	digest := strings.TrimPrefix(digestOf(archive), "sha256:")
	r.entries[name] = append(r.entries[name], table{"name": name, "version": version, "digest": digest, "urls": []string{url}})
	r.Put("/charts/index.yaml", asJSON(table{"apiVersion": "v1", "entries": r.entries}))
}

// Registry answers the requests by which an OCI artifact is pulled.
type Registry struct {
	*Server
	tags map[string][]string
}

// Layer is a part of an artifact.
type Layer struct {
	Type    string
	Content []byte
}

// NewRegistry starts an empty one.
func NewRegistry(tb testing.TB) *Registry {
	tb.Helper()
	return &Registry{Server: Web(tb), tags: map[string][]string{}}
}

// Push publishes an artifact, and gives its digest.
func (r *Registry) Push(name, tag string, layers ...Layer) string {
	var described []table
	for _, layer := range layers {
		r.Put("/v2/"+name+"/blobs/"+digestOf(layer.Content), layer.Content)
		described = append(described, table{"mediaType": layer.Type, "digest": digestOf(layer.Content), "size": len(layer.Content)})
	}
	manifest := asJSON(table{"schemaVersion": 2, "mediaType": manifestType, "layers": described})
	r.tags[name] = append(r.tags[name], tag)
	r.Put("/v2/"+name+"/manifests/"+tag, manifest)
	r.Put("/v2/"+name+"/manifests/"+digestOf(manifest), manifest)
	r.Put("/v2/"+name+"/tags/list", asJSON(table{"tags": r.tags[name]}))
	return digestOf(manifest)
}

func digestOf(content []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(content)) }

func asJSON(value table) []byte {
	text, _ := json.Marshal(value) // It holds only texts, numbers and lists.
	return text
}
