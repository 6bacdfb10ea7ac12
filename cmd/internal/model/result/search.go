package result

import (
	"fmt"
	"strings"
)

// Search says how far a search got.
type Search struct {
	// Renders counts those that the budget pays for. Shrinking and comparing take some more.
	Renders int `json:"renders"`
	// Refused counts the renders that the chart rejected or failed at.
	Refused  int  `json:"refused"`
	Budget   int  `json:"budget"`
	CutShort bool `json:"cutShort"`
	// Stopped is set if a setting took the chart past a limit.
	Stopped bool `json:"stopped"`
	// Reached counts the branches that ran in templates of roles, bindings and accounts.
	Reached int `json:"branchesReached"`
	// Unreached holds the others, as file:line.
	Unreached []string `json:"branchesNotReached"`
	// UntriedPairs counts the pairs of settings that got no render of their own.
	UntriedPairs int `json:"pairsNotTried,omitempty"`
	// FoundObjects is set if any setting rendered an object.
	FoundObjects bool `json:"-"`
}

// Sentences words the summary for a report.
func (s Search) Sentences() []string {
	const mostListed = 5
	var end string
	switch {
	case s.CutShort:
		end = "the budget cut the search short (raise --budget)"
	case s.Stopped:
		end = "the search stopped at a limit"
	case len(s.Unreached) > 0:
		end = "the search did not reach all of the RBAC"
	case s.UntriedPairs > 0:
		end = fmt.Sprintf("%d pairs of settings were tried only among others", s.UntriedPairs)
	default:
		end = "the search was complete"
	}
	tried := fmt.Sprintf("%d sets", s.Renders)
	if s.Renders == 1 {
		tried = "1 set"
	}
	sentences := []string{fmt.Sprintf("tried %s of values; %s", tried, end)}
	if len(s.Unreached) == 0 {
		return sentences
	}
	listed := strings.Join(s.Unreached[:min(len(s.Unreached), mostListed)], ", ")
	if rest := len(s.Unreached) - mostListed; rest > 0 {
		listed += fmt.Sprintf(" and %d more", rest)
	}
	return append(sentences, "no value was found that renders "+listed+"; to check these, name one under search.axes")
}
