package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

type badge struct{ word, color string }

var badges = map[verdict.Level]badge{
	verdict.Failure:   {"FAIL", "1;31"},
	verdict.Warning:   {"WARN", "1;33"},
	verdict.Exception: {"EXCP", "36"},
	verdict.Skipped:   {"SKIP", "2"},
	verdict.Invalid:   {"ERROR", "1;31"},
}

type page struct {
	strings.Builder
	color bool
}

func writePretty(out io.Writer, results []result.Result, color bool) error {
	p := page{color: color}
	for i, checked := range results {
		if i > 0 {
			p.WriteString("\n")
		}
		for _, finding := range checked.Findings {
			p.finding(finding)
		}
		p.unread(verdict.Skipped, checked.Unread)
		p.unread(verdict.Invalid, checked.Errors)
		p.summary(checked)
	}
	p.total(results)
	_, err := io.WriteString(out, p.String())
	return err
}

func (p *page) finding(finding verdict.Finding) {
	fmt.Fprintf(p, "%s %s  %s\n", p.badge(finding.Level), p.paint("1", Plain(finding.Rule)), Plain(finding.Summary))
	p.field("when", finding.Reproduce)
	for _, note := range finding.Notes {
		p.field(note.Label, note.Text)
	}
	p.field("at", Position(finding.At))
	for _, place := range finding.Related {
		p.field("see", Position(place))
	}
	p.field("fix", finding.Fix)
	p.WriteString("\n")
}

func (p *page) field(label, text string) {
	if text != "" {
		fmt.Fprintf(p, "  %s %s\n", p.paint("2", fmt.Sprintf("%-8s", Plain(label))), Plain(text))
	}
}

func (p *page) unread(level verdict.Level, parts []release.Unread) {
	for _, part := range parts {
		fmt.Fprintf(p, "%s %s\n\n", p.badge(level), Indented(part.String()))
	}
}

func (p *page) summary(checked result.Result) {
	name := cmp.Or(Plain(checked.Path), "the input")
	if name == "-" {
		name = "standard input"
	}
	if len(checked.Rules) == 0 && len(checked.Findings) == 0 {
		fmt.Fprintf(p, "%s: not checked\n", p.paint("1", name))
		return
	}
	counts := []string{Count(len(checked.At(verdict.Failure)), "failure"), Count(len(checked.At(verdict.Warning)), "warning")}
	if waived := len(checked.At(verdict.Exception)); waived > 0 {
		counts = append(counts, Count(waived, "exception"))
	}
	if skipped := len(checked.At(verdict.Skipped)) + len(checked.Unread) + len(checked.Errors); skipped > 0 {
		counts = append(counts, fmt.Sprintf("%d not checked", skipped))
	}
	fmt.Fprintf(p, "%s: %s; %s passed\n", p.paint("1", name), strings.Join(counts, ", "), Count(checked.Successes(), cmp.Or(checked.Noun, "rule")))
	for _, remark := range slices.Concat(beyondYourValues(checked), coverage(checked), checked.Remarks) {
		fmt.Fprintf(p, "  %s\n", Plain(remark))
	}
}

// beyondYourValues tells someone who only installs a chart which findings concern them.
func beyondYourValues(checked result.Result) []string {
	var lines []string
	faults := slices.Concat(checked.At(verdict.Failure), checked.At(verdict.Warning))
	given := slices.DeleteFunc(slices.Clone(faults), func(finding verdict.Finding) bool { return finding.Reproduce != "" })
	if others := len(faults) - len(given); others > 0 {
		lines = append(lines, fmt.Sprintf("%d with your values, %d with others; --matrix none checks only yours", len(given), others))
	}
	if len(checked.Left) > 0 {
		lines = append(lines, fmt.Sprintf("%s left to the user by a setting; --verbose says which, and why", Count(len(checked.Left), "finding")))
	}
	return lines
}

func (p *page) badge(level verdict.Level) string {
	return p.paint(badges[level].color, badges[level].word)
}

func (p *page) paint(color, text string) string {
	if !p.color {
		return text
	}
	return "\x1b[" + color + "m" + text + "\x1b[0m"
}

// Position gives a place as file:line.
func Position(place verdict.Place) string {
	if place.Line == 0 {
		return place.File
	}
	return fmt.Sprintf("%s:%d", place.File, place.Line)
}

// Indented is Plain for a cause of several lines. The bar keeps a line from passing for output of our own.
func Indented(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = Plain(line)
	}
	return strings.Join(lines, "\n  | ")
}
