package report

import (
	"fmt"
	"io"
	"strings"

	"scopecheck/cmd/internal/model/release"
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

// writePretty prints the findings, what was not read, the summaries, the total and the next step.
func writePretty(out io.Writer, run Run, color bool) error {
	p, sum := page{color: color}, sumOf(run.Results)
	for _, finding := range sum.Findings {
		p.finding(finding)
	}
	p.unread(verdict.Skipped, sum.Unread)
	p.unread(verdict.Invalid, sum.Errors)
	p.summaries(run.Results, run.Verbose)
	p.total(sum, run)
	if step := nextStep(sum, run); step != "" {
		fmt.Fprintf(&p, "%s: %s\n", p.paint("1", "next"), Plain(step))
	}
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
		word := p.badge(level)
		if part.HidesNothing {
			word = p.paint("2", "NOTE")
		}
		fmt.Fprintf(p, "%s %s\n\n", word, Indented(part.String()))
	}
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
