// Package shell reads the requests that a script makes through kubectl, oc and helm.
package shell

import (
	"cmp"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/shell/requests"
	"scopecheck/cmd/internal/shell/script"
)

var shebang = regexp.MustCompile(`^#!.*\b(?:ba|da|a|k|z)?sh\b`)

// Recognizes reports whether a text starts as a shell script does.
func Recognizes(head []byte) bool { return shebang.Match(head) }

// Read gives the requests of a script.
func Read(file, text string) evidence.Evidence {
	var found evidence.Evidence
	result := requests.OfScript(script.Source{File: file, Text: text})
	for _, call := range result.Needs {
		for _, target := range targets(call) {
			// A need that hangs on another grant cannot be said in the annotation, so it only warns.
			optional := call.Optional || call.WhenAllowed != "" || call.UnlessAllowed != nil
			at := evidence.Position{File: cmp.Or(call.File, file), Line: call.Line}
			found.Add(strings.Join(call.Verbs, " "), evidence.Request{Target: target, Optional: optional, At: at})
		}
	}
	for _, call := range result.Unresolved {
		found.Unresolvedf(evidence.Position{File: cmp.Or(call.File, file), Line: call.Line}, "%s", call.Text)
	}
	return found
}

func targets(call requests.Need) []evidence.Target {
	var all []evidence.Target
	for _, url := range call.NonResourceURLs {
		all = append(all, evidence.Target{URL: url})
	}
	for _, group := range call.APIGroups {
		for _, resource := range call.Resources {
			for _, name := range names(call) {
				for _, place := range places(call) {
					all = append(all, evidence.Target{Group: group, Resource: resource, Name: name, Place: place})
				}
			}
		}
	}
	return all
}

func names(call requests.Need) []string {
	switch {
	case len(call.ResourceNames) > 0:
		return call.ResourceNames
	case call.AnyName:
		return []string{evidence.UnknownName}
	default:
		return []string{""}
	}
}

func places(call requests.Need) []evidence.Place {
	if len(call.Namespaces) == 0 {
		return []evidence.Place{{Scope: call.Scope}}
	}
	named := make([]evidence.Place, len(call.Namespaces))
	for i, namespace := range call.Namespaces {
		named[i] = evidence.In(namespace)
	}
	return named
}
