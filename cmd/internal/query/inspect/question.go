package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
)

// ParseAccount reads NAMESPACE/ACCOUNT, or an account's user name, into the account's id.
func ParseAccount(text string) (id, namespace string, err error) {
	separator := "/"
	if rest, isUser := strings.CutPrefix(text, "system:serviceaccount:"); isUser {
		text, separator = rest, ":"
	}
	parts := strings.Split(text, separator)
	if len(parts) != 2 || parts[0] == "" || parts[1] == "" {
		return "", "", fmt.Errorf("the account %q is not of the form NAMESPACE/ACCOUNT", text)
	}
	return "ServiceAccount/" + parts[0] + "/" + parts[1], parts[0], nil
}

// Target fills in what a question is about, from a URL or from RESOURCE[.GROUP][/SUBRESOURCE or /NAME].
// The resource may be spelt in any way that kubectl takes. It reports whether the resource is a known one.
func (r Release) Target(question Question, spelling string) (Question, bool) {
	if strings.HasPrefix(spelling, "/") {
		question.URL = spelling
		return question, true
	}
	spelling, tail, _ := strings.Cut(spelling, "/")
	group, resource, known := r.resolve(spelling)
	question.Group, question.Resource = group, resource
	if subresource, name, _ := strings.Cut(tail, "/"); isSubresource[subresource] {
		question.Resource, question.Name = resource+"/"+subresource, cmp.Or(name, question.Name)
	} else if tail != "" {
		question.Name = tail
	}
	return question, known
}

// kubectl reads pods/log as a pod named log, which nobody means.
var isSubresource = map[string]bool{
	"approval": true, "attach": true, "binding": true, "ephemeralcontainers": true, "eviction": true, "exec": true,
	"finalize": true, "finalizers": true, "log": true, "metrics": true, "portforward": true, "proxy": true,
	"resize": true, "scale": true, "stats": true, "status": true, "token": true,
}

func (r Release) resolve(spelling string) (group, resource string, known bool) {
	if kind, found := kinds.Lookup(spelling); found {
		return kind.Group, kind.Resource, true
	}
	resource, group, _ = strings.Cut(spelling, ".")
	for _, object := range slices.Concat(r.Objects, r.Cluster) {
		spec := manifest.Table(object.Body, "spec")
		if object.Kind() == "CustomResourceDefinition" && isCalled(spec, resource) && (group == "" || group == manifest.Text(spec, "group")) {
			return manifest.Text(spec, "group"), manifest.Text(spec, "names", "plural"), true
		}
	}
	return group, resource, group != "" || resource == "*"
}

func isCalled(definition map[string]any, name string) bool {
	names := append([]any{}, manifest.List(definition, "names", "shortNames")...)
	for _, key := range []string{"plural", "singular", "kind"} {
		names = append(names, manifest.Field(definition, "names", key))
	}
	return slices.ContainsFunc(names, func(known any) bool { return strings.EqualFold(manifest.Text(known), name) })
}
