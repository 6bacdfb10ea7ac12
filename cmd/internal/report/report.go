// Package report prints results.
package report

import (
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/open-policy-agent/conftest/output"
	"golang.org/x/term"

	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/policy/library"
)

// Pretty is the format for people. The others are conftest's.
const Pretty = "pretty"

// Formats lists every format.
func Formats() []string { return append([]string{Pretty}, output.Outputs()...) }

// Run is all that one command found.
type Run struct {
	Results []result.Result
	// Paths are those that the user gave to check.
	Paths []string
	// PassedOver holds a sentence on each kind of input that was left out as the user asked.
	PassedOver []string
	// Verbose gives every result its own summary.
	Verbose bool
}

// Write prints a run in one of the Formats. The library describes its rules.
func Write(out io.Writer, format string, lib *library.Library, run Run) error {
	switch results := run.Results; format {
	case Pretty:
		return writePretty(out, run, wantsColor(out))
	case output.OutputSARIF:
		return writeSARIF(out, lib, fromRepositoryRoot(results))
	case output.OutputGitHub:
		return writeConftest(out, format, byFile(fromRepositoryRoot(results)))
	default:
		return writeConftest(out, format, results)
	}
}

func wantsColor(out io.Writer) bool {
	file, isFile := out.(interface{ Fd() uintptr })
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// Plain makes users' text safe for one line of a terminal or log, by spelling out control characters
// and breaking up commands to a CI runner.
func Plain(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return logCommands.ReplaceAllString(safe.String(), `$1\$2`)
}

// CI runners obey a line of a log that starts with "::", or holds "##[" or "##vso[".
var logCommands = regexp.MustCompile(`(^\s*:|##(?:vso)?)([:\[])`)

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
