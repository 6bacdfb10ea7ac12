package machine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
)

// Value is all that an expression may be. Two options may hold at once, where no test tells them apart.
type Value []Option

// Option is one thing that a value may be. Its condition counts on top of that of the code which holds the value.
type Option struct {
	When condition.Cond
	Is   Term
}

// Term is nil for the zero of any type; a string, an int64 or true; a *Cell, for a pointer to it; an *ssa.Function;
// or one of the types below.
type Term any

// Unknown is a value that is known only at run time.
type Unknown struct {
	// Doubt is the level of a branch that depends on it.
	Doubt condition.Level
	// Watched marks a part of an object that the program is handed by a watch.
	Watched bool
}

// Told is text that the pod is told, or the number or switch that it spells. It is never empty.
type Told struct {
	condition.Source
	Form Form
}

// Form is how a program takes what it is told.
type Form uint8

// The forms. Item is each of the Items in turn, Indexed one of them, and Count their number.
const (
	Whole Form = iota
	Items
	Item
	Indexed
	Count
)

// Failure is an error.
type Failure struct{}

// Boxed is a value in an interface.
type Boxed struct {
	Type types.Type
	Is   Term
}

// Made is what a call of a library gave, or a library's variable.
type Made struct {
	Call
	doubt condition.Level
	// cell holds what the program writes into it.
	cell *Cell
	origin
}

// Struct is the value of a struct.
type Struct struct {
	Type *types.Struct
	// fields has no entry for a field that is as in base, until inherited has been asked for it.
	fields, inherited []Value
	// base is what was there before the fields were written, and root the same without the structs on the way.
	base, root Value
}

// List is a slice, whose entries never change, or a map.
type List struct {
	Entries []Entry
	origin
}

// Entry is an element of a list. Only a map's has a key.
type Entry struct {
	When condition.Cond
	Key  Value
	Cell *Cell
}

type closure struct {
	function *ssa.Function
	bindings []Value
}

type tuple struct{ values []Value }

// position is the index of one turn of a range loop.
type position struct {
	over ssa.Value
	cell *Cell
}

// positive is a count that is not 0, such as the length of a list that is not empty.
type positive struct{}

// The values that say least.
var (
	Zero = Of(nil)
	// Lost is a value that was not followed, and Configured one that comes from a setting which no test reads.
	Lost       = Of(Unknown{Doubt: condition.IfData})
	Configured = Of(Unknown{Doubt: condition.IfConfigured})
	// Watched is what a library hands to a handler.
	Watched = Of(Unknown{Doubt: condition.IfData, Watched: true})
	// either is a switch that goes both ways in the ordinary course of things.
	either = Of(Unknown{Doubt: condition.Sometime})
)

// Of gives the value that is one thing.
func Of(term Term) Value {
	switch term {
	case "", false, int64(0):
		term = nil
	}
	return Value{{condition.Always, term}}
}

// Tuple gives several results as one value.
func Tuple(values ...Value) Value { return Of(&tuple{values}) }

// Result gives one of several results.
func (v Value) Result(position int) Value {
	return v.Map(func(term Term) Value {
		if results, isTuple := term.(*tuple); isTuple && position < len(results.values) {
			return results.values[position]
		}
		return vague(term)
	})
}

// Truth gives the switch that is on under one condition, and off under another.
func Truth(on, off condition.Cond) Value { return Join(Of(true).Under(on), Zero.Under(off)) }

// Choose gives one value where a condition holds, and another where it does not.
func Choose(when condition.Cond, then, otherwise Value) Value {
	return Join(then.Under(when), otherwise.Under(when.Not()))
}

// Under narrows each option to a condition.
func (v Value) Under(when condition.Cond) Value {
	if when == condition.Always {
		return v
	}
	var narrowed Value
	for _, option := range v {
		if option.When = option.When.And(when); option.When != condition.Never {
			narrowed = append(narrowed, option)
		}
	}
	return narrowed
}

// mostOptions bounds one value. What is beyond it is unknown.
const mostOptions = 40

// Join gives the value that may be either of two.
func Join(a, b Value) Value {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	return append(make(Value, 0, len(a)+len(b)), a...).include(b, condition.Always)
}

// include adds the options of another value under a condition, in place.
func (v Value) include(other Value, when condition.Cond) Value {
	for _, option := range other {
		if option.When = option.When.And(when); option.When == condition.Never {
			continue
		}
		i := v.index(option.Is)
		if i < 0 && len(v) >= mostOptions {
			option.Is, i = Lost[0].Is, v.index(Lost[0].Is)
		}
		if i >= 0 {
			v[i].When = v[i].When.Or(option.When)
		} else {
			v = append(v, option)
		}
	}
	return v
}

func (v Value) index(term Term) int {
	return slices.IndexFunc(v, func(option Option) bool { return option.Is == term })
}

// Map gives what a function makes of each option.
func (v Value) Map(change func(Term) Value) Value {
	if len(v) == 1 {
		return change(v[0].Is).Under(v[0].When)
	}
	var changed Value
	for _, option := range v {
		changed = changed.include(change(option.Is), option.When)
	}
	return slices.Clip(changed)
}

// Where gives the condition under which a value is something that a function accepts.
func (v Value) Where(accepts func(Term) bool) condition.Cond {
	when := condition.Never
	for _, option := range v {
		if accepts(option.Is) {
			when = when.Or(option.When)
		}
	}
	return when
}

// IsSet gives the condition under which a value is not zero.
func (v Value) IsSet() condition.Cond { return v.Where(func(term Term) bool { return term != nil }) }

// Text gives the one string that a value can be.
func (v Value) Text() (string, bool) {
	if len(v) != 1 {
		return "", false
	}
	return Text(v[0].Is)
}

// Text gives the string that a term is. It takes any zero for the empty one.
func Text(term Term) (string, bool) {
	text, isText := Unboxed(term).(string)
	return text, isText || Unboxed(term) == nil
}

// Unboxed takes a term out of its interface, if it is in one.
func Unboxed(term Term) Term {
	if boxed, isBoxed := term.(Boxed); isBoxed {
		return boxed.Is
	}
	return term
}

// doubtOf gives the level of a branch on something that is worked out from a term in a way that is not followed.
func doubtOf(term Term) condition.Level {
	switch term := Unboxed(term).(type) {
	case Unknown:
		return term.Doubt
	case *Made:
		return term.doubt
	case Spliced:
		return term.doubt
	case Told:
		return condition.IfConfigured
	default:
		return condition.IfData
	}
}

// vague gives a part of a term whose parts are not known.
func vague(term Term) Value {
	if unknown, isUnknown := Unboxed(term).(Unknown); isUnknown {
		return Of(unknown)
	}
	return Of(Unknown{Doubt: doubtOf(term)})
}

func (v Value) orLost() Value {
	if len(v) == 0 {
		return Lost
	}
	return v
}
