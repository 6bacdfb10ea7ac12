package fix

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/source"
)

var errSideEffect = errors.New("the edit has a side effect")

// render is the input under one choice of values, and what the policy finds in it.
type render struct {
	release.Release
	engine   *engine.Engine
	findings []verdict.Finding
	// refusal is set where it does not render.
	refusal error
}

func (m mender) render(ctx context.Context, edited drafts, under choice) (render, error) {
	rendered := render{engine: m.checker.Engine}
	input, err := m.edited(edited, under)
	if err == nil {
		rendered.Release, err = facts.Prepared(ctx, input)
	}
	if err != nil {
		rendered.refusal = err
		return rendered, ctx.Err()
	}
	results, err := check.Checker{Engine: m.checker.Engine, AllowEmpty: true}.Run(ctx, []source.Input{input})
	if err == nil {
		rendered.findings = withParts(slices.Concat(results[0].Findings, results[0].Left))
	}
	return rendered, err
}

// alike gives the findings that hold any part of one, in whatever namespace.
func (r render) alike(finding verdict.Finding) []verdict.Finding {
	return slices.DeleteFunc(slices.Clone(r.findings), func(other verdict.Finding) bool {
		return other.Level.Rank() > verdict.Warning.Rank() ||
			!slices.ContainsFunc(other.Faults, func(fault string) bool { return slices.Contains(finding.Faults, fault) })
	})
}

// showsExactly is for a render under the finding's own values, in which its namespace is the same.
func (r render) showsExactly(finding verdict.Finding) bool {
	return slices.ContainsFunc(r.alike(finding), func(other verdict.Finding) bool {
		return finding.Permission == nil || slices.ContainsFunc(other.Permissions(), func(refused verdict.Permission) bool {
			return refused.Namespace == finding.Permission.Namespace
		})
	})
}

// textOf gives the template that writes an object.
func (r render) textOf(id string) string {
	for _, object := range r.Objects {
		if strings.HasPrefix(id, object.Kind()+"/") && strings.HasSuffix(id, "/"+object.Name()) {
			file, _ := drafts{}.open(object.File)
			return string(file.original)
		}
	}
	return ""
}

func (r render) gainsOver(ctx context.Context, before render) ([]holding, error) {
	var now, earlier []holding
	if err := errors.Join(
		r.engine.Query(ctx, r.Release, remediesPackage+"held", &now),
		r.engine.Query(ctx, before.Release, remediesPackage+"held", &earlier),
	); err != nil {
		return nil, err
	}
	text := func(held holding) string {
		written, _ := json.Marshal(held)
		return string(written)
	}
	had := map[string]bool{}
	for _, held := range earlier {
		had[text(held)] = true
	}
	return slices.DeleteFunc(now, func(held holding) bool { return had[text(held)] }), nil
}

// proof holds the renders that an edit for one finding is compared with.
type proof struct {
	mender
	finding verdict.Finding
	under   choice
	broken  render
	// triggers are the settings without any one of which the finding is not there, and spared those renders.
	triggers []trigger
	spared   []render
}

func (m mender) newProof(ctx context.Context, current drafts, finding verdict.Finding) (*proof, error) {
	under, err := choiceOf(m.input, finding.Reproduce)
	if err != nil {
		return nil, err
	}
	p := &proof{mender: m, finding: finding, under: under}
	if p.broken, err = m.render(ctx, current, under); err != nil || !p.broken.showsExactly(finding) {
		return p, err
	}
	possible := append(under.possibleTriggers(), under.defaultSwitches(m.input.Chart, p.broken.textOf(finding.Object))...)
	for _, each := range possible[:min(len(possible), mostTriggers)] {
		without, err := m.render(ctx, current, each.without)
		if err != nil {
			return nil, err
		}
		if without.refusal == nil && len(without.alike(finding)) == 0 {
			p.triggers, p.spared = append(p.triggers, each), append(p.spared, without)
		}
	}
	return p, nil
}

// objectionTo says what is wrong with some edits, or is empty.
func (p *proof) objectionTo(ctx context.Context, edited drafts, applied remedy) (string, error) {
	mended, err := p.render(ctx, edited, p.under)
	if objection := p.remaining(mended); err != nil || objection != "" {
		return objection, err
	}
	if objection, err := objectionToGains(ctx, mended, p.broken, applied.permits); err != nil || objection != "" {
		return objection, err
	}
	for i, each := range p.triggers {
		without, err := p.render(ctx, edited, each.without)
		if err != nil || without.refusal != nil {
			return "the chart no longer renders without " + each.path.String(), err
		}
		if objection, err := objectionToGains(ctx, without, p.spared[i], func(holding) bool { return false }); err != nil || objection != "" {
			return objection + " where it has no need of it", err
		}
	}
	if p.input.Chart == nil {
		return "", nil
	}
	// A name that was written out would hold for this release alone.
	elsewhere, err := p.render(ctx, edited, p.under.elsewhere())
	if err == nil && elsewhere.refusal == nil && len(elsewhere.alike(p.finding)) > len(mended.alike(p.finding)) {
		return "it remains for a release of another name or namespace", nil
	}
	return "", err
}

func (p *proof) remaining(mended render) string {
	if mended.refusal != nil {
		return "it no longer renders"
	} else if mended.showsExactly(p.finding) {
		return "the finding remains"
	} else if found, isNew := newAmong(mended.findings, slices.Concat(p.known, p.broken.findings)); isNew {
		return "this is new: " + found.Summary
	}
	return ""
}

func objectionToGains(ctx context.Context, after, before render, isMeant func(holding) bool) (string, error) {
	gains, err := after.gainsOver(ctx, before)
	if gains = slices.DeleteFunc(gains, isMeant); err != nil || len(gains) == 0 {
		return "", err
	}
	// One line of a template may write several rules, and so meet several needs.
	wanted, err := before.remedies(ctx)
	for _, gained := range gains {
		if !slices.ContainsFunc(wanted, func(each remedy) bool { return each.Grant != nil && each.permits(gained) }) {
			return gained.String(), err
		}
	}
	return "", err
}
