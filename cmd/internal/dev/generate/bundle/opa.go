package main

import (
	"bytes"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/bundle"

	"scopecheck/cmd/internal/policy/library"
)

// opaBundle packs the policy for `opa eval --bundle`. OPA's writer records no times, so the bytes repeat.
func opaBundle(policy *library.Library, version string) ([]byte, error) {
	packed := bundle.Bundle{
		Data: map[string]any{},
		// The settings lie outside these roots, so that the user can load them beside the bundle.
		Manifest: bundle.Manifest{Revision: version, Roots: &[]string{"lib/scopecheck", "main", "scopecheck"}},
	}
	packed.SetRegoVersion(ast.RegoV1)
	for _, module := range closure(policy, func(library.Rule) bool { return true }, "main", "scopecheck") {
		packed.Modules = append(packed.Modules, bundle.ModuleFile{URL: "/" + module.Path, Path: "/" + module.Path, Raw: []byte(module.Source)})
	}
	var archive bytes.Buffer
	err := bundle.NewWriter(&archive).DisableFormat(true).Write(packed)
	return archive.Bytes(), err
}
