// Package policy embeds the Rego that every host runs.
package policy

import "embed"

// Files holds the library, with its tests.
//
//go:embed lib
var Files embed.FS
