package chart

import (
	"bytes"
	"sync"

	"scopecheck/cmd/internal/model/manifest"
)

// crdFile is a file of crds/. It is no template, so it is read once.
type crdFile struct {
	objects func() ([]manifest.Object, error)
}

func newCRDFile(file string, text []byte, options Options) *crdFile {
	return &crdFile{sync.OnceValues(func() ([]manifest.Object, error) { return parseObjects(text, file, &options) })}
}

func parseObjects(text []byte, file string, options *Options) ([]manifest.Object, error) {
	if options.OmitCRDSchemas && bytes.Contains(text, []byte("\nkind: CustomResourceDefinition")) {
		if objects, err := manifest.Parse(withoutSchemas(text), file); err == nil {
			return objects, nil
		}
	}
	return manifest.Parse(text, file)
}

// withoutSchemas blanks the lines below each openAPIV3Schema key, so that the others keep their numbers.
func withoutSchemas(text []byte) []byte {
	const outside = -1
	var kept []byte
	schemaIndent := outside
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " ")
		indent := len(line) - len(content)
		content = bytes.TrimRight(content, " \r\n")
		if schemaIndent != outside && (indent > schemaIndent || len(content) == 0 || content[0] == '#') {
			kept = append(kept, '\n')
			continue
		}
		schemaIndent = outside
		if string(content) == "openAPIV3Schema:" {
			schemaIndent = indent
		}
		kept = append(kept, line...)
	}
	return kept
}
