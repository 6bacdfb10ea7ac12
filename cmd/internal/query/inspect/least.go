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
	// Unplaced names the resources whose namespace is known only at run time. They are granted in Range:
	// its own namespace and those that it watches, or only "" if it watches all.
	Unplaced, Range []string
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
	g.Range = rangeOf(g.Namespace, needs)
	var wanted []requests.Need
	for _, one := range needs {
		asked, places := one.Permission, []string{one.Permission.Namespace}
		switch {
		case asked.Namespace != "*":
		// A lock stays at home, wherever its holder works.
		case asked.Resource == "leases":
			places = []string{g.Namespace}
		default:
			places, g.Unplaced = g.Range, append(g.Unplaced, asked.Resource)
		}
		rule := need.Need{Verbs: asked.Verbs, NonResourceURLs: listOf(asked.NonResourceURL), ResourceNames: listOf(asked.Name)}
		if asked.NonResourceURL == "" {
			rule.APIGroups, rule.Resources = []string{*cmp.Or(asked.APIGroup, new(""))}, []string{asked.Resource}
		}
		for _, place := range places {
			rule.Namespaces = listOf(place)
			wanted = append(wanted, requests.Need{Need: rule})
		}
	}
	slices.Sort(g.Unplaced)
	g.Unplaced, g.Rules = slices.Compact(g.Unplaced), rulesFor(leastQuestions(wanted))
}

func rangeOf(own string, needs []Need) []string {
	places := []string{own}
	for _, one := range needs {
		if asked := one.Permission; asked.Namespace != "*" && slices.Contains(asked.Verbs, "watch") {
			places = append(places, asked.Namespace)
		}
	}
	if slices.Contains(places, "") {
		return []string{""}
	}
	return slices.Compact(slices.Sorted(slices.Values(places)))
}
