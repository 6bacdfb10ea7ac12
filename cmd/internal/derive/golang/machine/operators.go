package machine

import (
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/condition"
)

func constantOf(value constant.Value) Value {
	switch {
	case value == nil:
		return Zero
	case value.Kind() == constant.String:
		return Of(constant.StringVal(value))
	case value.Kind() == constant.Bool:
		return Of(constant.BoolVal(value))
	}
	if whole, isExact := constant.Int64Val(constant.ToInt(value)); isExact {
		return Of(whole)
	}
	return Lost
}

// Decide gives the conditions under which a switch is on, and off. Both hold where it is in doubt.
func (m *Machine) Decide(value Value) (on, off condition.Cond) {
	on, off = condition.Never, condition.Never
	for _, option := range value.orLost() {
		holds := doubtOf(option.Is).Cond()
		switch term := option.Is.(type) {
		case nil:
			holds = condition.Never
		case bool:
			holds = condition.Always
		case Told:
			holds = m.Test(term.Source, condition.IsOn, "")
		}
		on, off = on.Or(option.When.And(holds)), off.Or(option.When.And(holds.Not()))
	}
	return on, off
}

func (m *Machine) negate(value Value) Value {
	on, off := m.Decide(value)
	return Truth(off, on)
}

// Pairwise gives what a function makes of each pair of options.
func Pairwise(a, b Value, combine func(x, y Term) Value) Value {
	return a.Map(func(x Term) Value { return b.Map(func(y Term) Value { return combine(x, y) }) })
}

// Whether gives the switch that a condition sets.
func Whether(when condition.Cond) Value { return Truth(when, when.Not()) }

func (m *Machine) operate(operation *ssa.BinOp, a, b Value) Value {
	switch operation.Op {
	case token.EQL:
		return m.compare(operation.X.Type(), a, b)
	case token.NEQ:
		return m.negate(m.compare(operation.X.Type(), a, b))
	case token.GTR:
		return Pairwise(a, b, m.greater)
	case token.LSS:
		return Pairwise(b, a, m.greater)
	case token.LEQ:
		return m.negate(Pairwise(a, b, m.greater))
	case token.GEQ:
		return m.negate(Pairwise(b, a, m.greater))
	default:
		return Pairwise(a, b, func(x, y Term) Value { return calculate(operation.Op, x, y) })
	}
}

func (m *Machine) compare(of types.Type, a, b Value) Value {
	basic, isBasic := of.Underlying().(*types.Basic)
	switch {
	case !isBasic:
		return Pairwise(a, b, m.identical)
	case basic.Info()&types.IsBoolean != 0:
		aOn, aOff := m.Decide(a)
		bOn, bOff := m.Decide(b)
		return Truth(aOn.And(bOn).Or(aOff.And(bOff)), aOn.And(bOff).Or(aOff.And(bOn)))
	case basic.Info()&types.IsNumeric != 0:
		return Pairwise(a, b, m.sameNumber)
	default:
		return m.equal(a, b)
	}
}

// identical compares what may be nil. What a library makes is not.
func (m *Machine) identical(x, y Term) Value {
	if x == nil {
		x, y = y, x
	}
	switch x.(type) {
	case nil:
		return Of(true)
	case Unknown, *Struct:
		return undecided(x, y)
	}
	if y == nil {
		return Zero
	}
	return m.equalTerms(x, y)
}

func (m *Machine) equal(a, b Value) Value { return Pairwise(a, b, m.equalTerms) }

func (m *Machine) equalTerms(x, y Term) Value {
	x, y = Unboxed(x), Unboxed(y)
	if _, isTold := y.(Told); isTold {
		x, y = y, x
	}
	told, isTold := x.(Told)
	text, isText := Text(y)
	switch {
	case isExact(x) && isExact(y):
		return Of(x == y)
	case !isTold:
		return undecided(x, y)
	case x == y:
		return Of(true)
	case !isText:
		return undecided(x, y)
	case text == "":
		return Zero
	case told.Form == Item:
		lists := m.Test(told.Source, condition.Lists, text)
		return Truth(lists, lists.Not().Or(m.Test(told.Source, condition.Exceeds, "1")))
	case told.Form == Indexed:
		return Whether(m.Test(told.Source, condition.Lists, text))
	default:
		return Whether(m.Test(told.Source, condition.Equals, text))
	}
}

func isExact(term Term) bool {
	switch term.(type) {
	case nil, string, int64, bool, *Cell:
		return true
	default:
		return false
	}
}

func undecided(x, y Term) Value {
	switch {
	case isExact(x):
		return Of(Unknown{Doubt: doubtOf(y)})
	case isExact(y):
		return Of(Unknown{Doubt: doubtOf(x)})
	default:
		return Of(Unknown{Doubt: min(doubtOf(x), doubtOf(y))})
	}
}

func (m *Machine) sameNumber(x, y Term) Value {
	if isExact(x) {
		x, y = y, x
	}
	limit, isConstant := number(Of(y))
	if told, isTold := x.(Told); isTold && told.Form != Count && limit != 0 {
		return Whether(m.Test(told.Source, condition.Equals, strconv.FormatInt(limit, 10)))
	}
	above, knowsAbove := m.exceeds(x, limit)
	reaches, knowsBelow := m.exceeds(x, limit-1)
	switch {
	case isExact(x):
		return Of(x == y)
	case isConstant && knowsAbove && knowsBelow:
		return Whether(reaches.And(above.Not()))
	default:
		return undecided(x, y)
	}
}

func (m *Machine) greater(x, y Term) Value {
	a, knowsA := number(Of(x))
	b, knowsB := number(Of(y))
	if knowsA && knowsB {
		return Of(a > b)
	}
	if above, isKnown := m.exceeds(x, b); knowsB && isKnown {
		return Whether(above)
	}
	if reaches, isKnown := m.exceeds(y, a-1); knowsA && isKnown {
		return Whether(reaches.Not())
	}
	return undecided(x, y)
}

// Spliced is text of which only a part is known, such as "metadata.name=" + name.
type Spliced struct {
	Known string
	// Rest is the other part, if that is one thing which the pod is told.
	Rest  Told
	doubt condition.Level
}

func calculate(operator token.Token, x, y Term) Value {
	a, knowsA := number(Of(x))
	b, knowsB := number(Of(y))
	switch {
	case operator == token.ADD && knowsA && knowsB:
		return Of(a + b)
	case operator == token.SUB && knowsA && knowsB:
		return Of(a - b)
	case operator == token.MUL && knowsA && knowsB:
		return Of(a * b)
	case operator == token.ADD:
		return Concat(x, y)
	default:
		return undecided(x, y)
	}
}

// Concat joins two texts.
func Concat(x, y Term) Value {
	a, knowsA := Text(x)
	b, knowsB := Text(y)
	switch {
	case knowsA && knowsB:
		return Of(a + b)
	case knowsA && a == "":
		return Of(Unboxed(y))
	case knowsB && b == "":
		return Of(Unboxed(x))
	}
	if begun, isSpliced := x.(Spliced); isSpliced {
		a = begun.Known
	}
	spliced := Spliced{Known: a + b, doubt: min(doubtOf(x), doubtOf(y))}
	if told, isTold := Unboxed(y).(Told); isTold && knowsA {
		spliced.Rest = told
	}
	return Of(spliced)
}
