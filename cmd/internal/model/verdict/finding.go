package verdict

import (
	"encoding/json"
	"slices"
	"strings"
)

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
	// Causes are texts that findings of one cause share.
	Causes []string `json:"causes"`
	// Excuse says why the level is lower than the rule gave.
	Excuse string `json:"excuse,omitempty"`

	// The driver sets the rest. Reproduce holds the flags that show the finding, and Settings counts them.
	Reproduce string `json:"-"`
	Settings  int    `json:"-"`
	// Fingerprint identifies the finding across runs, and Faults each single thing that it says is wrong.
	Fingerprint string   `json:"-"`
	Faults      []string `json:"-"`
	// Parts are the findings of the same cause that it stands for.
	Parts []Finding `json:"-"`
	// Edits mend it, where they were asked for.
	Edits []Edit `json:"-"`
}

// Edit puts text in the place of some lines of a file, or before a line where it replaces none.
type Edit struct {
	File           string
	Line, Replaced int
	Text           string
}

// Permissions lists all the requests at stake.
func (f Finding) Permissions() []Permission {
	var listed []Permission
	if more, has := f.Extra["permissions"]; has {
		// A user's own rule may put anything there.
		if text, err := json.Marshal(more); err == nil && json.Unmarshal(text, &listed) != nil {
			listed = nil
		}
	}
	if len(listed) == 0 && f.Permission != nil {
		return []Permission{*f.Permission}
	}
	return listed
}

// SharesCauseWith reports whether the rules gave both findings one cause.
func (f Finding) SharesCauseWith(other Finding) bool {
	return slices.ContainsFunc(f.Causes, func(cause string) bool { return slices.Contains(other.Causes, cause) })
}

// Noting gives the finding with one more line, which its message holds too.
func (f Finding) Noting(label, text string) Finding {
	f.Notes = append(slices.Clip(f.Notes), Note{Label: label, Text: text})
	f.Message += ". " + strings.ToUpper(label[:1]) + label[1:] + ": " + text
	return f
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
