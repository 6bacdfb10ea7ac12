package explore

import (
	"fmt"
	"strings"
)

// Summary says how far a search got.
type Summary struct {
	// Renders counts those that the budget pays for. Shrinking and comparing take some more.
	Renders int `json:"renders"`
	// Refused counts the renders that the chart rejected or failed at.
	Refused  int  `json:"refused"`
	Budget   int  `json:"budget"`
	CutShort bool `json:"cutShort"`
	// Reached counts the branches that ran in templates of roles, bindings and accounts.
	Reached int `json:"branchesReached"`
	// Unreached holds the others, as file:line.
	Unreached []string `json:"branchesNotReached"`
	// FoundObjects is set if any setting rendered an object.
	FoundObjects bool `json:"-"`
}

// Sentences words the summary for a report.
func (s Summary) Sentences() []string {
	const mostListed = 5
	sentences := []string{fmt.Sprintf("renders: %d, of which the chart refused %d; the search was complete", s.Renders, s.Refused)}
	if s.CutShort {
		sentences[0] = fmt.Sprintf("renders: %d, of which the chart refused %d; the budget cut the search short (raise --budget)", s.Renders, s.Refused)
	}
	if len(s.Unreached) == 0 {
		return append(sentences, fmt.Sprintf("RBAC branches: %d reached, 0 not reached", s.Reached))
	}
	listed := strings.Join(s.Unreached[:min(len(s.Unreached), mostListed)], ", ")
	if len(s.Unreached) > mostListed {
		listed += ", ..."
	}
	return append(sentences, fmt.Sprintf("RBAC branches: %d reached, %d not reached (%s)", s.Reached, len(s.Unreached), listed))
}
