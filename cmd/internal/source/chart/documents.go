package chart

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"scopecheck/cmd/internal/model/manifest"
)

var hookEvents = strings.Fields(`pre-install post-install pre-upgrade post-upgrade pre-rollback post-rollback
	pre-delete post-delete test test-success`)

// withoutUnknownHooks leaves out what Helm never applies: an object with a hook that it does not know,
// such as Helm 2's crd-install.
func withoutUnknownHooks(objects []manifest.Object) []manifest.Object {
	isUnknown := func(event string) bool {
		return !slices.Contains(hookEvents, strings.ToLower(strings.TrimSpace(event)))
	}
	return slices.DeleteFunc(objects, func(object manifest.Object) bool {
		annotations := manifest.Table(object.Body, "metadata", "annotations")
		_, isHook := annotations["helm.sh/hook"]
		return isHook && slices.ContainsFunc(strings.Split(manifest.Text(annotations, "helm.sh/hook"), ","), isUnknown)
	})
}

// trimDocuments takes the space off both ends of each document, as Helm does before it parses one.
// Every line keeps its number.
func trimDocuments(text string) []byte {
	var trimmed []byte
	// start is where the current document begins in trimmed, and isBlank whether it has any content yet.
	start, isBlank := 0, true
	for line := range bytes.Lines([]byte(text)) {
		if isBlank {
			line = bytes.TrimLeft(line, " \t")
		}
		if rest, isMarker := bytes.CutPrefix(line, []byte("---")); isMarker {
			trimmed = append(trimEnd(trimmed, start), "---"...)
			start, isBlank, line = len(trimmed), true, bytes.TrimLeft(rest, " \t")
		}
		trimmed = append(trimmed, line...)
		isBlank = isBlank && len(bytes.TrimSpace(line)) == 0
	}
	return append(trimEnd(trimmed, start), '\n')
}

// trimEnd keeps only the line ends of the space that closes text[start:].
func trimEnd(text []byte, start int) []byte {
	end := start + len(bytes.TrimRightFunc(text[start:], unicode.IsSpace))
	return append(text[:end], bytes.Repeat([]byte("\n"), bytes.Count(text[end:], []byte("\n")))...)
}
