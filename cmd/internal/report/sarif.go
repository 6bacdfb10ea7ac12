package report

import (
	"cmp"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/owenrumney/go-sarif/v2/sarif"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/library"
)

var sarifLevels = map[verdict.Level]string{verdict.Failure: "error", verdict.Warning: "warning", verdict.Exception: "note"}

// writeSARIF stands in for conftest's, which has no id, help or fingerprint for a rule.
func writeSARIF(out io.Writer, lib *library.Library, results []result.Result) error {
	log, err := sarif.New(sarif.Version210)
	if err != nil {
		return err
	}
	run := sarif.NewRun(sarif.Tool{Driver: sarif.NewDriver("scopecheck")})
	invocation := sarif.NewInvocation().WithExecutionSuccess(true)
	for _, checked := range results {
		for _, finding := range checked.Findings {
			if finding.Level != verdict.Skipped {
				addFinding(run, lib, finding, checked.Path)
			}
		}
		// What was not checked is no checked, but must not go unsaid.
		for _, skipped := range asConftest(checked).Skipped {
			note := sarif.NewNotification().WithLevel("warning").WithTextMessage(skipped.Message)
			invocation.ToolExecutionNotifications = append(invocation.ToolExecutionNotifications, note)
		}
		if len(check.Strictness{}.Problems(checked)) > 0 {
			invocation.WithExecutionSuccess(false)
		}
	}
	run.AddInvocations(invocation)
	log.AddRun(run)
	return log.PrettyWrite(out)
}

func addFinding(run *sarif.Run, lib *library.Library, finding verdict.Finding, input string) {
	rule, _ := lib.Rule(finding.Rule)
	title := cmp.Or(rule.Title, finding.Rule)
	run.AddRule(finding.Rule).WithDescription(title).
		WithFullDescription(sarif.NewMultiformatMessageString(cmp.Or(rule.Description, title))).
		WithTextHelp(cmp.Or(rule.Fix, finding.Fix, title))
	index := slices.IndexFunc(run.Tool.Driver.Rules, func(known *sarif.ReportingDescriptor) bool { return known.ID == finding.Rule })
	checked := sarif.NewRuleResult(finding.Rule).WithRuleIndex(index).WithLevel(sarifLevels[finding.Level]).
		WithMessage(sarif.NewTextMessage(sarifSigns.Replace(message(finding)))).
		WithPartialFingerPrints(map[string]any{"scopecheck/v1": finding.Fingerprint})
	checked.Properties = metadata(finding)
	finding.At.File = cmp.Or(finding.At.File, input)
	checked.AddLocation(sarifLocation(finding.At))
	for i, place := range finding.Related {
		checked.AddRelatedLocation(sarifLocation(place).WithId(i + 1))
	}
	if finding.Level == verdict.Exception {
		// The library writes null for a field that is left out, which the schema refuses.
		checked.AddSuppression(sarif.NewSuppression("external").WithStatus("accepted").WithLocation(sarifLocation(finding.At)).
			WithGuid(uuid.NewSHA1(uuid.NameSpaceOID, []byte(finding.Fingerprint)).String()).WithJustifcation("waived, or in the baseline"))
	}
	run.Results = append(run.Results, checked)
}

// In a message, [text](target) is a link.
var sarifSigns = strings.NewReplacer("](", `\](`)

func sarifLocation(place verdict.Place) *sarif.Location {
	uri := url.URL{Path: place.File}
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri.String())).
		WithRegion(sarif.NewRegion().WithStartLine(max(place.Line, 1))))
}
