package describe

import (
	"fmt"
	"regexp"

	"scopecheck/cmd/internal/report"
)

var markupSigns = regexp.MustCompile(`[^\pL\pN ,./()-]`)

// withEntities writes a numbered entity, in some format, for each sign that Markdown, Mermaid or HTML might read.
func withEntities(text, format string) string {
	return markupSigns.ReplaceAllStringFunc(report.Plain(text), func(sign string) string {
		return fmt.Sprintf(format, []rune(sign)[0])
	})
}
