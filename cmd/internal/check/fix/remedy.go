package fix

import (
	"context"
	"fmt"
	"slices"

	"scopecheck/cmd/internal/model/verdict"
)

const remediesPackage = "lib.scopecheck.report.remedies."

// remedy is one of the policy's. It holds a Grant, a Respell or Copies.
type remedy struct {
	Rule     string   `json:"rule"`
	Objects  []string `json:"objects"`
	Resource string   `json:"resource"`
	// Accounts are those that it may give something to.
	Accounts []string    `json:"accounts"`
	Grant    *grant      `json:"grant"`
	Respell  *respelling `json:"respell"`
	Copies   []fieldCopy `json:"copies"`
}

type grant struct {
	Rules []policyRule `json:"rules"`
	// Namespace is empty for the whole cluster.
	Namespace string `json:"namespace"`
	// Roles serve this account alone, at just that scope. Bindings are the subjects that name it.
	Roles    []verdict.Place `json:"roles"`
	Bindings []verdict.Place `json:"bindings"`
	Workload verdict.Place   `json:"workload"`
	// Confined says that the account has nothing cluster-wide.
	Confined bool `json:"confined"`
}

type respelling struct {
	At      verdict.Place `json:"at"`
	Written string        `json:"written"`
	Meant   string        `json:"meant"`
}

// fieldCopy makes one field follow another, which renders as Value.
type fieldCopy struct {
	To    verdict.Place `json:"to"`
	From  verdict.Place `json:"from"`
	Value string        `json:"value"`
}

func (r render) remedies(ctx context.Context) (all []remedy, err error) {
	err = r.engine.Query(ctx, r.Release, remediesPackage+"list", &all)
	return all, err
}

// remediesFor gives the remedies of a finding. The grants of one that refuses several things become one.
func (r render) remediesFor(ctx context.Context, finding verdict.Finding) ([]remedy, error) {
	all, err := r.remedies(ctx)
	if err != nil {
		return nil, err
	}
	var remedies []remedy
	for _, each := range all {
		if !each.isFor(finding) {
			continue
		}
		at := slices.IndexFunc(remedies, func(other remedy) bool {
			return each.Grant != nil && other.Grant != nil && each.Grant.Namespace == other.Grant.Namespace
		})
		if at < 0 {
			remedies = append(remedies, each)
		} else {
			remedies[at].Grant.Rules = joined(remedies[at].Grant.Rules, each.Grant.Rules)
		}
	}
	return remedies, nil
}

func (r remedy) isFor(finding verdict.Finding) bool {
	if r.Rule != finding.Rule || !slices.Contains(r.Objects, finding.Object) || r.Grant != nil && finding.Level != verdict.Failure {
		return false
	}
	return r.Resource == "" || slices.ContainsFunc(finding.Permissions(), func(refused verdict.Permission) bool {
		isThere := r.Grant == nil || refused.Namespace == r.Grant.Namespace || refused.Namespace == "*"
		return refused.Resource+refused.NonResourceURL == r.Resource && isThere
	})
}

// holding is one verb that an account is allowed.
type holding struct {
	Account    string             `json:"account"`
	Verb       string             `json:"verb"`
	Permission verdict.Permission `json:"permission"`
}

func (h holding) String() string {
	return fmt.Sprintf("%s could also %s %s", h.Account, h.Verb, h.Permission.Resource+h.Permission.NonResourceURL)
}

// permits reports whether an account is meant to gain something by the remedy.
func (r remedy) permits(gained holding) bool {
	switch {
	case !slices.Contains(r.Accounts, gained.Account):
		return false
	case r.Grant != nil:
		return gained.Permission.Namespace == r.Grant.Namespace && slices.ContainsFunc(r.Grant.Rules, func(rule policyRule) bool { return rule.allows(gained) })
	default:
		return r.Resource == "" || r.Resource == gained.Permission.Resource
	}
}
