// Package policy embeds the Rego that every host runs.
package policy

import "embed"

// Files holds the library and the API for users' rules, with their tests.
//
//go:embed api lib
var Files embed.FS
