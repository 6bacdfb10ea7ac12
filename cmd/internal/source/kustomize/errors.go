package kustomize

import (
	"errors"
	"regexp"
)

// quotations match where kustomize's messages repeat the input, which may be a Secret's data.
var quotations = []struct {
	pattern *regexp.Regexp
	instead string
}{
	{regexp.MustCompile("(?s) with config: `.*`: "), ": "},
	{regexp.MustCompile(`(?s)literal sources \[.*`), "a literal is not of the form key=value"},
	{regexp.MustCompile(`(?s)(env source files: \[.*?\]): line .*`), "$1: a line is not UTF-8 text; save the file as UTF-8"},
	{regexp.MustCompile(`(?s)"[^\n]*" is not a valid key name.*`), "a key is not a valid name"},
	{regexp.MustCompile(`(?s)invalid map key.*`), "a mapping's key is not text; is this a template that was not rendered?"},
	{regexp.MustCompile(`unknown anchor '.*?' referenced`), "a value that starts with * names no anchor"},
	{regexp.MustCompile("(?s)(!!\\w+) `.*?`"), "$1"},
	{regexp.MustCompile(`(?s)(?: from)? \[patch: ".*`), " under patches"},
	{regexp.MustCompile(`(?s)(\[path: ".*?")\].*`), "$1]"},
	{regexp.MustCompile(`(?s)(map\[[^\]]|\{"|\w+\.\w+\{|\n\s*(apiVersion|data|stringData):).*`), "…"},
}

// withoutContent keeps the files and the cause of an error, and drops the input that it quotes.
func withoutContent(err error) error {
	text := err.Error()
	for _, quotation := range quotations {
		text = quotation.pattern.ReplaceAllString(text, quotation.instead)
	}
	return errors.New(text)
}
