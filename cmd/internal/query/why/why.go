// Package why explains a refusal in a log from the manifests that were deployed.
package why

import (
	"context"
	"slices"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/logs"
	"scopecheck/cmd/internal/facts"
	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/source"
)

// Deployed is an input, and its release under the user's values.
type Deployed struct {
	inspect.Release
	Input     source.Input
	Workloads []inspect.Workload
}

// Deploy renders an input.
func Deploy(ctx context.Context, judge *engine.Engine, input source.Input) (Deployed, error) {
	rel, err := facts.Prepared(ctx, input)
	if err != nil {
		return Deployed{}, err
	}
	deployed := Deployed{Release: inspect.Release{Release: rel, Engine: judge}, Input: input}
	deployed.Workloads, err = deployed.Release.Workloads(ctx)
	return deployed, err
}

func accountID(account string) string { return "ServiceAccount/" + account }

// RunningAs gives the workloads that run as an account, given as NAMESPACE/NAME.
func (d Deployed) RunningAs(account string) []inspect.Workload {
	return slices.DeleteFunc(slices.Clone(d.Workloads), func(workload inspect.Workload) bool { return workload.Account != accountID(account) })
}

// Holds reports whether the release defines or uses an account.
func (d Deployed) Holds(account string) bool {
	for _, object := range d.Objects {
		if object.Kind() == "ServiceAccount" && object.Namespace(d.Namespace)+"/"+object.Name() == account {
			return true
		}
	}
	return len(d.RunningAs(account)) > 0
}

// Explanation is what the manifests say of a refusal.
type Explanation struct {
	logs.Refusal
	// In is the release that holds the account, or nil.
	In *Deployed
	inspect.Answer
	// Causes are the user's settings without any one of which the request would be allowed.
	Causes []string
	// Reversals are settings, as flags, under which the chart would answer the other way.
	Reversals []string
}

// Explain answers each refusal from the first release that holds its account. With search, it also looks
// through a chart's values for those that decide.
func Explain(ctx context.Context, releases []Deployed, refusals []logs.Refusal, search bool) ([]Explanation, error) {
	explanations := make([]Explanation, len(refusals))
	concerned := make([][]*Explanation, len(releases))
	for i, refusal := range refusals {
		explanations[i].Refusal = refusal
		if at := slices.IndexFunc(releases, func(d Deployed) bool { return d.Holds(refusal.Account) }); at >= 0 {
			explanations[i].In, concerned[at] = &releases[at], append(concerned[at], &explanations[i])
		}
	}
	for i, deployed := range releases {
		if err := deployed.explain(ctx, concerned[i], search); err != nil {
			return nil, err
		}
	}
	return explanations, nil
}

func (d Deployed) explain(ctx context.Context, explanations []*Explanation, search bool) error {
	if len(explanations) == 0 {
		return nil
	}
	answers, err := d.Ask(ctx, questions(explanations)...)
	if err != nil {
		return err
	}
	for i, answer := range answers {
		explanations[i].Answer = answer
	}
	if d.Input.Chart == nil {
		return nil
	}
	if err := d.blameGiven(ctx, explanations); err != nil || !search {
		return err
	}
	return d.findReversals(ctx, explanations)
}

func questions(explanations []*Explanation) []inspect.Question {
	asked := make([]inspect.Question, len(explanations))
	for i, one := range explanations {
		asked[i] = inspect.Question{
			Account: accountID(one.Account), Verb: one.Verb, Group: one.Group, Resource: one.Resource,
			Name: one.Name, Namespace: namespaceOf(one.Place), URL: one.URL,
		}
	}
	return asked
}

func namespaceOf(place evidence.Place) string {
	if place.Scope == need.AnyNamespace {
		return inspect.UnknownText
	}
	return place.Namespace
}
