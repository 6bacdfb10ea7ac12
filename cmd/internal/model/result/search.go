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
	// Broken counts the switches under which no render succeeded.
	Broken int `json:"switchesNotRendered,omitempty"`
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
	tried := fmt.Sprintf("tried %d sets of values", s.Renders)
	if s.Renders == 1 {
		tried = "tried 1 set of values"
	}
	switch {
	case s.CutShort:
		tried += " and stopped there; raise --budget to try the rest"
	case s.Stopped:
		tried += " and stopped at one that is too costly to render"
	case len(s.Unreached) == 0 && s.Broken == 0:
		tried += ", which rendered every branch of the RBAC templates"
	}
	if s.UntriedPairs > 0 && !s.CutShort && !s.Stopped {
		tried += fmt.Sprintf("; %d pairs of values were tried only together with further ones", s.UntriedPairs)
	}
	if len(s.Unreached) == 0 {
		return []string{tried}
	}
	const mostListed = 3
	listed := strings.Join(s.Unreached[:min(len(s.Unreached), mostListed)], ", ")
	if rest := len(s.Unreached) - mostListed; rest > 0 {
		listed += fmt.Sprintf(" and %d more", rest)
	}
	return []string{tried, "none of them rendered " + listed + "; if those lines matter, list the values that turn them on under search.axes in the settings"}
}
