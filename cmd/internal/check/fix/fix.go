// Package fix mends findings by editing the text of templates and manifests.
//
// The policy says what would mend a finding. This package guesses at edits that do that, the most natural first, and
// keeps one only when a render proves it: the finding is gone, nothing else is found, and nobody gains more than was
// asked. So an edit needs no full understanding of the template, and a wrong guess costs a render and nothing else.
package fix

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source"
)

// mostRounds bounds how often the search may bring a mended finding back under yet another setting.
const mostRounds = 4

// Outcome is what was mended in one input, and what was not.
type Outcome struct {
	Mended []Mended
	// Unmended holds the failures that remain.
	Unmended []Unmended
	Edits
	// accounts holds those that the edits are meant to give something to.
	accounts []string
}

// Mended is a finding that the edits remove.
type Mended struct {
	verdict.Finding
	// Caution is what the maintainer should weigh before taking the edit.
	Caution string
}

// Unmended is a failure for which no edit could be proved.
type Unmended struct {
	verdict.Finding
	Reason string
	// Paste holds the rules that would grant what is missing, in block style.
	Paste string
}

// mender works on one input.
type mender struct {
	checker check.Checker
	input   source.Input
	// known holds the findings before any edit.
	known   []verdict.Finding
	earlier Edits
}

// Input mends the findings of an input's result, which must come from the same checker. It goes on from the edits
// for earlier inputs, with which this one may share files.
func Input(ctx context.Context, checker check.Checker, input source.Input, checked result.Result, earlier Edits) (Outcome, error) {
	m := mender{checker: checker, input: input, known: withParts(checked.Findings), earlier: earlier}
	// One search usually proves all the edits together. Where it does not, each gets a search of its own.
	outcome, err := m.mendAll(ctx, checked.Findings, false)
	if errors.Is(err, errSideEffect) {
		outcome, err = m.mendAll(ctx, checked.Findings, true)
	}
	return outcome, err
}

func (m mender) mendAll(ctx context.Context, open []verdict.Finding, searchEach bool) (Outcome, error) {
	outcome := Outcome{Edits: m.earlier}
	var tried []Mended
	refused := map[identity]Unmended{}
	for range mostRounds {
		before := len(tried)
		for _, finding := range withParts(open) {
			id := identityOf(finding)
			if _, isSettled := refused[id]; isSettled || !isMendable(finding) {
				continue
			}
			attempt, err := m.mend(ctx, outcome, finding, searchEach)
			if err != nil {
				return outcome, err
			}
			if attempt.reason != "" {
				refused[id] = Unmended{finding, attempt.reason, attempt.paste}
			} else {
				outcome.drafts, tried = attempt.drafts, append(tried, Mended{finding, attempt.caution})
				outcome.accounts = append(outcome.accounts, attempt.accounts...)
			}
		}
		if len(tried) == before {
			break
		}
		var err error
		if open, err = m.searchAgain(ctx, outcome.drafts, outcome.accounts); err != nil {
			return outcome, err
		}
	}
	outcome.account(tried, open, refused)
	return outcome, nil
}

// identity tells findings apart that share a fingerprint, such as one refusal in two namespaces.
type identity struct{ summary, reproduce string }

func identityOf(finding verdict.Finding) identity {
	return identity{finding.Summary, finding.Reproduce}
}

func (o *Outcome) account(tried []Mended, open []verdict.Finding, refused map[identity]Unmended) {
	for _, one := range tried {
		if !slices.ContainsFunc(o.Mended, func(other Mended) bool { return identityOf(other.Finding) == identityOf(one.Finding) }) {
			o.Mended = append(o.Mended, one)
		}
	}
	for _, finding := range open {
		if finding.Level != verdict.Failure {
			continue
		}
		unmended, isExplained := refused[identityOf(finding)]
		if !isExplained {
			unmended = Unmended{Finding: finding, Reason: "it keeps coming back under other settings"}
		}
		o.Unmended = append(o.Unmended, unmended)
	}
}

// isMendable leaves alone a grant that may not be needed, and whatever takes a setting that nobody picks.
func isMendable(finding verdict.Finding) bool {
	return finding.Level == verdict.Failure || finding.Level == verdict.Warning && finding.Excuse == ""
}

func withParts(findings []verdict.Finding) []verdict.Finding {
	var all []verdict.Finding
	for _, finding := range findings {
		all = append(append(all, finding), finding.Parts...)
	}
	return all
}

// attempt is the drafts with one more finding mended, or the reason why it cannot be.
type attempt struct {
	drafts                 drafts
	accounts               []string
	caution, reason, paste string
}

// proposal is a way to edit the drafts for a remedy.
type proposal struct {
	remedy  remedy
	edits   []edit
	caution string
}

func (m mender) mend(ctx context.Context, sofar Outcome, finding verdict.Finding, searchEach bool) (attempt, error) {
	current := sofar.drafts
	proof, err := m.newProof(ctx, current, finding)
	if err != nil || !proof.broken.showsExactly(finding) {
		return attempt{drafts: current}, err
	}
	remedies, err := proof.broken.remediesFor(ctx, finding)
	if err != nil {
		return attempt{}, err
	}
	failed := attempt{reason: "it takes a decision that scopecheck cannot make", paste: pasted(remedies)}
	for i, each := range remedies {
		if i == 0 {
			failed.reason = "the text to change was not found in a file that may be edited"
		}
		for proposed := range proposalsFor(each, scene{proof.broken.Release, current, proof.triggers, m.input}) {
			edited := current.with(proposed.edits, identityOf(finding))
			objection, err := proof.objectionTo(ctx, edited, proposed.remedy)
			if objection == "" && err == nil && searchEach {
				_, err = m.searchAgain(ctx, edited, slices.Concat(sofar.accounts, each.Accounts))
			}
			switch {
			case errors.Is(err, errSideEffect):
				failed.reason = err.Error()
			case err != nil:
				return attempt{}, err
			case objection != "":
				failed.reason = fmt.Sprintf("with the last edit tried, %s", objection)
			default:
				return attempt{drafts: edited, accounts: each.Accounts, caution: proposed.caution}, nil
			}
		}
	}
	return failed, nil
}

func proposalsFor(each remedy, at scene) iter.Seq[proposal] {
	switch {
	case each.Grant != nil:
		return at.granting(each)
	case each.Respell != nil:
		return at.respelling(each)
	default:
		return at.copying(each)
	}
}
