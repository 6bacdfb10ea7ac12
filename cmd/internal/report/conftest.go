package report

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/conftest/output"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/verdict"
)

func writeConftest(out io.Writer, format string, results []check.Result) error {
	converted := make(output.CheckResults, len(results))
	for i, result := range results {
		converted[i] = asConftest(result)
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

func asConftest(result check.Result) output.CheckResult {
	converted := output.CheckResult{
		FileName:   result.Path,
		Namespace:  "main",
		Successes:  result.Successes(),
		Failures:   asResults(result.At(verdict.Failure)),
		Warnings:   asResults(result.At(verdict.Warning)),
		Exceptions: asResults(result.At(verdict.Exception)),
		Skipped:    asResults(result.At(verdict.Skipped)),
	}
	for _, unread := range slices.Concat(result.Errors, result.Unread) {
		converted.Skipped = append(converted.Skipped, output.Result{
			Message: unread.String(), Metadata: map[string]any{"rule": "unread-input", "file": unread.File},
		})
	}
	for _, id := range result.UnknownWorkloads() {
		converted.Skipped = append(converted.Skipped, output.Result{
			Message:  Label(id) + ": its needs are unknown, so its permissions were not checked",
			Metadata: map[string]any{"rule": "unknown-needs", "object": id},
		})
	}
	if result.Search != nil && result.Search.CutShort {
		converted.Skipped = append(converted.Skipped, output.Result{
			Message:  strings.Join(result.Search.Sentences(), "; "),
			Metadata: map[string]any{"rule": "search-cut-short", "search": result.Search},
		})
	}
	return converted
}

func asResults(findings []verdict.Finding) []output.Result {
	var results []output.Result
	for _, finding := range findings {
		result := output.Result{Message: message(finding), Metadata: metadata(finding)}
		if hasPlace(finding.At) {
			result.Location = &output.Location{File: finding.At.File, Line: json.Number(strconv.Itoa(max(finding.At.Line, 1)))}
		}
		results = append(results, result)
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
func escape(result *output.CheckResult, format string) {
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
		result.FileName = findings.Replace(result.FileName)
	}
	result.FileName = Plain(result.FileName)
	escapeAll(findings, result.Failures, result.Warnings, result.Exceptions)
	escapeAll(skipped, result.Skipped)
}

func escapeAll(replacer *strings.Replacer, lists ...[]output.Result) {
	for _, results := range lists {
		for i, result := range results {
			results[i].Message = replacer.Replace(Plain(result.Message))
			if result.Location != nil {
				result.Location.File = Plain(result.Location.File)
			}
		}
	}
}
