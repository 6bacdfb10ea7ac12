// Package report prints results.
package report

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/open-policy-agent/conftest/output"
	"golang.org/x/term"

	"scopecheck/cmd/internal/check"
)

// Pretty is the format for people. The others are conftest's.
const Pretty = "pretty"

// Formats lists every format.
func Formats() []string { return append([]string{Pretty}, output.Outputs()...) }

// Write prints results in one of the Formats.
func Write(out io.Writer, format string, results []check.Result) error {
	if format == Pretty {
		return writePretty(out, results, wantsColor(out))
	}
	return writeConftest(out, format, results)
}

func wantsColor(out io.Writer) bool {
	file, isFile := out.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// Plain makes users' text safe for one line of a terminal or log, by spelling out control characters.
func Plain(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return safe.String()
}

// Label puts an object's id in words, such as "Role demo/reader".
func Label(id string) string {
	kind, rest, _ := strings.Cut(id, "/")
	return strings.TrimSpace(kind + " " + strings.TrimPrefix(rest, "/"))
}

// Count gives a number with its noun, such as "2 failures".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}
