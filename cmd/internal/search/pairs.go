package search

import (
	"context"
	"slices"

	"scopecheck/cmd/internal/source/chart"
)

// move is a setting, or a group of them, that was seen to change something, with the settings that enclose it.
type move struct {
	settings settings
	added    []candidate
	role     moveRole
	// modes are the moves in it, itself and those that enclose it, that are more than features.
	modes     []modeOf
	footprint footprint
	// withdraws is set if it takes a rule out of a role.
	withdraws bool
	// bringsAccess is set if it adds a workload or a binding.
	bringsAccess bool
	// renamesAccount is set for a made-up name that an account or a pod takes.
	renamesAccount bool
	// partners are the moves that it has yet to be rendered with.
	partners map[*move]bool
}

// modeOf is a move with the role that it has by itself.
type modeOf struct {
	move *move
	role moveRole
}

// moveRole says how a move can share a render.
type moveRole int

const (
	// feature adds things, and hides no other move's fault. Any number share a render.
	feature moveRole = iota
	// name, trim and place rename things, turn things off and name namespaces. All those of one role count as one mode.
	name
	trim
	place
	// mode rearranges access. At most two that touch one workload share a render.
	mode
	// ownAccount leaves an account to the user, who would name it as well.
	ownAccount
	// removal takes whole workloads or bindings away, and with them whatever a partner could break.
	removal
)

func roleOf(t *trial) moveRole {
	added, removed := t.change.added, t.change.removed
	switch isProbe := t.added[0].sort == probe; {
	case isProbe && namespaceKey.MatchString(t.added[0].name()):
		return place
	case isProbe:
		return name
	case removed == 0 && added == 0 && t.added[0].turnsOff():
		return trim
	case removed == 0:
		return feature
	case removed&accountPart != 0 && added&accountPart == 0 && (removed&workloadPart == 0 || added&workloadPart != 0):
		return ownAccount
	case added == 0 && removed&(workloadPart|bindingPart) != 0:
		return removal
	case added == 0:
		return trim
	default:
		return mode
	}
}

func (s *search) addMove(t *trial) {
	t.modes = t.parent.modes
	t.isExample = t.parent.isExample || len(t.added) == 0 || t.added[0].sort == example
	if len(t.added) == 1 && t.change != (change{}) {
		s.landed[t.added[0].id] = true
	}
	if t.isExample || t.added[0].sort == element || t.shape.sameObjects(t.parent.shape) {
		return
	}
	added := &move{settings: t.all, added: t.added, role: roleOf(t), footprint: footprintBetween(t.parent.shape, t.shape), partners: map[*move]bool{}}
	added.withdraws = t.change.removed&grantPart != 0
	added.bringsAccess = t.change.added&(workloadPart|bindingPart) != 0
	added.renamesAccount = t.added[0].sort == probe && t.change.removed&(accountPart|workloadPart) != 0
	if added.modes = t.modes; added.role != feature {
		added.modes = append(slices.Clip(t.modes), modeOf{added, added.role})
	}
	// A move is as hard to combine as the hardest that encloses it.
	for _, enclosing := range added.modes {
		added.role = max(added.role, enclosing.role)
	}
	t.modes = added.modes
	s.moves = append(s.moves, added)
}

func (m *move) isAccountName() bool {
	return m.added[0].sort == probe && m.added[0].isAboutAccount()
}

// wants reports whether two moves should be rendered together.
func (m *move) wants(other *move) bool {
	switch {
	case m.role == removal || other.role == removal,
		m.role == ownAccount && !other.isAccountName(), other.role == ownAccount && !m.isAccountName():
		return false
	default:
		return m.footprint.overlaps(other.footprint) && m.settings.agreeWith(other.settings) &&
			!m.settings.hasAll(other.settings) && !other.settings.hasAll(m.settings)
	}
}

// tryPairs renders every two moves that touch one workload together. Those renders may read new values,
// which give new moves, so it goes on until none come.
func (s *search) tryPairs(ctx context.Context, base *trial) error {
	for paired := 0; paired < len(s.moves) && !s.summary.CutShort; {
		for ; paired < len(s.moves); paired++ {
			for _, other := range s.moves[:paired] {
				if newcomer := s.moves[paired]; newcomer.wants(other) {
					newcomer.partners[other], other.partners[newcomer] = true, true
				}
			}
		}
		if err := s.drain(ctx, packsOf(base, s.moves)); err != nil {
			return err
		}
	}
	pairs := lonePairs(base, s.moves)
	s.summary.UntriedPairs = max(len(pairs)-mostLonePairs, 0)
	return s.drain(ctx, append(loneNames(base, s.moves), pairs[:min(len(pairs), mostLonePairs)]...))
}

// loneNames renders each name for an account with the features, and with no other made-up name.
// A second one can rename the very binding that the first has left behind.
func loneNames(base *trial, moves []*move) []*trial {
	var packs []*trial
	for _, first := range moves {
		if !first.renamesAccount {
			continue
		}
		pack, all := []*move{first}, first.settings
		for _, other := range moves {
			if other.role == feature && other.bringsAccess && first.wants(other) && all.agreeWith(other.settings) {
				pack, all = append(pack, other), all.with(other.settings)
			}
		}
		if len(pack) > 1 {
			packs = append(packs, &trial{parent: base, pack: pack})
		}
	}
	return packs
}

// mostLonePairs keeps a role with a switch for each of its rules from using up the budget.
const mostLonePairs = 48

// lonePairs gives two moves that each withdraw a grant a render of their own. Each may rely on the grant
// that the other takes, and in a fuller render some feature tends to bring it back.
func lonePairs(base *trial, moves []*move) []*trial {
	withdrawing := slices.DeleteFunc(slices.Clone(moves), func(m *move) bool { return !m.withdraws })
	var pairs []*trial
	for i, second := range withdrawing {
		for _, first := range withdrawing[:i] {
			if first.wants(second) {
				pairs = append(pairs, &trial{parent: base, pack: []*move{first, second}})
			}
		}
	}
	return pairs
}

// packsOf fills renders greedily until every move has met its partners.
func packsOf(base *trial, moves []*move) []*trial {
	moves = slices.Clone(moves)
	slices.SortStableFunc(moves, func(a, b *move) int { return int(b.role - a.role) })
	var packs []*trial
	for _, first := range moves {
		for {
			pack := fill(first, moves)
			if len(pack) == 1 {
				break
			}
			packs = append(packs, &trial{parent: base, pack: pack})
		}
	}
	return packs
}

// fill gives a move its features first, with no second mode that could hide what one of them breaks.
func fill(first *move, moves []*move) []*move {
	mostModes := 2
	for partner := range first.partners {
		if partner.role == feature {
			mostModes = 1
		}
	}
	pack, all := []*move{first}, first.settings
	add := func(newcomer *move) {
		if slices.Contains(pack, newcomer) || !hasRoom(pack, newcomer, mostModes) || !all.agreeWith(newcomer.settings) {
			return
		}
		for _, member := range pack {
			delete(member.partners, newcomer)
			delete(newcomer.partners, member)
		}
		pack, all = append(pack, newcomer), all.with(newcomer.settings)
	}
	for _, partner := range slices.Backward(moves) {
		if first.partners[partner] {
			add(partner)
		}
	}
	if len(pack) == 1 {
		return pack
	}
	for _, other := range moves {
		owed := slices.ContainsFunc(pack, func(member *move) bool { return member.partners[other] })
		apart := !slices.ContainsFunc(pack, func(member *move) bool { return member.footprint.overlaps(other.footprint) })
		if owed || apart && len(other.partners) > 0 {
			add(other)
		}
	}
	return pack
}

// mostTrims keeps a render from dropping every rule of a role, which no user would do.
const mostTrims = 12

// hasRoom counts the modes that a newcomer would meet. The first partner always fits, however many enclose the two.
func hasRoom(pack []*move, newcomer *move, mostModes int) bool {
	present := map[modeOf]bool{}
	for _, member := range pack {
		if !member.footprint.overlaps(newcomer.footprint) {
			continue
		}
		if member.role == ownAccount && !newcomer.isAccountName() || newcomer.role == ownAccount && !member.isAccountName() {
			return false
		}
		for _, one := range member.modes {
			present[one] = true
		}
	}
	before, _ := countModes(present)
	for _, one := range newcomer.modes {
		present[one] = true
	}
	after, trims := countModes(present)
	isFirstPartner := len(pack) == 1
	bringsTooManyModes := after > max(before, mostModes)
	trimsTooMuch := trims > mostTrims && newcomer.role != feature
	return isFirstPartner || !bringsTooManyModes && !trimsTooMuch
}

func countModes(present map[modeOf]bool) (modes, trims int) {
	count := map[moveRole]int{}
	for one := range present {
		count[one.role]++
	}
	return count[mode] + min(count[name], 1) + min(count[trim], 1) + min(count[place], 1), count[trim]
}

// learnFromPack takes in a render of many moves. Where the chart refused it, or one move kept another
// from being read, the moves are tried again in smaller company.
func (s *search) learnFromPack(t *trial) []*trial {
	first, rest := t.pack[0], t.pack[1:]
	if t.err != nil {
		if len(rest) < 2 {
			return nil
		}
		if at := culpritIn(t); at >= 0 {
			return s.repack(t, slices.Concat(rest[:at], rest[at+1:]), rest[at:at+1])
		}
		return s.repack(t, rest[:len(rest)/2], rest[len(rest)/2:])
	}
	s.cover(t.view)
	s.sight(t)
	next := s.propose(t)
	hidden := slices.DeleteFunc(slices.Clone(rest), func(m *move) bool {
		return !m.footprint.overlaps(first.footprint) || slices.ContainsFunc(m.added, func(added candidate) bool { return added.isReadIn(t.view) })
	})
	if len(hidden) > 0 && len(hidden) < len(rest) {
		next = append(next, s.repack(t, hidden)...)
	}
	return next
}

// repack makes a pack of each company with the first move of a trial, unless it has been made before.
func (s *search) repack(t *trial, companies ...[]*move) []*trial {
	var packs []*trial
	for _, company := range companies {
		pack := &trial{parent: t.parent, pack: slices.Concat(t.pack[:1], company)}
		if id := pack.settings().id(); !s.packed[id] {
			s.packed[id] = true
			packs = append(packs, pack)
		}
	}
	return packs
}

// culpritIn finds, among the moves after the first, the one that a template read last before it stopped, or gives -1.
func culpritIn(t *trial) int {
	if lastRead(t.err) == nil || len(t.Outputs) == 0 {
		return -1
	}
	read := []chart.Path{lastRead(t.err)}
	for _, use := range slices.Backward(t.Outputs[len(t.Outputs)-1].Trace.Uses) {
		read = append(read, chart.PathOf(use.Key))
	}
	for _, path := range read {
		if at := slices.IndexFunc(t.pack[1:], func(m *move) bool {
			return slices.ContainsFunc(m.settings, func(one setting) bool { return one.path.Equal(path) && !t.pack[0].settings.has(one) })
		}); at >= 0 {
			return at
		}
	}
	return -1
}
