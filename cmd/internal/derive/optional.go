package derive

import (
	"regexp"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/model/document"
)

// The comment by which an author says that a call runs only under some setting.
var (
	optionalAfter = regexp.MustCompile(`(?:#|//)\s*scopecheck:optional\b`)
	optionalAbove = regexp.MustCompile(`^\s*` + optionalAfter.String())
)

// heedOptional marks the requests of source code with the comment on their line, or alone on the line above.
func (r *reader) heedOptional() {
	files := map[string][]string{}
	r.found.Each(func(request *evidence.Request) {
		if request.Optional {
			return
		}
		file, number := request.At.File, request.At.Line
		if files[file] == nil {
			// With two empty lines in front, each line's number is the index of the line above it.
			files[file] = strings.Split("\n\n"+r.textOf(file), "\n")
		}
		if lines := files[file]; number+1 < len(lines) {
			request.Optional = optionalAbove.MatchString(lines[number]) || optionalAfter.MatchString(lines[number+1])
		}
	})
}

// textOf gives a source file. One that has gone since it was loaded has no comments.
func (r *reader) textOf(file string) string {
	if text, isRead := r.texts[file]; isRead {
		return text
	}
	text, _ := document.ReadFile(file)
	return string(text)
}
