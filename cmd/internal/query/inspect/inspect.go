// Package inspect asks the policy about a release: what its workloads need, and what an account may do.
package inspect

import (
	"cmp"
	"context"
	"errors"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/policy/engine"
)

const queries = "lib.scopecheck.report.queries."

// Release is a release that is ready for the policy.
type Release struct {
	release.Release
	Engine *engine.Engine
}

// Workload is a workload with its needs.
type Workload struct {
	ID string `json:"id"`
	// Document is its index among the release's objects.
	Document  int      `json:"document"`
	Account   string   `json:"account"`
	Known     bool     `json:"known"`
	Unchecked []string `json:"unchecked"`
	Needs     []Need   `json:"needs"`
}

// Need is a request that a workload must be allowed to make, and the answer to it.
type Need struct {
	Answer
	Optional bool   `json:"optional"`
	Reason   string `json:"reason"`
	Origin   string `json:"origin"`
}

// Decision is what the authorizer says.
type Decision string

// The decisions. Unknown means that a role which the input does not hold may allow the request.
const (
	Allowed Decision = "allowed"
	Denied  Decision = "denied"
	Unknown Decision = "unknown"
)

// Answer is a decision with its grounds.
type Answer struct {
	Decision Decision `json:"decision"`
	// Phrase is the request in words.
	Phrase     string             `json:"phrase"`
	Permission verdict.Permission `json:"permission"`
	// Grants allow at least one of the verbs.
	Grants     []Grant `json:"grants"`
	Unresolved []Grant `json:"unresolved,omitempty"`

	DeniedVerbs []string   `json:"denied,omitempty"`
	Nearest     *Shortfall `json:"nearest,omitempty"`
	Fix         string     `json:"fix,omitempty"`
}

// Grant is a rule with the binding and role that bring it.
type Grant struct {
	Binding string `json:"binding"`
	Role    string `json:"role"`
	// Source is the role in which the rule is written. It differs from Role after aggregation.
	Source string              `json:"source,omitempty"`
	Rule   map[string][]string `json:"rule,omitempty"`
	At     verdict.Place       `json:"at,omitzero"`
}

// Shortfall is the grant that comes nearest to a refused request.
type Shortfall struct {
	// Cause is scope, names, verbs, group, spelling or none.
	Cause   string        `json:"cause"`
	Text    string        `json:"text"`
	Role    string        `json:"role,omitempty"`
	Binding string        `json:"binding,omitempty"`
	At      verdict.Place `json:"at,omitzero"`
}

// Question is a request with one verb, by an account such as "ServiceAccount/demo/app".
type Question struct {
	Account string `json:"account"`
	Verb    string `json:"verb"`
	Group   string `json:"group"`
	// Resource includes the subresource, as in "pods/log".
	Resource string `json:"resource"`
	Name     string `json:"name"`
	// Namespace is empty for a cluster-wide request.
	Namespace string `json:"namespace"`
	URL       string `json:"url"`
}

// Workloads lists the release's workloads with their needs.
func (r Release) Workloads(ctx context.Context) ([]Workload, error) {
	var workloads []Workload
	err := r.Engine.Query(ctx, r.Release, queries+"workloads", &workloads)
	return workloads, err
}

// Ask has the authorizer answer some questions, in order.
func (r Release) Ask(ctx context.Context, questions ...Question) ([]Answer, error) {
	asked := r.Release
	asked.Context.Questions = questions
	var answers []Answer
	err := r.Engine.Query(ctx, asked, queries+"answers", &answers)
	return answers, err
}

// Validate gives an error for each declaration that the policy cannot read, such as a misspelt need.
func (r Release) Validate(ctx context.Context, settingsFile string) error {
	var invalid []verdict.Finding
	if err := r.Engine.Query(ctx, r.Release, queries+"invalid", &invalid); err != nil {
		return err
	}
	var problems []error
	for _, finding := range invalid {
		problems = append(problems, errors.New(cmp.Or(r.Locate(finding.At).File, settingsFile)+": "+finding.Summary))
	}
	return errors.Join(problems...)
}
