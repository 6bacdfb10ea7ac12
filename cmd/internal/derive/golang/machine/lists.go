package machine

import (
	"go/types"
	"slices"
	"strconv"

	"scopecheck/cmd/internal/derive/condition"
)

// The bounds of one list, and of one whose entries are in doubt. What is beyond them shares the last entry.
const (
	mostEntries  = 128
	mostDoubtful = 12
)

var untyped = types.Typ[types.Invalid]

// Entries gives what a slice or map may hold. One that is not known holds one entry, which stands for all.
func (m *Machine) Entries(list Value) []Entry {
	var entries []Entry
	for _, option := range list {
		earlier := len(entries)
		for _, entry := range m.entriesOf(Unboxed(option.Is)) {
			m.steps += len(entry.Cell.whole)
			entry.When = entry.When.And(option.When)
			if i := slices.IndexFunc(entries[:earlier], func(other Entry) bool { return other.Cell == entry.Cell }); i >= 0 {
				entries[i].When = entries[i].When.Or(entry.When)
			} else if entry.When != condition.Never {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

func (m *Machine) entriesOf(list Term) []Entry {
	switch list := list.(type) {
	case nil:
		return nil
	case *List:
		return list.Entries
	case *Cell:
		return m.Entries(list.Load())
	case Told:
		if list.Form == Items {
			list.Form = Item
			return []Entry{{condition.Always, Of(list), m.NewCell(untyped, Of(list))}}
		}
	}
	// A list of objects is not always empty, but one of settings may be.
	level := doubtOf(list)
	if level == condition.IfData {
		level = condition.Sometime
	}
	return []Entry{{level.Cond(), vague(list), m.NewCell(untyped, vague(list))}}
}

// Elements gives all that a slice or map may hold, as one value.
func (m *Machine) Elements(list Value) Value {
	var elements Value
	for _, entry := range m.Entries(list) {
		elements = elements.include(entry.Cell.Load(), entry.When)
	}
	return elements
}

// ListOf makes a slice.
func (m *Machine) ListOf(elements ...Value) Value {
	entries := make([]Entry, len(elements))
	for i, element := range elements {
		entries[i] = Entry{When: condition.Always, Cell: m.NewCell(untyped, element)}
	}
	return Of(&List{entries, m.origin()})
}

// Append joins slices.
func (m *Machine) Append(list, more Value) Value {
	entries := m.Entries(list)
	for _, entry := range m.Entries(more) {
		if last := len(entries) - 1; last >= mostEntries || last >= mostDoubtful && entries[last].When.Highest() < condition.Yes {
			entry.Cell = m.NewCell(entry.Cell.Type, Join(entries[last].Cell.Load(), entry.Cell.Load()))
			entry.When, entries = entry.When.Or(entries[last].When), entries[:last]
		}
		entries = append(entries, entry)
	}
	return Of(&List{entries, m.origin()})
}

// element gives a pointer to the element of a slice or array at an index.
func (m *Machine) element(list, index Value) Value {
	if turn, isTurn := index[0].Is.(position); isTurn && len(index) == 1 {
		if slices.ContainsFunc(m.Entries(list), func(entry Entry) bool { return entry.Cell == turn.cell }) {
			return Of(turn.cell)
		}
	}
	return list.Map(func(term Term) Value {
		i, isConstant := number(index)
		if array, isArray := term.(*Cell); isArray && isConstant && (array.parts != nil || array.whole.IsSet() == condition.Never) {
			if part := array.Part(int(i)); part != nil {
				return Of(part)
			}
		}
		if told, isTold := term.(Told); isTold && isConstant {
			return Of(m.NewCell(untyped, Of(Told{told.Source, Indexed})))
		}
		entries := m.entriesOf(term)
		if isConstant && 0 <= i && i < int64(len(entries)) && areCertain(entries[:i+1]) {
			return Of(entries[i].Cell)
		}
		var pointers Value
		for _, entry := range entries {
			m.steps++
			if len(entries) > 1 {
				entry.When = entry.When.And(condition.IfData.Cond())
			}
			pointers = pointers.include(Of(entry.Cell), entry.When)
		}
		return pointers
	})
}

func areCertain(entries []Entry) bool {
	return !slices.ContainsFunc(entries, func(entry Entry) bool { return entry.When != condition.Always })
}

func number(value Value) (int64, bool) {
	if len(value) != 1 {
		return 0, false
	}
	i, isNumber := value[0].Is.(int64)
	return i, isNumber || value[0].Is == nil
}

// Lookup gives what a map holds for a key, and the condition under which it holds anything.
func (m *Machine) Lookup(table, key Value) (found Value, holds condition.Cond) {
	holds = condition.Never
	for _, entry := range m.Entries(table) {
		matches := m.Same(entry.Key, key).And(entry.When)
		found, holds = Join(found, entry.Cell.Load().Under(matches)), holds.Or(matches)
	}
	return Join(found, Zero.Under(holds.Not())), holds
}

// Same gives the condition under which a key or element is the one that is looked for.
func (m *Machine) Same(a, b Value) condition.Cond {
	same, differs := m.Decide(m.equal(a, b))
	if isItem(a) || isItem(b) {
		// One item that is the same is enough.
		return same
	}
	return same.And(differs.AtBest().Not().Or(condition.Sometime.Cond()))
}

func isItem(value Value) bool {
	return slices.ContainsFunc(value, func(option Option) bool {
		told, isTold := option.Is.(Told)
		return isTold && told.Form == Item
	})
}

// isOpen reports whether a key is known only at run time.
func isOpen(key Value) bool {
	return slices.ContainsFunc(key, func(option Option) bool {
		switch option.Is.(type) {
		case Unknown, Spliced, *Made, *Struct:
			return true
		default:
			return false
		}
	})
}

// Put sets a key of a map. The keys that are not known share one entry.
func (m *Machine) Put(table, key, content Value) {
	for _, option := range table {
		list, isList := option.Is.(*List)
		if !isList {
			continue
		}
		when := m.writing(&list.origin).And(option.When)
		i := slices.IndexFunc(list.Entries, func(entry Entry) bool { return slices.Equal(entry.Key, key) || isOpen(entry.Key) && isOpen(key) })
		if i < 0 && len(list.Entries) < mostEntries {
			list.Entries = append(list.Entries, Entry{when, key, m.NewCell(untyped, content)})
			continue
		}
		entry := &list.Entries[(i+len(list.Entries))%len(list.Entries)]
		if i < 0 || isOpen(key) {
			entry.Key, when = Join(entry.Key.Under(entry.When), key.Under(when)), when.And(condition.Sometime.Cond())
		}
		entry.Cell.whole = Join(content.Under(when), entry.Cell.whole.Under(entry.When.And(when.Not())))
		entry.When = entry.When.Or(when)
	}
}

func (m *Machine) remove(table, key Value) {
	for _, option := range table {
		if list, isList := option.Is.(*List); isList {
			when := m.writing(&list.origin).And(option.When)
			for i, entry := range list.Entries {
				list.Entries[i].When = entry.When.And(m.Same(entry.Key, key).And(when).Not())
			}
		}
	}
}

func (m *Machine) length(value Value) Value {
	return value.Map(func(term Term) Value {
		switch term := term.(type) {
		case nil:
			return Zero
		case string:
			return Of(int64(len(term)))
		case Told:
			if term.Form != Items {
				return Of(positive{})
			}
			term.Form = Count
			return Of(term)
		case *List:
			return m.lengthOf(term.Entries)
		default:
			return vague(term)
		}
	})
}

func (m *Machine) lengthOf(entries []Entry) Value {
	filled, isExact := condition.Never, areCertain(entries)
	for _, entry := range entries {
		filled, isExact = filled.Or(entry.When), isExact && !isItem(entry.Key) && !isItem(entry.Cell.whole)
	}
	if isExact {
		return Of(int64(len(entries)))
	}
	return Choose(filled, Of(positive{}), Zero)
}

// exceeds gives the condition under which a length or an index is more than a number, if that is known.
func (m *Machine) exceeds(length Term, limit int64) (condition.Cond, bool) {
	told, isTold := length.(Told)
	if isTold && told.Key == condition.Arguments {
		// The first of os.Args is the program's name.
		limit--
	}
	_, isIndex := length.(position)
	switch {
	case isIndex:
		return condition.Always, limit < 0
	case length != positive{} && !isTold:
		return nil, false
	case limit < 0 || limit == 0 && !isTold:
		return condition.Always, true
	case isTold && told.Form == Count:
		return m.Test(told.Source, condition.Exceeds, strconv.FormatInt(limit, 10)), true
	case isTold && limit == 0:
		return m.Test(told.Source, condition.IsZero, "").Not(), true
	default:
		return nil, false
	}
}
