package document

import (
	"bytes"
	"encoding/json"
)

// Document is one YAML document or JSON value of a stream.
type Document struct {
	Text []byte
	// Offset counts the stream's lines before Text.
	Offset int
}

// Split cuts normalized text into its documents.
func Split(text []byte) []Document {
	if values := splitJSON(text); values != nil {
		return values
	}
	var documents []Document
	start, offset, position, number := 0, 0, 0, 0
	for line := range bytes.Lines(text) {
		if isMarker(line) {
			documents = append(documents, Document{Text: text[start:position], Offset: offset})
			start, offset = position+len("---"), number
		}
		position += len(line)
		number++
	}
	return append(documents, Document{Text: text[start:], Offset: offset})
}

// isMarker also takes "---kind: X", which a template's trimmed line end leaves and Helm accepts.
func isMarker(line []byte) bool {
	if bytes.HasPrefix(line, []byte("---")) {
		return !bytes.HasPrefix(line, []byte("----"))
	}
	return string(bytes.TrimRight(line, " \t\n")) == "..."
}

// splitJSON gives nil unless the text is nothing but JSON objects or lists, one after another.
func splitJSON(text []byte) []Document {
	if !startsLikeJSON(text) {
		return nil
	}
	var documents []Document
	decoder := json.NewDecoder(bytes.NewReader(text))
	for start, offset := 0, 0; len(bytes.TrimSpace(text[start:])) > 0; {
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return nil
		}
		piece := text[start:decoder.InputOffset()]
		documents = append(documents, Document{Text: piece, Offset: offset})
		start, offset = start+len(piece), offset+bytes.Count(piece, []byte("\n"))
	}
	return documents
}

func startsLikeJSON(text []byte) bool {
	text = bytes.TrimSpace(text)
	return len(text) > 0 && (text[0] == '{' || text[0] == '[')
}

// FirstLine is the stream's line at which the document's content starts.
func (d Document) FirstLine() int {
	number := d.Offset + 1
	for line := range bytes.Lines(d.Text) {
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' {
			break
		}
		number++
	}
	return number
}
