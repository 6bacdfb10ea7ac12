package contract

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/config/suggest"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/reads"
)

// The policy's rule that judges a contract's terms, and the key of its finding for a selector that matches nothing.
const (
	rule        = "contract"
	selectorKey = "selector"
)

// Run gives a result for each file of contracts of each input. Paths, if any, stand in for the inputs' own files.
func Run(ctx context.Context, judge *engine.Engine, inputs []source.Input, paths []string) ([]result.Result, error) {
	var results []result.Result
	for _, input := range inputs {
		if input.Followed {
			continue
		}
		own, err := paths, input.Err
		if err == nil && len(own) == 0 {
			own, err = filesOf(input.Path)
		}
		if err != nil {
			results = append(results, result.Failed(input.Path, err))
			continue
		}
		for _, path := range own {
			results = append(results, runFile(ctx, judge, input, path))
		}
	}
	return results, context.Cause(ctx)
}

// runner runs the contracts of one file on one input.
type runner struct {
	judge  *engine.Engine
	input  source.Input
	file   file
	result result.Result
}

func runFile(ctx context.Context, judge *engine.Engine, input source.Input, path string) result.Result {
	loaded, err := load(path, judge.Library())
	if err != nil {
		return result.Failed(path, err)
	}
	// A chart's waivers and levels are for check; a contract holds or does not.
	input.Settings.Content = maps.Clone(input.Settings.Content)
	for _, key := range []string{"waivers", "levels", "groups"} {
		delete(input.Settings.Content, key)
	}
	r := runner{judge: judge, input: input, file: loaded, result: result.Result{Path: path, Noun: rule}}
	for _, one := range loaded.Contracts {
		before := len(r.result.Findings) + len(r.result.Errors)
		rows := one.settings(loaded.Values)
		r.requireKeysToBeRead(one, rows)
		for _, row := range rows {
			r.try(ctx, one, row)
		}
		if len(r.result.Findings)+len(r.result.Errors) == before {
			r.requireAbsentToMatchElsewhere(ctx, one)
		}
		if len(r.result.Findings)+len(r.result.Errors) == before {
			r.result.Rules = append(r.result.Rules, one.Name)
		}
	}
	return r.result
}

func (r *runner) try(ctx context.Context, one promise, row setting) {
	checked := r.check(ctx, one.terms, row.values, one.Search)
	for _, problem := range checked.Errors {
		cause := fmt.Sprintf("line %d: the contract %q%s: %s", one.line, one.Name, under(row), problem)
		r.result.Errors = append(r.result.Errors, release.Unread{File: r.file.path, Cause: cause})
	}
	for _, part := range checked.Unread {
		if !slices.Contains(r.result.Unread, part) {
			r.result.Unread = append(r.result.Unread, part)
		}
	}
	for _, finding := range checked.Findings {
		// A setting that the search found may well switch the workload off, or rename it.
		if finding.Rule == rule && (finding.Key != selectorKey || finding.Reproduce == "") {
			r.fail(one, row, finding)
		}
	}
	if checked.Search != nil && checked.Search.CutShort {
		r.fail(one, row, verdict.Finding{Summary: "the search was cut short, so not every setting was tried", Fix: "raise search.budget in the settings"})
	}
	if one.Finding != nil && len(checked.Errors) == 0 && !slices.ContainsFunc(checked.Findings, one.expects) {
		r.fail(one, row, verdict.Finding{Summary: strings.TrimSuffix(fmt.Sprintf("there is no finding of %s that says %q", one.Finding.Rule, one.Finding.Message), ` that says ""`)})
	}
}

// requireKeysToBeRead keeps a misspelt key from testing the defaults again.
func (r *runner) requireKeysToBeRead(one promise, rows []setting) {
	if r.input.Chart == nil {
		return
	}
	var values map[string]any
	for _, row := range rows {
		values = chart.Overlay(values, row.values)
	}
	loaded := r.input.Chart.Helm()
	for _, key := range reads.Unread([]*reads.Chart{reads.Of(loaded, chart.Overlay(r.input.Values, values))}, values) {
		last := len(key) - 1
		siblings := slices.Sorted(maps.Keys(manifest.Table(loaded.Values, key[:last]...)))
		if slices.Contains(siblings, key[last]) {
			continue // The chart offers it, and a contract may promise that it changes nothing.
		}
		hint := suggest.Hint(key[last], siblings)
		cause := fmt.Sprintf("line %d: the contract %q sets %s, which the chart never reads%s", one.line, one.Name, chart.Path(key), hint)
		r.result.Errors = append(r.result.Errors, release.Unread{File: r.file.path, Cause: cause})
	}
}

// requireAbsentToMatchElsewhere keeps a misspelt selector from passing for ever.
func (r *runner) requireAbsentToMatchElsewhere(ctx context.Context, one promise) {
	for _, pattern := range one.Absent {
		matches := func(search bool) bool {
			checked := r.check(ctx, map[string]any{"absent": []any{pattern}}, r.file.Values, search)
			return slices.ContainsFunc(checked.Findings, func(finding verdict.Finding) bool { return finding.Rule == rule })
		}
		if !matches(false) && !matches(true) {
			r.fail(one, setting{}, verdict.Finding{Key: pattern, Summary: fmt.Sprintf("%q matches no object under any setting, so it shows nothing", pattern)})
		}
	}
}

func (r *runner) check(ctx context.Context, terms, values map[string]any, search bool) result.Result {
	terms = maps.Clone(terms)
	terms["search"] = search
	input := r.input
	input.Values, input.Contract = chart.Overlay(input.Values, values), terms
	results, err := check.Checker{Engine: r.judge, Search: search, AllowEmpty: true}.Run(ctx, []source.Input{input})
	if err != nil {
		return result.Failed(input.Path, err)
	}
	return results[0]
}

// fail reports a finding at its contract, with the place in the chart beside it.
func (r *runner) fail(one promise, row setting, finding verdict.Finding) {
	promised := one.Name + under(row)
	finding.Rule, finding.Level = rule, verdict.Failure
	finding.Object = cmp.Or(finding.Object, "Contract//"+one.Name)
	finding.Message = cmp.Or(finding.Message, finding.Summary) + ". Promise: " + promised
	finding.Notes = append([]verdict.Note{{Label: "promise", Text: promised}}, finding.Notes...)
	finding.Fingerprint = check.Digest(promised, finding.Fingerprint, finding.Key)
	finding.Related = nil
	if finding.At.File != "" {
		finding.Related = []verdict.Place{finding.At}
	}
	finding.At = verdict.Place{File: r.file.path, Line: one.line}
	r.result.Findings = append(r.result.Findings, finding)
}

func (p promise) expects(finding verdict.Finding) bool {
	isReported := finding.Level == verdict.Failure || finding.Level == verdict.Warning
	return isReported && finding.Rule == p.Finding.Rule && strings.Contains(finding.Message, p.Finding.Message) && p.concerns(finding)
}

// concerns picks as the policy's selectors do: by name, Kind/name or id.
func (p promise) concerns(finding verdict.Finding) bool {
	pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(cmp.Or(p.Workload, "*")), `\*`, ".*") + "$")
	return slices.ContainsFunc(append([]string{finding.Object}, finding.Workloads...), func(id string) bool {
		parts := strings.SplitN(id, "/", 3)
		name := parts[len(parts)-1]
		return slices.ContainsFunc([]string{id, parts[0] + "/" + name, name}, pattern.MatchString)
	})
}

func under(row setting) string {
	if len(row.words) == 0 {
		return ""
	}
	return ", with " + strings.Join(row.words, ", ")
}
