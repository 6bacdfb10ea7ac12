package search

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/source/chart/interp"
)

// candidate is a setting to try.
type candidate struct {
	setting
	// key is how templates know the value. It is nil where they do not read it by itself.
	key  *interp.Key
	sort candidateSort
	// replaced is the value that it takes the place of.
	replaced any
}

type candidateSort int

const (
	// definite is a value that the chart itself shows.
	definite candidateSort = iota
	// element is a list of one. Its pairs are tried with the list of all of them.
	element
	// example is an option that a comment shows. It is tried alone, since it may contradict any other setting.
	example
	// probe is a name of our own.
	probe
	// guess is true, for a value of which the chart says nothing but that it is tested.
	guess
	// scout matches nothing, and so shows all that the templates compare a value with. It is never judged.
	scout
)

const scoutValue = "scopecheck-scout"

// candidatesFor returns what to try for a value, by what it holds, how it is used and what the chart says of it.
func (s *search) candidatesFor(read *reading, current any) []candidate {
	o := offer{reading: read, current: current, name: read.path[len(read.path)-1]}
	if !o.byAccess && idleKey.MatchString(read.path.String()) {
		return nil
	}
	if on, isSwitch := o.current.(bool); isSwitch {
		o.add(definite, !on)
		return o.candidates
	}
	if opposite, isSwitch := oppositeText(o.current); isSwitch {
		o.add(definite, opposite)
		if o.byAccess && o.how&interp.Tested != 0 {
			o.add(definite, "")
		}
	}
	if foreignKey.MatchString(o.name) || slices.Contains(read.path, "image") {
		return nil
	}
	o.hints = s.guide.hintsFor(read.path)
	switch current := o.current.(type) {
	case map[string]any:
		o.forTable(current)
	case []any:
		o.forList(current)
	case nil:
		o.forUnset()
	default:
		o.forScalar()
	}
	return o.candidates
}

// offer collects the candidates for one value.
type offer struct {
	*reading
	name       string
	current    any
	hints      hints
	candidates []candidate
}

func (o *offer) add(sort candidateSort, values ...any) {
	for _, value := range values {
		one := candidate{newSetting(o.path, value), o.key, sort, o.current}
		if !one.withholdsToken() && one.id != newSetting(o.path, o.current).id && !slices.ContainsFunc(o.candidates, func(other candidate) bool { return other.id == one.id }) {
			o.candidates = append(o.candidates, one)
		}
	}
}

func (o *offer) forUnset() {
	switch {
	case o.hints.kind == "boolean":
		o.add(definite, true)
		if o.how&interp.Tested == 0 || o.how&interp.Compared != 0 {
			o.add(definite, false)
		}
	case o.hints.kind == "array", o.how&interp.Searched != 0, o.how&interp.Ranged != 0 && o.hints.kind != "object",
		o.hints.kind == "" && strings.HasSuffix(strings.ToLower(o.name), "namespaces"):
		o.forList(nil)
	case o.hints.kind == "object" && !o.isName(), o.how&interp.Opened != 0:
		o.forTable(nil)
	default:
		o.forScalar()
		if len(o.candidates) == 0 && o.hints.kind == "" && o.how&^interp.Tested == 0 && (o.byAccess || switchKey.MatchString(o.name)) {
			o.add(guess, true)
		}
	}
}

func (o *offer) forScalar() {
	o.add(definite, o.hints.allowed...)
	if o.how&interp.Ordered != 0 || replicasKey.MatchString(o.name) {
		o.forNumber()
		return
	}
	if len(o.hints.allowed) > 0 {
		return
	}
	literals := usable(o.literals)
	if _, isSwitch := oppositeText(o.current); isSwitch {
		literals = slices.DeleteFunc(literals, func(literal any) bool { return literal == true || literal == false })
	}
	o.add(definite, literals...)
	if o.byAccess || o.how&interp.Compared != 0 {
		o.add(definite, o.hints.alternativesTo(o.current)...)
	}
	if o.current == "ClusterRole" {
		o.add(definite, "Role")
	}
	text, isText := o.current.(string)
	switch {
	case !isText && o.current != nil, systemNamespace.MatchString(text):
	case o.isName():
		o.add(probe, probeFor(o.path))
	case isText && len(literals) > 0:
		o.add(scout, scoutValue)
	case o.byAccess && (o.current == nil || o.current == "") && o.how&interp.Tested != 0:
		o.add(definite, o.hints.examples...)
		if len(o.candidates) == 0 && (isText || o.hints.kind == "string") {
			o.add(definite, probeFor(o.path))
		}
	}
}

func (o *offer) isName() bool {
	return o.hints.kind != "boolean" && (namespaceKey.MatchString(o.name) || identityKey.MatchString(o.path.String()) ||
		o.byAccess && nameKey.MatchString(o.name))
}

// forNumber goes just past each bound that the templates test, and above one replica.
func (o *offer) forNumber() {
	const largest = 100
	bounds := slices.Clone(o.literals)
	if replicasKey.MatchString(o.name) {
		bounds = append(bounds, 1)
	}
	current, _ := asNumber(o.current)
	for _, bound := range bounds {
		number, isNumber := asNumber(bound)
		if _, isFloat := bound.(float64); !isNumber || current > number || number > largest {
			continue
		} else if isFloat {
			o.add(definite, number+1)
		} else {
			o.add(definite, int64(number)+1)
		}
	}
}

func (o *offer) forList(current []any) {
	elements := appendNew(usable(o.elements), o.hints.allowed...)
	switch {
	case len(o.hints.allowed) > 0 || namespaceKey.MatchString(o.name):
	case o.byAccess && len(o.elements) > 0:
		elements = appendNew(elements, o.hints.examples...)
	case o.byAccess || optionsKey.MatchString(o.name):
		for _, one := range o.hints.examples {
			o.add(example, appendNew(slices.Clone(current), one))
		}
	}
	if o.byAccess && len(elements) > 0 {
		elements = appendNew(elements, current...)
	}
	// The list of all comes first, so that it is the first to be packed with other settings.
	if all := appendNew(slices.Clone(current), elements...); len(all) > len(current) {
		o.add(definite, all)
	}
	for _, one := range elements {
		o.add(element, []any{one})
	}
	switch {
	case len(elements) == 0 && namespaceKey.MatchString(o.name):
		o.add(probe, []any{probeFor(o.path)})
	case o.byAccess && o.how&interp.Ranged != 0 && len(o.hints.allowed) == 0 && (len(o.elements) > 0 || len(current) == 0):
		o.add(scout, []any{scoutValue})
	}
}

// forTable covers the entries that templates do not read one by one: the switches of a program's
// configuration, and the entries that the chart shows only in comments.
func (o *offer) forTable(current map[string]any) {
	if !optionsKey.MatchString(o.name) || o.how&(usedWhole|interp.Tested) == 0 {
		return
	}
	for _, leaf := range settingsOf(current, o.path) {
		if on, isSwitch := leaf.value.(bool); isSwitch && o.how&interp.Printed != 0 {
			o.candidates = append(o.candidates, candidate{setting: newSetting(leaf.path, !on)})
		}
	}
	for _, shown := range o.hints.examples {
		table, _ := shown.(map[string]any)
		for _, leaf := range settingsOf(table, o.path) {
			if len(current) == 0 && !isProse(leaf.value) {
				o.candidates = append(o.candidates, candidate{setting: leaf, sort: example})
			}
		}
	}
}

// suits reports whether a render shows that the candidate is of the kind that the templates expect.
func (c candidate) suits(t *trial) bool {
	switch c.sort {
	case scout:
		return false
	case guess:
		how, _ := c.useIn(t.view)
		return how&^(interp.Tested|interp.Compared) == 0
	default:
		return !c.isMadeUp() || !t.shape.hasInVocabulary(probeFor(c.path))
	}
}

func (c candidate) isReadIn(rendered *view) bool {
	_, read := c.useIn(rendered)
	return read || c.key == nil
}

func (c candidate) useIn(rendered *view) (how interp.How, read bool) {
	for _, output := range rendered.Outputs {
		if use := output.Trace.UseOf(c.key); use != nil {
			how, read = how|use.How, true
		}
	}
	return how, read
}
