package search

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/chart/interp"
)

const (
	// batchSize bounds the renders that are held at once. It must not depend on the machine.
	batchSize = 48
	// mostRepairs bounds the values that are added to get one setting past the chart's checks.
	mostRepairs = 3
)

var errPartial = errors.New("a template needs a dependency that is absent")

// trial is one render that the budget pays for: that of its parent, with some candidates added.
type trial struct {
	parent *trial
	added  []candidate
	// repairs are settings that the chart demanded along with the candidates.
	repairs settings
	// pack holds the moves of a trial that combines them.
	pack []*move

	// The rest is set by run.
	all settings
	*view
	change   change
	accepted bool
	modes    []modeOf
	// isExample is set below one of the chart's examples, which are not combined with other settings.
	isExample bool
	// findings are those of judged, the part of the render that the trial bears on.
	findings []verdict.Finding
	judged   *view
	// compared holds the setting without which the trial was rendered for comparison, if any.
	compared settings
}

func (t *trial) settings() settings {
	own := slices.Clone(t.repairs)
	for _, added := range t.added {
		own = append(own, added.setting)
	}
	for _, move := range t.pack {
		own = append(own, move.settings...)
	}
	return t.parent.all.with(own)
}

func (t *trial) with(added []candidate) *trial { return &trial{parent: t.parent, added: added} }

// discover tries each value that the templates read, breadth first, so that simple settings come first.
func (s *search) discover(ctx context.Context, base *trial) error {
	s.cover(base.view)
	queue := slices.Concat(s.userAxes(base), s.subchartSwitches(base), s.propose(base))
	if err := s.drain(ctx, queue); err != nil {
		return err
	}
	return s.drain(ctx, s.examples(base))
}

// drain runs trials, and those that they lead to, until there are none or the budget is spent.
func (s *search) drain(ctx context.Context, queue []*trial) error {
	for {
		if queue = slices.DeleteFunc(queue, s.isNeedless); len(queue) == 0 {
			return nil
		}
		size := min(len(queue), batchSize, s.summary.Budget-s.summary.Renders)
		if size <= 0 {
			s.summary.CutShort = true
			return nil
		}
		batch := slices.Clone(queue[:size])
		queue = slices.Delete(queue, 0, size)
		if err := inParallel(ctx, batch, s.run); err != nil {
			return err
		}
		s.summary.Renders += size
		for _, done := range batch {
			queue = append(queue, s.learnFrom(done)...)
			done.Rendering = chart.Rendering{}
		}
		if s.options.Progress != nil {
			s.options.Progress(s.summary.Renders)
		}
	}
}

// isNeedless reports whether a candidate has shown its effect since the trial was proposed. The pairs take it from there.
func (s *search) isNeedless(t *trial) bool {
	return len(t.added) == 1 && t.repairs == nil && s.landed[t.added[0].id]
}

// run renders a trial, and judges it if it stands as it is and changes something.
func (s *search) run(ctx context.Context, t *trial) error {
	t.all = t.settings()
	if t.view = s.renderWith(ctx, t.all); errors.Is(t.err, chart.ErrOverLimit) {
		return fmt.Errorf("the search stopped at %s: %w", t.all.flags(), t.err)
	}
	if t.err == nil && len(t.Release.Unread) > s.unread {
		t.err = errPartial
	}
	if t.err != nil {
		return nil //nolint:nilerr // A setting that does not render is no finding.
	}
	t.change = changeBetween(t.parent.shape, t.shape)
	if t.accepted = s.stands(t); !t.accepted || t.shape.sameObjects(t.parent.shape) {
		return nil
	}
	if len(t.added) == 1 && (comparison{t.added[0].setting, t.parent.view}).takesAccessFrom(t.view) {
		t.compared = settings{t.added[0].setting}
	} else if len(t.pack) > 0 && t.pack[0].role >= trim {
		t.compared = settings{t.pack[0].added[0].setting}
	}
	t.judged = t.within(focusBetween(t.parent.view, t.view))
	judged, err := s.judgeWithout(ctx, t.judged, t.all, t.compared)
	t.findings = judged.Findings
	return err
}

// stands reports whether a render is one that a user might make, and needs no closer look.
// Candidates that were tried together must be tried apart if one of them changed the shape.
func (s *search) stands(t *trial) bool {
	if len(t.added) > 1 && t.change != (change{}) {
		return false
	}
	return !slices.ContainsFunc(t.added, func(added candidate) bool { return !added.suits(t) })
}

// learnFrom takes in a trial that has run, and returns those that follow from it.
func (s *search) learnFrom(t *trial) []*trial {
	s.broken.note(t)
	if t.err != nil {
		s.summary.Refused++
		s.coverage.addRefusal(t.view)
	} else if t.accepted && s.options.Visit != nil {
		s.options.Visit(t.all.flags(), t.Release)
	}
	switch {
	case t.pack != nil:
		return s.learnFromPack(t)
	case t.accepted:
		s.cover(t.view)
		s.sight(t)
		s.addMove(t)
		return append(s.retryUnread(t), s.propose(t)...)
	case len(t.added) > 1:
		return split(t)
	case len(t.added) == 1 && t.added[0].sort == scout:
		return s.propose(t)
	case len(t.added) == 1 && t.added[0].sort == guess && t.err == nil:
		return s.asText(t)
	default:
		return append(s.repair(t), s.switchAsText(t)...)
	}
}

// split leaves out the candidates that proved unsuitable, or else halves the group.
func split(t *trial) []*trial {
	if t.err == nil && t.change == (change{}) {
		if suitable := slices.DeleteFunc(slices.Clone(t.added), func(added candidate) bool { return !added.suits(t) }); len(suitable) > 0 {
			return []*trial{t.with(suitable)}
		}
		return nil
	}
	if at := slices.IndexFunc(t.added, func(added candidate) bool { return added.path.Equal(lastRead(t.err)) }); at >= 0 {
		return []*trial{t.with(t.added[at : at+1]), t.with(slices.Concat(t.added[:at], t.added[at+1:]))}
	}
	half := len(t.added) / 2
	return []*trial{t.with(t.added[:half]), t.with(t.added[half:])}
}

// lastRead returns the value that a template looked at just before it stopped, or nil.
func lastRead(err error) chart.Path {
	if refusal, ok := errors.AsType[*chart.RefusalError](err); ok {
		return refusal.LastRead
	}
	if stopped, ok := errors.AsType[*interp.Error](err); ok {
		return chart.PathOf(stopped.Key)
	}
	return nil
}

// retryUnread tries again the candidates of a group that another of them kept from being read.
func (s *search) retryUnread(t *trial) []*trial {
	unread := slices.DeleteFunc(slices.Clone(t.added), func(added candidate) bool { return added.isReadIn(t.view) })
	if len(unread) == 0 || len(unread) == len(t.added) {
		return nil
	}
	return []*trial{t.with(unread)}
}

// repair gives a chart what it demands along with a setting: a value that it requires, or the switch that it checked last.
func (s *search) repair(t *trial) []*trial {
	more := demandedBy(t)
	if more == nil || len(t.repairs) >= mostRepairs || slices.ContainsFunc(more, func(one setting) bool { return !s.isOpen(one.path) || t.all.touch(one.path) }) {
		return nil
	}
	return []*trial{{parent: t.parent, added: t.added, repairs: t.repairs.with(more)}}
}

func demandedBy(t *trial) (more settings) {
	last := lastRead(t.err)
	refusal, refused := errors.AsType[*chart.RefusalError](t.err)
	if !refused {
		// A template that hands an absent value to b64enc or indent requires it just as well.
		if len(last) > 0 && last.In(t.Values) == nil && strings.HasSuffix(t.err.Error(), "want string, got nil") {
			return settings{newSetting(last, probeFor(last))}
		}
		return nil
	}
	for _, path := range refusal.Missing {
		more = append(more, newSetting(path, probeFor(path)))
	}
	if on, isSwitch := last.In(t.Values).(bool); isSwitch && more == nil {
		more = append(more, newSetting(last, !on))
	}
	return more
}

// asText tries a text for a value that was taken for a switch, and that the templates then printed.
func (s *search) asText(t *trial) []*trial {
	guessed := t.added[0]
	if how, _ := guessed.useIn(t.view); how&(interp.Ranged|interp.Opened) != 0 || strings.HasSuffix(guessed.name(), "s") || isCosmetic(guessed.path) {
		return nil
	}
	return s.admitAll(t.parent, []candidate{{setting: newSetting(guessed.path, probeFor(guessed.path)), key: guessed.key}})
}

// switchAsText tries "true" or "false" as text where the templates could not compare the switch itself.
func (s *search) switchAsText(t *trial) []*trial {
	if _, isBroken := errors.AsType[*interp.Error](t.err); !isBroken || len(t.added) != 1 || !t.added[0].isSwitch() {
		return nil
	}
	tried := t.added[0]
	if _, wasSwitch := tried.replaced.(bool); wasSwitch {
		return nil
	}
	return s.admitAll(t.parent, []candidate{{setting: newSetting(tried.path, fmt.Sprint(tried.value)), key: tried.key}})
}

// isOpen reports whether the search may change a value.
func (s *search) isOpen(path chart.Path) bool {
	return len(path) > 0 && !s.fixed.touch(path) && !slices.Contains(path, interp.Element) &&
		!slices.ContainsFunc(s.excluded, func(excluded chart.Path) bool { return excluded.Contains(path) || path.Contains(excluded) })
}

func (s *search) cover(rendered *view) {
	s.summary.FoundObjects = s.summary.FoundObjects || len(rendered.Release.Objects) > 0
	for _, output := range rendered.Outputs {
		if s.natureOf(output, rendered.shape) == accessTemplate {
			s.coverage.add(output)
		}
	}
}
