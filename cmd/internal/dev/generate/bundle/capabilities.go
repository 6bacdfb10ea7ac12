package main

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// hostVersions are the OPAs inside the oldest conftest and Gatekeeper that the policy is tested on.
var hostVersions = []string{"v1.15.1", "v1.17.1"}

// harmless built-ins count as nondeterministic. Waivers expire by the clock, and with an empty allow_net
// a schema cannot refer to a remote one.
var harmless = []string{ast.NowNanos.Name, ast.JSONMatchSchema.Name}

// capabilities is what the embedded OPA and every host have in common, less the deprecated
// built-ins and those that reach outside the input.
func capabilities() ([]byte, error) {
	common := ast.CapabilitiesForThisVersion()
	for _, version := range hostVersions {
		host, err := ast.LoadCapabilitiesVersion(version)
		if err != nil {
			return nil, err
		}
		common.Builtins = slices.DeleteFunc(common.Builtins, func(b *ast.Builtin) bool { return !host.ContainsBuiltin(b.Name) })
		common.Features = slices.DeleteFunc(common.Features, func(f string) bool { return !host.ContainsFeature(f) })
		common.FutureKeywords = slices.DeleteFunc(common.FutureKeywords, func(k string) bool { return !slices.Contains(host.FutureKeywords, k) })
	}
	var builtins [][]byte
	for _, builtin := range common.Builtins {
		if builtin.IsDeprecated() || builtin.IsNondeterministic() && !slices.Contains(harmless, builtin.Name) {
			continue
		}
		line, err := json.Marshal(builtin.Minimal())
		if err != nil {
			return nil, err
		}
		builtins = append(builtins, line)
	}
	head, err := json.Marshal(map[string][]string{"allow_net": {}, "features": common.Features, "future_keywords": common.FutureKeywords})
	// One built-in a line keeps the file small and its changes legible.
	return slices.Concat(head[:len(head)-1], []byte(",\"builtins\":[\n"), bytes.Join(builtins, []byte(",\n")), []byte("\n]}\n")), err
}
