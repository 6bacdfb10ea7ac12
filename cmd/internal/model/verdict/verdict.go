// Package verdict holds what the policy concludes about a release.
package verdict

// Level says how a finding is reported.
type Level string

// The levels. Invalid is input that the policy could not read, such as a misspelt need.
const (
	Failure   Level = "failure"
	Warning   Level = "warning"
	Skipped   Level = "skipped"
	Exception Level = "exception"
	Invalid   Level = "invalid"
)

// Verdict is the result of one evaluation.
type Verdict struct {
	Findings []Finding `json:"findings"`
	// Rules are the ids of the rules that ran.
	Rules        []string     `json:"rules"`
	Workloads    []Workload   `json:"workloads"`
	Waivers      []Waiver     `json:"waivers"`
	NeedsEntries []NeedsEntry `json:"needsEntries"`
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

// Finding is one fault, or one thing that was not checked.
type Finding struct {
	Rule  string `json:"rule"`
	Level Level  `json:"level"`
	// Object is Kind/namespace/name, or a Terraform resource's address.
	Object string `json:"object"`
	// Message stands alone. Summary, Notes and Fix are its parts.
	Message string `json:"msg"`
	Summary string `json:"summary"`
	Notes   []Note `json:"notes"`
	Fix     string `json:"fix"`

	Permission *Permission `json:"permission,omitempty"`
	// Key tells apart the findings of one rule on one object. It holds no name that a release can change.
	Key string `json:"key"`
	// Workloads are the ids of the workloads that suffer.
	Workloads []string `json:"workloads"`
	// At is the place to edit, and Related the object itself where that lies elsewhere.
	At      Place   `json:"at"`
	Related []Place `json:"related"`
	// Waivers are the ids of the waivers that match, expired ones too.
	Waivers []string `json:"waivers,omitempty"`
	// Extra holds further keys for the report's metadata.
	Extra map[string]any `json:"extra,omitempty"`

	// Reproduce and Fingerprint are set by the driver.
	Reproduce   string `json:"-"`
	Fingerprint string `json:"-"`
}

// Note is a labelled line of a finding, such as what the workload needs or has.
type Note struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Permission is the request at stake. An empty Namespace means cluster-wide.
type Permission struct {
	Verbs          []string `json:"verbs"`
	APIGroup       *string  `json:"apiGroup,omitempty"`
	Resource       string   `json:"resource,omitempty"`
	Name           string   `json:"name,omitempty"`
	Namespace      string   `json:"namespace,omitempty"`
	NonResourceURL string   `json:"nonResourceURL,omitempty"`
}

// Place is a field of one of the release's objects, or a line of a file.
type Place struct {
	// Document is an index into the release's objects.
	Document *int   `json:"document,omitempty"`
	Path     []any  `json:"path,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
}
