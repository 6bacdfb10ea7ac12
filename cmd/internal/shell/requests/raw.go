package requests

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/shell/script"
)

// The verbs behind kubectl's --raw and behind HTTP methods.
var (
	rawVerbs    = map[string]string{"get": "get", "create": "create", "replace": "update", "delete": "delete"}
	methodVerbs = map[string]string{"GET": "get", "POST": "create", "PUT": "update", "PATCH": "patch", "DELETE": "delete"}
)

var curlFlags = flagSyntax{
	valued: strings.Fields("request data data-binary data-raw json header url"),
	short:  map[byte]string{'X': "request", 'd': "data", 'H': "header", 'G': "get"},
}

var ownURL = regexp.MustCompile(`^https://kubernetes(\.default[a-z.]*)?(:[^/]*)?(/.*)$`)

// curl follows a request that a script sends to its own API server with its own token, and reports whether it is one.
func (c command) curl() bool {
	if !slices.ContainsFunc(c.call.Args, func(arg string) bool { return strings.Contains(arg, OwnToken) }) {
		return false
	}
	method := "GET"
	if c.on("data", "data-binary", "data-raw", "json") && !c.on("get") {
		method = "POST"
	}
	for _, word := range append(c.words, c.value("url")) {
		if parts := ownURL.FindStringSubmatch(word); parts != nil {
			method = strings.ToUpper(cmp.Or(c.value("request"), method))
			path, _, _ := strings.Cut(parts[3], "?")
			c.arguments = arguments{words: []string{"-X " + method, path}}
			c.raw(methodVerbs[method], parts[3])
			return true
		}
	}
	return false
}

// raw records the request for a URL.
func (c command) raw(verb, url string) {
	path, query, _ := strings.Cut(url, "?")
	t, isResource := parsePath(path)
	if isResource && len(t.names) == 0 {
		verb = cmp.Or(map[string]string{"get": "list", "delete": "deletecollection"}[verb], verb)
	}
	if verb == "list" && strings.Contains(query, "metadata.name") {
		t = t.named(script.Unknown)
	}
	if verb == "list" && (strings.Contains(query, "watch=true") || strings.Contains(query, "watch=1")) {
		verb = "watch"
	}
	switch {
	case !isResource && verb == "get" && script.Known(path):
		c.asks(Need{Need: need.Need{NonResourceURLs: []string{path}, Verbs: []string{verb}}})
	case isResource && verb != "" && t.kind.Resource != "" && script.Known(t.kind.Group+t.kind.Resource+t.subresource):
		c.asks(t.need(verb))
	default:
		c.cannotTell("its request is only known at run time")
	}
}

// parsePath reads a path as the API server does.
func parsePath(path string) (t target, isResource bool) {
	parts := strings.Split(strings.Trim(path, "/"), "/")
	t = target{kind: kinds.Kind{Namespaced: true}, namespace: allNamespaces}
	switch {
	case parts[0] == "api" && len(parts) > 2:
		parts = parts[2:]
	case parts[0] == "apis" && len(parts) > 3:
		t.kind.Group, parts = parts[1], parts[3:]
	default:
		return t, false
	}
	if len(parts) > 2 && parts[0] == "namespaces" && parts[2] != "finalize" && parts[2] != "status" {
		t.namespace, parts = parts[1], parts[2:]
	}
	t.kind.Resource = parts[0]
	if len(parts) > 1 {
		t.names = parts[1:2]
	}
	if len(parts) > 2 {
		t.subresource = parts[2]
	}
	return t, true
}
