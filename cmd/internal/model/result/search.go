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
	// FoundObjects is set if any setting rendered an object.
	FoundObjects bool `json:"-"`
}

// Sentences words the summary for a report.
func (s Search) Sentences() []string {
	const mostListed = 5
	end := "the search was complete"
	if s.CutShort {
		end = "the budget cut the search short (raise --budget)"
	} else if s.Stopped {
		end = "the search stopped at a limit"
	}
	sentences := []string{fmt.Sprintf("renders: %d, of which the chart refused %d; %s", s.Renders, s.Refused, end)}
	if len(s.Unreached) == 0 {
		return append(sentences, fmt.Sprintf("RBAC branches: %d reached, 0 not reached", s.Reached))
	}
	listed := strings.Join(s.Unreached[:min(len(s.Unreached), mostListed)], ", ")
	if len(s.Unreached) > mostListed {
		listed += ", ..."
	}
	return append(sentences, fmt.Sprintf("RBAC branches: %d reached, %d not reached (%s)", s.Reached, len(s.Unreached), listed))
}
