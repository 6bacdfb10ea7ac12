package inspect

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/need"
	"scopecheck/cmd/internal/shell/requests"
)

// UnknownText is how the policy spells what is known only at run time.
const UnknownText = "<unknown>"

// LeastGrant is the least that meets the needs of one account's workloads.
type LeastGrant struct {
	Namespace, Account string
	// Rules are keyed by namespace; those under "" apply cluster-wide.
	Rules map[string][]Rule
	// Unplaced names the resources whose namespace is known only at run time. They are granted cluster-wide
	// if Roams is set, since the account watches all namespaces, and else in its own.
	Unplaced []string
	Roams    bool
	// Incomplete holds the ids of the workloads that may need more.
	Incomplete []string
}

// LeastGrants gives a grant for each account that workloads run as, in order.
func LeastGrants(workloads []Workload) []LeastGrant {
	byAccount := map[string][]Workload{}
	for _, workload := range workloads {
		byAccount[workload.Account] = append(byAccount[workload.Account], workload)
	}
	var grants []LeastGrant
	for _, account := range slices.Sorted(maps.Keys(byAccount)) {
		var grant LeastGrant
		grant.Namespace, grant.Account, _ = strings.Cut(strings.TrimPrefix(account, "ServiceAccount/"), "/")
		var needs []Need
		for _, workload := range byAccount[account] {
			if needs = append(needs, workload.Needs...); !workload.Known || len(workload.Unchecked) > 0 {
				grant.Incomplete = append(grant.Incomplete, workload.ID)
			}
		}
		grant.meet(needs)
		grants = append(grants, grant)
	}
	return grants
}

func (g *LeastGrant) meet(needs []Need) {
	g.Roams = slices.ContainsFunc(needs, func(one Need) bool {
		return one.Permission.Namespace == "" && slices.Contains(one.Permission.Verbs, "watch")
	})
	var wanted []requests.Need
	for _, one := range needs {
		asked := one.Permission
		if asked.Namespace == "*" {
			asked.Namespace = g.Namespace
			// A lock stays at home, wherever its holder works.
			if asked.Resource != "leases" {
				g.Unplaced = append(g.Unplaced, asked.Resource)
				if g.Roams {
					asked.Namespace = ""
				}
			}
		}
		rule := need.Need{Verbs: asked.Verbs, NonResourceURLs: listOf(asked.NonResourceURL), ResourceNames: listOf(asked.Name), Namespaces: listOf(asked.Namespace)}
		if asked.NonResourceURL == "" {
			rule.APIGroups, rule.Resources = []string{*cmp.Or(asked.APIGroup, new(""))}, []string{asked.Resource}
		}
		wanted = append(wanted, requests.Need{Need: rule})
	}
	slices.Sort(g.Unplaced)
	g.Unplaced, g.Rules = slices.Compact(g.Unplaced), rulesFor(leastQuestions(wanted))
}
