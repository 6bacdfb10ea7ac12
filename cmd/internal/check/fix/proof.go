package fix

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/source"
)

var errNewFinding = errors.New("the edit brings a new finding")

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

// shows reports whether any part of a finding is there.
func (r render) shows(finding verdict.Finding) bool {
	return slices.ContainsFunc(r.findings, func(other verdict.Finding) bool {
		return other.Level.Rank() <= max(finding.Level.Rank(), verdict.Warning.Rank()) &&
			slices.ContainsFunc(other.Faults, func(fault string) bool { return slices.Contains(finding.Faults, fault) })
	})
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
	if p.broken, err = m.render(ctx, current, under); err != nil || !p.broken.shows(finding) {
		return p, err
	}
	for _, each := range under.possibleTriggers() {
		without, err := m.render(ctx, current, each.without)
		if err != nil {
			return nil, err
		}
		if without.refusal == nil && !without.shows(finding) {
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
	if err == nil && elsewhere.refusal == nil && elsewhere.shows(p.finding) {
		return "it remains for a release of another name or namespace", nil
	}
	return "", err
}

func (p *proof) remaining(mended render) string {
	if mended.refusal != nil {
		return "it no longer renders"
	} else if mended.shows(p.finding) {
		return "the finding remains"
	} else if found, isNew := newAmong(mended.findings, slices.Concat(p.known, p.broken.findings)); isNew {
		return "this is new: " + found.Summary
	}
	return ""
}

func objectionToGains(ctx context.Context, after, before render, isMeant func(holding) bool) (string, error) {
	gains, err := after.gainsOver(ctx, before)
	if at := slices.IndexFunc(gains, func(gained holding) bool { return !isMeant(gained) }); at >= 0 {
		gained := gains[at]
		return fmt.Sprintf("%s could also %s %s", gained.Account, gained.Verb, gained.Permission.Resource+gained.Permission.NonResourceURL), nil
	}
	return "", err
}

// searchAgain checks the edited input as a whole, and gives its findings.
func (m mender) searchAgain(ctx context.Context, edited drafts) ([]verdict.Finding, error) {
	input, err := m.edited(edited, choice{values: m.input.Values})
	if err != nil {
		return nil, err
	}
	results, err := m.checker.Run(ctx, []source.Input{input})
	if err != nil {
		return nil, err
	}
	if problems := results[0].Errors; len(problems) > 0 {
		return nil, fmt.Errorf("%w: %s", errNewFinding, problems[0])
	}
	if found, isNew := newAmong(withParts(results[0].Findings), m.known); isNew {
		return nil, fmt.Errorf("%w: %s", errNewFinding, found.Summary)
	}
	return results[0].Findings, nil
}

// newAmong finds a fault that was not there, or not as gravely. What is left of a finding that has shrunk is not new.
func newAmong(findings, known []verdict.Finding) (verdict.Finding, bool) {
	at := slices.IndexFunc(findings, func(found verdict.Finding) bool {
		return found.Level.Rank() <= verdict.Warning.Rank() && !slices.ContainsFunc(known, func(old verdict.Finding) bool {
			isSame := old.Fingerprint == found.Fingerprint || slices.Contains(old.Faults, found.Faults[0]) || old.SharesCauseWith(found)
			return isSame && (old.Level.Rank() <= found.Level.Rank() || old.Excuse != "")
		})
	})
	if at < 0 {
		return verdict.Finding{}, false
	}
	return findings[at], true
}
