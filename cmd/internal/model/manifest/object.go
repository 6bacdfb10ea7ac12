// Package manifest reads Kubernetes objects from YAML and JSON.
package manifest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
)

// Digest identifies content, for caches.
type Digest [sha256.Size]byte

// Object is one Kubernetes object and where it came from.
type Object struct {
	// Body holds JSON values, with json.Number for numbers. Renders share it: never change it.
	Body   map[string]any
	Digest Digest

	// File is the path that a user would open: a manifest, or the template that rendered the object.
	File string
	// Line is where the object starts in the text that was parsed, from 1.
	Line int
	// Lines finds a field in File. It is nil where the source cannot tell.
	Lines LineFinder

	// Maker identifies the text of a template that names the object. Unlike the name, it is the same
	// under all values. It is empty where the source cannot tell.
	Maker string

	// DefaultNamespace stands in for an omitted metadata.namespace; empty means the release's.
	DefaultNamespace string
	// Application names the Application, HelmRelease or the like that deploys the object, if one does.
	Application string
	// Facts is what Go gathered for the policy about this object.
	Facts map[string]any
}

// LineFinder gives the file and line of a field, such as ("rules", 2), or of its nearest parent.
// It may be slow: it is only asked about reported findings.
type LineFinder func(path ...any) (file string, line int)

// New makes an object from a body of JSON values.
func New(body map[string]any, file string) (Object, error) {
	text, err := json.Marshal(body)
	if err != nil {
		return Object{}, fmt.Errorf("%s: %w", file, err)
	}
	return Object{Body: body, Digest: sha256.Sum256(text), File: file}, nil
}

// Kind is the object's kind, such as Deployment.
func (o Object) Kind() string { return Text(o.Body, "kind") }

// Name is the object's metadata.name.
func (o Object) Name() string { return Text(o.Body, "metadata", "name") }

// Group is the object's API group, empty for the core group.
func (o Object) Group() string {
	group, _, hasGroup := strings.Cut(Text(o.Body, "apiVersion"), "/")
	if !hasGroup {
		return ""
	}
	return group
}

// Namespace is where the object lands, if its kind is namespaced, in a release installed to releaseNamespace.
func (o Object) Namespace(releaseNamespace string) string {
	if written := Text(o.Body, "metadata", "namespace"); written != "" {
		return written
	}
	if o.DefaultNamespace != "" {
		return o.DefaultNamespace
	}
	return releaseNamespace
}
