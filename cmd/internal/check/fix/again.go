package fix

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source"
)

// searchAgain checks the edited input as a whole, and gives its findings but for those that a baseline excuses.
func (m mender) searchAgain(ctx context.Context, edited drafts, accounts []string) ([]verdict.Finding, error) {
	input, err := m.edited(edited, choice{values: m.input.Values})
	if err != nil {
		return nil, err
	}
	checker, bySubjects := m.checker, map[string]string{}
	checker.Visit = func(flags string, rel release.Release) {
		if _, isSeen := bySubjects[subjectCounts(rel)]; !isSeen {
			bySubjects[subjectCounts(rel)] = flags
		}
	}
	results, err := checker.Run(ctx, []source.Input{input})
	if err != nil {
		return nil, err
	}
	if problems := results[0].Errors; len(problems) > 0 {
		return nil, fmt.Errorf("%w: %s", errSideEffect, problems[0])
	}
	if found, isNew := newAmong(withParts(results[0].Findings), m.known); isNew {
		return nil, fmt.Errorf("%w: %s", errSideEffect, found.Summary)
	}
	meant := len(slices.Compact(slices.Sorted(slices.Values(accounts))))
	for _, flags := range slices.Sorted(maps.Values(bySubjects)) {
		if err := m.checkWhoGains(ctx, edited, flags, meant); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(results[0].Findings, func(found verdict.Finding) bool {
		return slices.ContainsFunc(m.known, func(old verdict.Finding) bool {
			return old.Level == verdict.Exception && identityOf(old) == identityOf(found)
		})
	}), nil
}

// subjectCounts tells renders apart in which a role may have other holders.
func subjectCounts(rel release.Release) (counts string) {
	for _, object := range rel.Objects {
		if strings.HasSuffix(object.Kind(), "RoleBinding") {
			counts += fmt.Sprint(" ", len(manifest.List(object.Body, "subjects")))
		}
	}
	return counts
}

// checkWhoGains counts the accounts that gain under some flags, since a setting may give them other names.
func (m mender) checkWhoGains(ctx context.Context, edited drafts, flags string, meant int) error {
	under, err := choiceOf(m.input, flags)
	if err != nil {
		return err
	}
	before, beforeErr := m.render(ctx, m.earlier.drafts, under)
	after, afterErr := m.render(ctx, edited, under)
	if err := errors.Join(beforeErr, afterErr); err != nil || before.refusal != nil || after.refusal != nil {
		return err
	}
	gains, err := after.gainsOver(ctx, before)
	gainers := map[string]bool{}
	for _, gained := range gains {
		gainers[gained.Account] = true
	}
	if len(gainers) > meant {
		return fmt.Errorf("%w: with %s, each of %s would gain", errSideEffect, flags, strings.Join(slices.Sorted(maps.Keys(gainers)), ", "))
	}
	return err
}

// newAmong finds a fault that was not there, or not as gravely. What is left of a finding that has shrunk is not new.
func newAmong(findings, known []verdict.Finding) (verdict.Finding, bool) {
	at := slices.IndexFunc(findings, func(found verdict.Finding) bool {
		return found.Level.Rank() <= verdict.Warning.Rank() && !slices.ContainsFunc(known, func(old verdict.Finding) bool {
			isSame := old.Fingerprint == found.Fingerprint || slices.Contains(old.Faults, found.Faults[0]) || old.SharesCauseWith(found)
			return isSame && (old.Level.Rank() <= found.Level.Rank() || old.Excuse != "" || old.Level == verdict.Exception)
		})
	})
	if at < 0 {
		return verdict.Finding{}, false
	}
	return findings[at], true
}
