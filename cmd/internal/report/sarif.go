package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/library"
)

var sarifLevels = map[verdict.Level]string{verdict.Failure: "error", verdict.Warning: "warning"}

// writeSARIF stands in for conftest's, which has no id, help or fingerprint for a rule.
func writeSARIF(out io.Writer, lib *library.Library, results []result.Result) error {
	log, err := sarif.New(sarif.Version210)
	if err != nil {
		return err
	}
	run := sarif.NewRun(sarif.Tool{Driver: sarif.NewDriver("scopecheck")})
	invocation := sarif.NewInvocation().WithExecutionSuccess(true)
	notify := func(level, text string) {
		note := sarif.NewNotification().WithLevel(level).WithTextMessage(sarifSigns.Replace(text))
		invocation.ToolExecutionNotifications = append(invocation.ToolExecutionNotifications, note)
	}
	hashes := lineHashes{}
	for _, checked := range results {
		for _, finding := range checked.Findings {
			if sarifLevels[finding.Level] != "" {
				finding.At.File = cmp.Or(finding.At.File, checked.Path)
				addFinding(run, lib, finding, hashes.of(finding))
			}
		}
		// GitHub opens an alert for every result, even a suppressed one. These are none, but must not go unsaid.
		for _, skipped := range asConftest(checked).Skipped {
			notify("warning", skipped.Message)
		}
		for _, excepted := range checked.At(verdict.Exception) {
			notify("note", "not counted: "+message(excepted))
		}
		if len(check.Strictness{}.Problems(checked)) > 0 {
			invocation.WithExecutionSuccess(false)
		}
	}
	run.AddInvocations(invocation)
	log.AddRun(run)
	return log.PrettyWrite(out)
}

// lineHashes counts the findings by file and fingerprint.
type lineHashes map[[2]string]int

// of gives the one fingerprint that GitHub reads. Left to itself, GitHub hashes the text around the line,
// so that an edit nearby reopens an alert, and two findings on one line become one.
func (h lineHashes) of(finding verdict.Finding) string {
	key := [2]string{finding.At.File, finding.Fingerprint}
	h[key]++
	return fmt.Sprintf("%s:%d", finding.Fingerprint, h[key])
}

func addFinding(run *sarif.Run, lib *library.Library, finding verdict.Finding, lineHash string) {
	rule, _ := lib.Rule(finding.Rule)
	title := cmp.Or(rule.Title, finding.Rule)
	run.AddRule(finding.Rule).WithDescription(title).
		WithFullDescription(sarif.NewMultiformatMessageString(cmp.Or(rule.Description, title))).
		WithTextHelp(cmp.Or(rule.Fix, finding.Fix, title))
	index := slices.IndexFunc(run.Tool.Driver.Rules, func(known *sarif.ReportingDescriptor) bool { return known.ID == finding.Rule })
	entry := sarif.NewRuleResult(finding.Rule).WithRuleIndex(index).WithLevel(sarifLevels[finding.Level]).
		WithMessage(sarif.NewTextMessage(sarifSigns.Replace(message(finding)))).
		WithPartialFingerPrints(map[string]any{"scopecheck/v1": finding.Fingerprint, "primaryLocationLineHash": lineHash})
	entry.Properties = metadata(finding)
	entry.AddLocation(sarifLocation(finding.At))
	for i, place := range finding.Related {
		entry.AddRelatedLocation(sarifLocation(place).WithId(i + 1))
	}
	if len(finding.Edits) > 0 {
		entry.AddFix(sarifFix(finding))
	}
	run.Results = append(run.Results, entry)
}

func sarifFix(finding verdict.Finding) *sarif.Fix {
	fix := sarif.NewFix().WithDescriptionText(sarifSigns.Replace(finding.Fix))
	changes := map[string]*sarif.ArtifactChange{}
	for _, edit := range finding.Edits {
		if changes[edit.File] == nil {
			uri := url.URL{Path: edit.File}
			changes[edit.File] = sarif.NewArtifactChange(sarif.NewSimpleArtifactLocation(uri.String()))
			fix.AddArtifactChanges(changes[edit.File])
		}
		lines := sarif.NewRegion().WithStartLine(edit.Line).WithStartColumn(1).WithEndLine(edit.Line + edit.Replaced).WithEndColumn(1)
		changes[edit.File].WithReplacement(sarif.NewReplacement(lines).WithInsertedContent(sarif.NewArtifactContent().WithText(edit.Text)))
	}
	return fix
}

// In a message, [text](target) is a link.
var sarifSigns = strings.NewReplacer("](", `\](`)

func sarifLocation(place verdict.Place) *sarif.Location {
	uri := url.URL{Path: place.File}
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri.String())).
		WithRegion(sarif.NewRegion().WithStartLine(max(place.Line, 1))))
}
