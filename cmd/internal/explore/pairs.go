package explore

import (
	"context"
	"slices"
	"strings"
)

// move is a setting, or a group of them, that was seen to change something, with the settings that enclose it.
type move struct {
	settings  settings
	added     []candidate
	role      moveRole
	footprint footprint
	// partners are the moves that it has yet to be rendered with.
	partners map[*move]bool
}

// moveRole says how a move can share a render.
type moveRole int

const (
	// feature adds or renames things, and hides no other move's fault. Any number share a render.
	feature moveRole = iota
	// mode rearranges or withdraws access. At most two that touch one workload share a render.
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
		return mode
	case isProbe || removed == 0:
		return feature
	case removed&accountPart != 0 && added&accountPart == 0 && (removed&workloadPart == 0 || added&workloadPart != 0):
		return ownAccount
	case added == 0 && removed&(workloadPart|bindingPart) != 0:
		return removal
	default:
		return mode
	}
}

func (s *search) addMove(t *trial) {
	if len(t.added) == 1 && t.change != (change{}) {
		s.landed[t.added[0].id] = true
	}
	if len(t.added) == 0 || t.added[0].sort == element || t.shape.sameObjects(t.parent.shape) {
		return
	}
	added := &move{settings: t.all, added: t.added, role: roleOf(t), footprint: footprintBetween(t.parent.shape, t.shape), partners: map[*move]bool{}}
	// A move is as hard to combine as the hardest that encloses it.
	added.role = max(added.role, t.parent.role)
	t.role = added.role
	s.moves = append(s.moves, added)
}

func (m *move) isAccountName() bool {
	return m.added[0].sort == probe && strings.Contains(strings.ToLower(m.added[0].path.String()), "account")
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
	return nil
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

func fill(first *move, moves []*move) []*move {
	pack, all := []*move{first}, first.settings
	join := func(newcomer *move) {
		for _, member := range pack {
			delete(member.partners, newcomer)
			delete(newcomer.partners, member)
		}
		pack, all = append(pack, newcomer), all.with(newcomer.settings)
	}
	fits := func(newcomer *move) bool {
		return !slices.Contains(pack, newcomer) && hasRoom(pack, newcomer) && all.agreeWith(newcomer.settings)
	}
	for _, partner := range moves {
		if first.partners[partner] && fits(partner) {
			join(partner)
		}
	}
	if len(pack) == 1 {
		return pack
	}
	for _, other := range moves {
		owed := slices.ContainsFunc(pack, func(member *move) bool { return member.partners[other] })
		apart := !slices.ContainsFunc(pack, func(member *move) bool { return member.footprint.overlaps(other.footprint) })
		if (owed || apart && len(other.partners) > 0) && fits(other) {
			join(other)
		}
	}
	return pack
}

func hasRoom(pack []*move, newcomer *move) bool {
	modes := 0
	for _, member := range pack {
		if !member.footprint.overlaps(newcomer.footprint) {
			continue
		}
		if member.role == ownAccount && !newcomer.isAccountName() || newcomer.role == ownAccount && !member.isAccountName() {
			return false
		}
		if member.role == mode {
			modes++
		}
	}
	return newcomer.role != mode || modes < 2
}

// learnFromPack takes in a render of many moves. Where the chart refused it, or one move kept another
// from being read, the moves are tried again in smaller company.
func (s *search) learnFromPack(t *trial) []*trial {
	if t.err != nil {
		return s.unpack(t)
	}
	s.cover(t.view)
	s.sight(t)
	next := s.propose(t)
	hidden := slices.DeleteFunc(slices.Clone(t.pack[1:]), func(m *move) bool {
		return slices.ContainsFunc(m.added, func(added candidate) bool { return added.isReadIn(t.view) })
	})
	if len(hidden) > 0 && len(hidden) < len(t.pack)-1 {
		next = append(next, &trial{parent: t.parent, pack: slices.Concat(t.pack[:1], hidden)})
	}
	return next
}

// unpack parts a refused pack in two, each with its first move: the move that the chart objected to
// and the rest, or else the halves.
func (s *search) unpack(t *trial) []*trial {
	first, rest := t.pack[:1], t.pack[1:]
	if len(rest) < 2 {
		return nil
	}
	one, other := rest[:len(rest)/2], rest[len(rest)/2:]
	if culprit := lastRead(t.err); culprit != nil {
		isCulprit := func(m *move) bool { return m.settings.touch(culprit) }
		innocent := slices.DeleteFunc(slices.Clone(rest), isCulprit)
		if len(innocent) > 0 && len(innocent) < len(rest) {
			one, other = innocent, slices.DeleteFunc(slices.Clone(rest), func(m *move) bool { return !isCulprit(m) })
		}
	}
	return []*trial{{parent: t.parent, pack: slices.Concat(first, one)}, {parent: t.parent, pack: slices.Concat(first, other)}}
}
