// Package verdict holds what the policy concludes about a release.
package verdict

import "slices"

// Level says how a finding is reported.
type Level string

// The levels. Left is what a setting leaves to the user. Invalid is input that the policy could not read, such as a misspelt need.
const (
	Failure   Level = "failure"
	Warning   Level = "warning"
	Skipped   Level = "skipped"
	Exception Level = "exception"
	Left      Level = "left"
	Invalid   Level = "invalid"
)

// Rank orders the levels, the gravest first.
func (l Level) Rank() int {
	return slices.Index([]Level{Failure, Warning, Exception, Skipped, Left, Invalid}, l)
}

// Verdict is the result of one evaluation.
type Verdict struct {
	Findings []Finding `json:"findings"`
	// Rules are the ids of the rules that ran.
	Rules        []string     `json:"rules"`
	Workloads    []Workload   `json:"workloads"`
	Waivers      []Waiver     `json:"waivers"`
	NeedsEntries []NeedsEntry `json:"needsEntries"`
	Evidence     Evidence     `json:"evidence"`
}

// Evidence is what one render of a chart can tell of another, in signs that only the policy reads.
type Evidence struct {
	Shown []string `json:"shown"`
	// Wanted holds the signs that would change the verdict, if another render showed them.
	Wanted []string `json:"wanted"`
}

// Waiver is one that the settings or an annotation hold.
type Waiver struct {
	// ID names it in words, such as "waiver 2 of the settings".
	ID   string `json:"id"`
	Rule string `json:"rule"`
	// Holder is the id of the annotated object, or empty for the settings.
	Holder string `json:"holder"`
	// Index counts from 0 within its list.
	Index int   `json:"index"`
	At    Place `json:"at"`
}

// Coverage says how much is known of a workload's needs.
type Coverage string

// The degrees of coverage.
const (
	Known       Coverage = "known"
	PartlyKnown Coverage = "partial"
	Unknown     Coverage = "unknown"
)

// Workload says what is known of a workload's needs.
type Workload struct {
	ID    string   `json:"id"`
	Needs Coverage `json:"needs"`
	// Unknown holds a clause for each part whose needs are not known.
	Unknown []string `json:"unknown"`
	// Bound says that a binding reaches its account, so that it presumably has needs.
	Bound bool `json:"bound"`
}

// NeedsEntry is one under the settings' needs.
type NeedsEntry struct {
	Index int `json:"index"`
	// Picks is its workload and image, in words.
	Picks   string `json:"picks"`
	Matched bool   `json:"matched"`
}
