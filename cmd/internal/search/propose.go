package search

import (
	"slices"
	"sync"

	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/chart/interp"
)

const (
	// groupSize is how many candidates that only pods read are tried in one render.
	groupSize = 16
	// mostContexts bounds how often a candidate is tried again because another template came to read it.
	mostContexts = 4
)

// usedWhole are the uses of a mapping that depend on entries which the trace does not list.
const usedWhole = interp.Printed | interp.Ranged | interp.Measured

// proposer remembers what has been read and tried.
type proposer struct {
	seen  map[usage]bool
	asked map[question]bool
	// tries counts how often each setting was proposed, and landed marks those that had an effect and are left to the pairs.
	tries  map[string]int
	landed map[string]bool
	// blanks are the probes for names that are empty.
	blanks []candidate
	// paths holds the chart.Path of each *interp.Key.
	paths *sync.Map
}

// usage is a use of a value by a template.
type usage struct {
	template string
	key      *interp.Key
	how      interp.How
	literals int
}

func newProposer() proposer {
	return proposer{seen: map[usage]bool{}, asked: map[question]bool{}, tries: map[string]int{}, landed: map[string]bool{}, paths: &sync.Map{}}
}

func (p *proposer) pathOf(key *interp.Key) chart.Path {
	path, known := p.paths.Load(key)
	if !known {
		path, _ = p.paths.LoadOrStore(key, chart.PathOf(key))
	}
	return path.(chart.Path)
}

// reading is how the templates that bear on access use a value.
type reading struct {
	key  *interp.Key
	path chart.Path
	how  interp.How
	// literals are what the value is compared with, and elements what is looked for in it.
	literals, elements []any
	// byAccess is set if a template of roles or accounts reads it.
	byAccess bool
}

// newReadings returns the values that a render uses in a way that no earlier one did.
func (s *search) newReadings(rendered *view) []*reading {
	var fresh []*interp.Key
	var relevant []*chart.Output
	for _, output := range rendered.Outputs {
		if s.natureOf(output, rendered.shape) == otherTemplate {
			continue
		}
		relevant = append(relevant, output)
		for _, use := range output.Trace.Uses {
			if seen := (usage{output.Template.Name(), use.Key, use.How, len(use.Literals)}); !s.seen[seen] {
				s.seen[seen] = true
				fresh = append(fresh, use.Key.Holder())
			}
		}
	}
	byKey := map[*interp.Key]*reading{}
	var readings []*reading
	for _, key := range fresh {
		if path := s.pathOf(key); byKey[key] == nil && s.isOpen(path) {
			byKey[key] = &reading{key: key, path: path}
			readings = append(readings, byKey[key])
		}
	}
	for _, output := range relevant {
		byAccess := s.natureOf(output, rendered.shape) == accessTemplate
		for _, use := range output.Trace.Uses {
			if read := byKey[use.Key.Holder()]; read != nil {
				read.add(use, byAccess)
			}
		}
	}
	return readings
}

func (r *reading) add(use *interp.Use, byAccess bool) {
	r.byAccess = r.byAccess || byAccess
	if use.Key == r.key {
		r.how |= use.How
	}
	if use.Key != r.key || use.How&interp.Searched != 0 {
		r.elements = appendNew(r.elements, use.Literals...)
	} else {
		r.literals = appendNew(r.literals, use.Literals...)
	}
}

// propose makes trials for what a render has newly read. A value that the trial itself sets
// can only get another value, in the trial's place.
func (s *search) propose(t *trial) []*trial {
	var trials []*trial
	var grouped []candidate
	if len(t.added) == 1 && t.added[0].sort == scout {
		return s.admitAll(t.parent, s.candidatesFor(scoutReading(t), t.added[0].replaced))
	}
	for _, read := range s.newReadings(t.view) {
		if t.all.touch(read.path) {
			continue
		}
		for _, one := range s.candidatesFor(read, read.path.In(t.Values)) {
			switch {
			case !s.admits(t, one, read.byAccess):
			case read.byAccess && !isCosmetic(read.path) || one.sort == probe || one.sort == scout:
				trials = append(trials, &trial{parent: t, added: []candidate{one}})
			default:
				grouped = append(grouped, one)
			}
		}
	}
	return slices.Concat(trials, groupsOf(t, grouped), s.circumstances(t))
}

// scoutReading gathers all that the templates compared a scout with.
func scoutReading(t *trial) *reading {
	read := &reading{key: t.added[0].key, path: t.added[0].path}
	for _, output := range t.Outputs {
		for _, use := range output.Trace.Uses {
			if use.Key.Holder() == read.key {
				read.add(use, true)
			}
		}
	}
	return read
}

func (s *search) admits(parent *trial, one candidate, byAccess bool) bool {
	tries := s.tries[one.id]
	again := byAccess && tries < mostContexts && (one.sort == definite || one.sort == probe) && !s.landed[one.id]
	if tries > 0 && !again || !s.isOpen(one.path) || parent.all.touch(one.path) {
		return false
	}
	if s.tries[one.id]++; tries == 0 && one.fillsBlank() {
		s.blanks = append(s.blanks, one)
	}
	return true
}

// admitAll makes a trial of each candidate that has not been tried.
func (s *search) admitAll(parent *trial, candidates []candidate) []*trial {
	var trials []*trial
	for _, one := range candidates {
		if s.admits(parent, one, false) {
			trials = append(trials, &trial{parent: parent, added: []candidate{one}})
		}
	}
	return trials
}

// groupsOf fills groups with candidates for different values. What turns a thing off stays apart, since it
// could spare a program the need that another candidate gives it.
func groupsOf(parent *trial, candidates []candidate) []*trial {
	var groups []*trial
	for _, one := range candidates {
		at := slices.IndexFunc(groups, func(group *trial) bool {
			return len(group.added) < groupSize && (group.added[0].sort == example) == (one.sort == example) &&
				group.added[0].turnsOff() == one.turnsOff() &&
				!slices.ContainsFunc(group.added, func(other candidate) bool { return other.touches(one.path) })
		})
		if at < 0 {
			at, groups = len(groups), append(groups, &trial{parent: parent})
		}
		groups[at].added = append(groups[at].added, one)
	}
	return groups
}

func (s *search) userAxes(base *trial) []*trial {
	var candidates []candidate
	for _, axis := range s.options.Axes {
		for _, value := range axis.Values {
			candidates = append(candidates, candidate{setting: newSetting(chart.ParsePath(axis.Key), asTyped(value))})
		}
	}
	return s.admitAll(base, candidates)
}

// subchartSwitches turns each subchart on or off, under the switches of the charts above it.
func (s *search) subchartSwitches(base *trial) []*trial {
	var trials []*trial
	for _, path := range s.guide.conditions {
		on, isSet := path.In(base.Values).(bool)
		for _, switched := range s.admitAll(base, []candidate{{setting: newSetting(path, isSet && !on)}}) {
			for _, outer := range s.guide.conditions {
				if len(outer) < len(path) && outer[:len(outer)-1].Contains(path[:len(outer)-1]) && len(outer) > 1 &&
					outer.In(base.Values) == false && s.isOpen(outer) {
					switched.repairs = append(switched.repairs, newSetting(outer, true))
				}
			}
			trials = append(trials, switched)
		}
	}
	return trials
}

// examples makes a trial of each of the chart's own test configurations, less what the user has set.
func (s *search) examples(base *trial) []*trial {
	var trials []*trial
	for _, text := range s.chart.Examples() {
		values, err := chart.ParseValues(text)
		if err != nil {
			continue
		}
		var open settings
		for _, one := range settingsOf(values, nil) {
			if holdsSecret(one) {
				one = newSetting(one.path, probeFor(one.path))
			}
			if s.isOpen(one.path) && !one.withholdsToken() && !one.namesImage() && one.id != newSetting(one.path, one.path.In(base.Values)).id {
				open = append(open, one)
			}
		}
		if len(open) > 0 {
			trials = append(trials, &trial{parent: base, repairs: open})
		}
	}
	return trials
}
