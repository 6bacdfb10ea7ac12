package report

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/conftest/output"

	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
)

func writeConftest(out io.Writer, format string, results []result.Result) error {
	converted := make(output.CheckResults, len(results))
	for i, checked := range results {
		converted[i] = asConftest(checked)
		escape(&converted[i], format)
	}
	return outputter(out, format).Output(converted)
}

func outputter(out io.Writer, format string) output.Outputter {
	switch format {
	case output.OutputJSON:
		return output.NewJSON(out)
	case output.OutputTAP:
		return output.NewTAP(out)
	case output.OutputTable:
		return output.NewTable(out)
	case output.OutputJUnit:
		return output.NewJUnit(out, false)
	case output.OutputGitHub:
		return output.NewGitHub(out, false)
	case output.OutputAzureDevOps:
		return output.NewAzureDevOps(out)
	default:
		return &output.Standard{Writer: out, NoColor: !wantsColor(out), ShowSkipped: true}
	}
}

func asConftest(checked result.Result) output.CheckResult {
	converted := output.CheckResult{
		FileName:   checked.Path,
		Namespace:  "main",
		Successes:  checked.Successes(),
		Failures:   asResults(checked.At(verdict.Failure)),
		Warnings:   asResults(checked.At(verdict.Warning)),
		Exceptions: asResults(checked.At(verdict.Exception)),
		Skipped:    asResults(checked.At(verdict.Skipped)),
	}
	for _, unread := range slices.Concat(checked.Errors, checked.Unread) {
		converted.Skipped = append(converted.Skipped, output.Result{
			Message: unread.String(), Metadata: map[string]any{"rule": "unread-input", "file": unread.File},
		})
	}
	converted.Skipped = append(converted.Skipped, uncovered(checked)...)
	if checked.Search != nil && checked.Search.CutShort {
		converted.Skipped = append(converted.Skipped, output.Result{
			Message:  strings.Join(checked.Search.Sentences(), "; "),
			Metadata: map[string]any{"rule": "search-cut-short", "search": checked.Search},
		})
	}
	return converted
}

func asResults(findings []verdict.Finding) []output.Result {
	var results []output.Result
	for _, finding := range findings {
		checked := output.Result{Message: message(finding), Metadata: metadata(finding)}
		if hasPlace(finding.At) {
			checked.Location = &output.Location{File: finding.At.File, Line: json.Number(strconv.Itoa(max(finding.At.Line, 1)))}
		}
		results = append(results, checked)
	}
	return results
}

func message(finding verdict.Finding) string {
	if finding.Reproduce == "" {
		return finding.Message
	}
	return finding.Message + ". When: " + finding.Reproduce
}

func metadata(finding verdict.Finding) map[string]any {
	keys := map[string]any{"rule": finding.Rule, "object": finding.Object, "fingerprint": finding.Fingerprint}
	maps.Copy(keys, finding.Extra)
	if finding.Permission != nil {
		keys["permission"] = finding.Permission
	}
	if finding.Reproduce != "" {
		keys["reproduce"] = finding.Reproduce
	}
	var related []string
	for _, place := range finding.Related {
		related = append(related, Position(place))
	}
	if related != nil {
		keys["related"] = related
	}
	if finding.Fix != "" {
		keys["fix"] = finding.Fix
	}
	return keys
}

// escape keeps users' text from acting in the formats that conftest prints as they come.
func escape(checked *output.CheckResult, format string) {
	if format == output.OutputJSON {
		return
	}
	findings, skipped := strings.NewReplacer(), strings.NewReplacer()
	switch format {
	case output.OutputGitHub:
		// conftest takes the message of a finding for a printf format.
		findings, skipped = strings.NewReplacer("%", "%%25"), strings.NewReplacer("%", "%25")
	case output.OutputTAP:
		// "# TODO" would turn a failure into a pass.
		findings = strings.NewReplacer(`\`, `\\`, "#", `\#`)
		skipped = findings
		checked.FileName = findings.Replace(checked.FileName)
	}
	checked.FileName = Plain(checked.FileName)
	escapeAll(findings, checked.Failures, checked.Warnings, checked.Exceptions)
	escapeAll(skipped, checked.Skipped)
}

func escapeAll(replacer *strings.Replacer, lists ...[]output.Result) {
	for _, results := range lists {
		for i, checked := range results {
			results[i].Message = replacer.Replace(Plain(checked.Message))
			if checked.Location != nil {
				checked.Location.File = Plain(checked.Location.File)
			}
		}
	}
}
