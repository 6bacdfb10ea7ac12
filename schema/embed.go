// Package schema embeds the JSON Schemas of the files that users write.
package schema

import "embed"

// The names of the schemas. One may refer to another by its name.
const (
	Settings = "settings.schema.json"
	Contract = "contract.schema.json"
)

// Files holds the schemas.
//
//go:embed *.schema.json
var Files embed.FS
