package search

import (
	"context"
	"crypto/sha256"
	"encoding/json"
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
	// written tells whether a subchart writes the same in two renders.
	written map[string]string
	// focus is set where the release holds only some of the subcharts.
	focus focus
}

func (s *search) render(ctx context.Context, values map[string]any) *view {
	rendering, err := s.trace(ctx, values)
	if err != nil {
		return &view{Rendering: rendering, err: err}
	}
	return &view{Rendering: rendering, shape: shapeOf(rendering), written: writtenBy(rendering.Outputs)}
}

func (s *search) renderWith(ctx context.Context, own settings) *view {
	return s.render(ctx, chart.Overlay(s.given, own.values()))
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
	_ = json.NewEncoder(hash).Encode([]any{rel.Context, rel.Lookups}) // The judge reports a context that is no JSON.
	hash.Sum(digest[:0])
	return digest
}

// sign is one fault at one level. It tells across renders whether a finding shows anything new.
type sign struct {
	fault string
	level verdict.Level
}

func signsOf(findings ...verdict.Finding) []sign {
	var signs []sign
	for _, finding := range findings {
		for _, fault := range finding.Faults {
			signs = append(signs, sign{fault, finding.Level})
		}
	}
	return signs
}

// gravest holds the gravest level at which each fault is reported.
type gravest map[string]verdict.Level

func (g gravest) add(finding verdict.Finding) {
	for _, one := range signsOf(finding) {
		if !g.covers(one) {
			g[one.fault] = one.level
		}
	}
}

func (g gravest) covers(one sign) bool {
	level, isReported := g[one.fault]
	return isReported && level.Rank() <= one.level.Rank()
}
