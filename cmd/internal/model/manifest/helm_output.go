package manifest

import (
	"bytes"
	"regexp"
)

var helmLogLine = regexp.MustCompile(`^(\w+\.go:\d+: .*\[debug\]|level=(DEBUG|INFO|WARN) |WARNING: |(Pulled|Digest): \S+\s*$)`)

// withoutHelmChatter blanks what Helm prints around its manifests: log lines before the first document,
// and the other sections of `helm install --dry-run` and `helm get all`. Line numbers stay as they are.
func withoutHelmChatter(text []byte) []byte {
	hasSections := bytes.Contains(text, []byte("\nMANIFEST:\n"))
	if !hasSections && !helmLogLine.Match(firstLine(text)) {
		return text
	}
	var kept bytes.Buffer
	inManifests := !hasSections
	for line := range bytes.Lines(text) {
		heading := string(bytes.TrimRight(line, "\n"))
		switch {
		case hasSections && (heading == "HOOKS:" || heading == "MANIFEST:" || heading == "NOTES:"):
			inManifests = heading != "NOTES:"
			kept.WriteString("---\n")
		case inManifests && !helmLogLine.Match(line):
			kept.Write(line)
		default:
			kept.WriteByte('\n')
		}
	}
	return kept.Bytes()
}

func firstLine(text []byte) []byte {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return line
}
