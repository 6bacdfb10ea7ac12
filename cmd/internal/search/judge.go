package search

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source/chart"
)

// view is one render of the chart. It has a shape unless it failed.
type view struct {
	chart.Rendering
	shape *shape
	err   error
}

func (s *search) render(ctx context.Context, values map[string]any) *view {
	rendering, err := s.chart.Trace(ctx, values)
	if err != nil {
		return &view{Rendering: rendering, err: err}
	}
	return &view{Rendering: rendering, shape: shapeOf(rendering)}
}

func (s *search) renderWith(ctx context.Context, own settings) *view {
	return s.render(ctx, chart.Overlay(s.given, own.values()))
}

// identity tells one finding from another across renders.
type identity struct {
	fingerprint string
	level       verdict.Level
}

func identityOf(finding verdict.Finding) identity {
	return identity{finding.Fingerprint, finding.Level}
}

func identities(findings []verdict.Finding) map[identity]bool {
	set := make(map[identity]bool, len(findings))
	for _, finding := range findings {
		set[identityOf(finding)] = true
	}
	return set
}

// evaluate asks the judge once for each distinct input.
func (s *search) evaluate(ctx context.Context, rel release.Release, previous *release.Release) (verdict.Verdict, error) {
	key := [2]manifest.Digest{digestOf(&rel), digestOf(previous)}
	entry, _ := s.verdicts.LoadOrStore(key, sync.OnceValues(func() (verdict.Verdict, error) { return s.judge(ctx, rel, previous) }))
	return entry.(func() (verdict.Verdict, error))()
}

func digestOf(rel *release.Release) (digest manifest.Digest) {
	if rel == nil {
		return digest
	}
	hash := sha256.New()
	for _, object := range rel.Objects {
		hash.Write(object.Digest[:])
		hash.Write([]byte(object.File))
	}
	_, _ = fmt.Fprint(hash, rel.Context.Setting, rel.Lookups)
	hash.Sum(digest[:0])
	return digest
}

// comparison is the render that lacks one setting.
type comparison struct {
	setting setting
	without *view
}

// judgeFully judges a render beside each render that lacks one of its settings, the user's among them.
func (s *search) judgeFully(ctx context.Context, rendered *view, own settings) (verdict.Verdict, error) {
	var comparisons []comparison
	all := s.fixed.with(own)
	for _, one := range all {
		if s.mayShape(rendered, one) {
			comparisons = append(comparisons, comparison{one, s.render(ctx, all.without(one).values())})
			if last := comparisons[len(comparisons)-1]; !last.tellsOf(rendered) {
				comparisons = comparisons[:len(comparisons)-1]
			}
		}
	}
	return s.judgeBeside(ctx, rendered, comparisons...)
}

// judgeWithout judges a render of the search's own settings beside those that lack one of some of them.
func (s *search) judgeWithout(ctx context.Context, rendered *view, own, some settings) (verdict.Verdict, error) {
	var comparisons []comparison
	for _, one := range some {
		if own.has(one) {
			comparisons = append(comparisons, comparison{one, s.renderWith(ctx, own.without(one))})
		}
	}
	return s.judgeBeside(ctx, rendered, comparisons...)
}

// tellsOf reports whether the setting took access away, or handed an account over.
// Only then can the policy learn anything from the comparison.
func (c comparison) tellsOf(rendered *view) bool {
	if c.without.err != nil {
		return false
	}
	removed := changeBetween(c.without.shape, rendered.shape).removed
	return removed&^workloadPart != 0 || removed != 0 && c.setting.isAboutAccount()
}

// judgeBeside keeps what the policy finds beside every comparison, since one may explain a finding away,
// and what it finds only by comparing.
func (s *search) judgeBeside(ctx context.Context, rendered *view, comparisons ...comparison) (verdict.Verdict, error) {
	var judged []verdict.Verdict
	for _, compared := range comparisons {
		if !compared.tellsOf(rendered) {
			continue
		}
		previous := compared.without.Release
		previous.Context.Setting = compared.setting.describe()
		beside, err := s.evaluate(ctx, rendered.Release, &previous)
		if err != nil {
			return beside, err
		}
		judged = append(judged, beside)
	}
	if len(judged) == 0 {
		return s.evaluate(ctx, rendered.Release, nil)
	}
	return combine(judged), nil
}

// comparingRule is the rule whose findings take a previous release.
const comparingRule = "scope-narrowed"

func combine(judged []verdict.Verdict) verdict.Verdict {
	votes := map[identity]int{}
	for _, one := range judged {
		for found := range identities(one.Findings) {
			votes[found]++
		}
	}
	combined := judged[0]
	combined.Findings = nil
	for _, one := range judged {
		earlier := identities(combined.Findings)
		for _, finding := range one.Findings {
			if found := identityOf(finding); !earlier[found] && (votes[found] == len(judged) || finding.Rule == comparingRule) {
				combined.Findings = append(combined.Findings, finding)
			}
		}
	}
	return combined
}

// describe gives the policy a setting. It leaves out a value that may be a secret.
func (s setting) describe() *release.Setting {
	described := &release.Setting{Key: s.path.String()}
	switch s.value.(type) {
	case bool, string:
		if !holdsSecret(s) {
			described.Value = s.value
		}
	}
	return described
}

// mayShape reports whether a template of roles or accounts read the value, or it chooses a subchart.
func (s *search) mayShape(rendered *view, one setting) bool {
	path := one.path
	if one.isAboutAccount() || slices.ContainsFunc(s.chart.Guides(), func(guide chart.Guide) bool { return slices.ContainsFunc(guide.Conditions, path.Equal) }) {
		return true
	}
	for _, output := range rendered.Outputs {
		if s.natureOf(output, rendered.shape) != accessTemplate {
			continue
		}
		for _, use := range output.Trace.Uses {
			if read := s.pathOf(use.Key); read != nil && (path.Contains(read) || read.Contains(path) && use.How&usedWhole != 0) {
				return true
			}
		}
	}
	return false
}

// withoutOutranked drops a warning whose fault is a failure under some setting.
func withoutOutranked(findings []verdict.Finding, found []Found) []verdict.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(finding verdict.Finding) bool {
		return finding.Level == verdict.Warning && slices.ContainsFunc(found, func(other Found) bool {
			return other.Finding.Fingerprint == finding.Fingerprint && other.Finding.Level == verdict.Failure
		})
	})
}
