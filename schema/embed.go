// Package schema embeds the JSON Schemas of the files that users write.
package schema

import _ "embed"

// Settings is the schema of .scopecheck.yaml.
//
//go:embed settings.schema.json
var Settings []byte
