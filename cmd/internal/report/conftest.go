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
	case output.OutputSARIF:
		return output.NewSARIF(out)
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
		result := output.Result{Message: finding.Message, Metadata: metadata(finding)}
		if finding.Reproduce != "" {
			result.Message += ". When: " + finding.Reproduce
		}
		if finding.At.File != "" && finding.At.File != "-" {
			result.Location = &output.Location{File: finding.At.File, Line: json.Number(strconv.Itoa(max(finding.At.Line, 1)))}
		}
		results = append(results, result)
	}
	return results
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
	if finding.Fix != "" {
		keys["fix"] = finding.Fix
	}
	return keys
}

// escape keeps users' text from acting in the formats that conftest prints as they come.
func escape(result *output.CheckResult, format string) {
	if format == output.OutputJSON || format == output.OutputSARIF {
		return
	}
	result.FileName = Plain(result.FileName)
	for _, list := range [][]output.Result{result.Failures, result.Warnings, result.Exceptions} {
		// conftest takes these messages for printf formats.
		escapeMessages(list, format, "%%25")
	}
	escapeMessages(result.Skipped, format, "%25")
}

func escapeMessages(results []output.Result, format, percentForGitHub string) {
	for i := range results {
		results[i].Message = Plain(results[i].Message)
		if format == output.OutputGitHub {
			results[i].Message = strings.ReplaceAll(results[i].Message, "%", percentForGitHub)
		}
	}
}
