package script

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// status is what is known of an exit status.
type status int

const (
	success status = iota
	failure
	undecided
)

func statusOf(holds bool) status {
	if holds {
		return success
	}
	return failure
}

func (s status) negated() status {
	if s == undecided {
		return s
	}
	return statusOf(s == failure)
}

// value holds a variable's elements: one, unless it is an array.
type value []string

func (v value) first() string {
	if len(v) == 0 {
		return ""
	}
	return v[0]
}

// state is the shell at one point of one way through a script.
// Its maps are replaced and never changed, so a copy is a snapshot.
type state struct {
	// live is false where no way leads, as after exit.
	live      bool
	variables map[string]value
	// exported holds the variables that a program inherits.
	exported map[string]bool
	params   value
	files    map[string]File
	dir      string
	stdin    string
	stdout   string
	status   status
	// lenient is on after "set +e", which says that failures are expected.
	lenient bool
	// exportsAll is on after "set -a".
	exportsAll bool
	// openEnded says that variables may be set which are not listed.
	openEnded bool
}

func (s state) resolve(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(s.dir, name)
}

// merge keeps what two ways through a script agree on.
func merge(a, b state) state {
	if !a.live {
		return b
	}
	if !b.live {
		return a
	}
	a.variables = mergeMaps(a.variables, b.variables, mergeValues)
	a.exported = mergeMaps(a.exported, b.exported, func(a, b bool) bool { return a || b })
	a.files = mergeMaps(a.files, b.files, mergeFiles)
	a.params = mergeValues(a.params, b.params)
	a.dir, a.stdout = mergeText(a.dir, b.dir), mergeText(a.stdout, b.stdout)
	if a.status != b.status {
		a.status = undecided
	}
	a.lenient, a.openEnded = a.lenient || b.lenient, a.openEnded || b.openEnded
	return a
}

func mergeMaps[V any](a, b map[string]V, mergeEntries func(V, V) V) map[string]V {
	merged := make(map[string]V, len(a))
	for key := range a {
		merged[key] = mergeEntries(a[key], b[key])
	}
	for key := range b {
		if _, done := merged[key]; !done {
			merged[key] = mergeEntries(a[key], b[key])
		}
	}
	return merged
}

func mergeValues(a, b value) value {
	if slices.Equal(a, b) && (a == nil) == (b == nil) {
		return a
	}
	if len(a) > 1 || len(b) > 1 || mayHoldFlags(a.first()) || mayHoldFlags(b.first()) {
		return value{UnknownWords}
	}
	return value{Unknown}
}

func mayHoldFlags(text string) bool {
	return strings.Contains(" "+text, " -") || strings.Contains(text, UnknownWords)
}

// mergeFiles keeps a file that only one way writes: the script will not read it on the other.
func mergeFiles(a, b File) File {
	switch {
	case a.Text == "":
		return b
	case b.Text == "":
		return a
	default:
		return File{Text: mergeText(a.Text, b.Text), Secret: a.Secret || b.Secret, predicted: true}
	}
}

func mergeText(a, b string) string {
	if a == b {
		return a
	}
	return Unknown
}

// with gives a copy of a map with one entry set.
func with[V any](table map[string]V, key string, entry V) map[string]V {
	changed := make(map[string]V, len(table)+1)
	maps.Copy(changed, table)
	changed[key] = entry
	return changed
}
