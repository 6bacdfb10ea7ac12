package machine

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/program"
)

// Call is a call of a function or method by its name.
type Call struct {
	// Object is the function, or the variable that holds it, as ctrl.NewManager does.
	Object    types.Object
	Signature *types.Signature
	// Receiver is nil for a function.
	Receiver Value
	Args     []Value
}

// Name is the name of what is called.
func (c Call) Name() string { return c.Object.Name() }

// Package is the import path of what is called.
func (c Call) Package() string { return c.Object.Pkg().Path() }

// Owner is the name of the type that declares a method, or "".
func (c Call) Owner() string {
	if method, isFunction := c.Object.(*types.Func); isFunction && method.Signature().Recv() != nil {
		if owner := program.Named(method.Signature().Recv().Type()); owner != nil {
			return owner.Name()
		}
	}
	return ""
}

// Arg gives the argument at a position, or nil.
func (c Call) Arg(position int) Value {
	if position < 0 || position >= len(c.Args) {
		return nil
	}
	return c.Args[position]
}

// Parameter gives the position of the first parameter with one of some names, or -1.
func (c Call) Parameter(names ...string) int {
	for i := 0; c.Signature != nil && i < c.Signature.Params().Len(); i++ {
		if slices.Contains(names, c.Signature.Params().At(i).Name()) {
			return i
		}
	}
	return -1
}

// ArgFor gives the argument of the first parameter with one of some names, or nil.
func (c Call) ArgFor(names ...string) Value { return c.Arg(c.Parameter(names...)) }

// Results gives the results of a call, with one value for each but the error.
func (c Call) Results(value, err Value) Value { return results(c.Signature, value, err) }

func results(signature *types.Signature, value, err Value) Value {
	var all []Value
	for result := range signature.Results().Variables() {
		if IsError(result.Type()) {
			all = append(all, err)
		} else {
			all = append(all, value)
		}
	}
	if len(all) == 1 {
		return all[0]
	}
	return Tuple(all...)
}

// MayFail gives the error of a call that succeeds, and at a level of certainty also fails.
func MayFail(level condition.Level) Value { return Join(Zero, Of(Failure{}).Under(level.Cond())) }

func unknownResults(signature *types.Signature, value Value) Value {
	if signature == nil {
		return value
	}
	return results(signature, value, MayFail(condition.IfData))
}

// Cell gives the variable that a library's pointer points to.
func (m *Made) Cell(of types.Type) *Cell {
	if m.cell == nil {
		m.cell = &Cell{Type: of, whole: Of(m), origin: &m.origin}
		m.maker = m
	} else if m.cell.Type == untyped {
		m.cell.Type = of
	}
	return m.cell
}

// Maker gives the library's value that a cell is a part of, or nil.
func (c *Cell) Maker() Value {
	if c.maker == nil {
		return nil
	}
	return Of(c.maker)
}

func (m *Machine) model(call Call) (Value, bool) {
	for _, model := range m.models {
		if result, isKnown := model(call); isKnown {
			return result, true
		}
	}
	return nil, false
}

// callLibrary does what is likely of a function whose code is not followed.
func (m *Machine) callLibrary(call Call) Value {
	m.steps++
	if result, isKnown := m.model(call); isKnown {
		return result
	}
	m.HandOver(call)
	if m.IsStarting() {
		// What a program decodes before it starts to work is its configuration.
		m.Fill(call, Of(Unknown{Doubt: min(doubtOfCall(call), condition.IfConfigured)}))
	} else {
		m.Fill(call, Of(Unknown{Doubt: doubtOfCall(call)}))
	}
	return call.Results(m.Make(call), errorOf(call))
}

// Make gives what a call of a library makes.
func (m *Machine) Make(call Call) Value {
	return Of(&Made{Call: call, doubt: doubtOfCall(call), origin: m.origin()})
}

// doubtOfCall passes on the doubt about the text and numbers that go into a call, and about what it is a method of.
func doubtOfCall(call Call) condition.Level {
	doubt := condition.IfData
	for _, option := range call.Receiver {
		doubt = min(doubt, doubtOf(option.Is))
	}
	if call.Signature.Results().Len() > 0 && types.IsInterface(call.Signature.Results().At(0).Type()) && doubt != condition.IfServed {
		// A client does not depend on the settings that it was made with.
		return condition.IfData
	}
	for _, arg := range call.Args {
		for _, option := range arg {
			doubt = min(doubt, doubtOf(option.Is))
		}
	}
	return doubt
}

func errorOf(call Call) Value {
	if makesError(call.Name()) && call.Signature.Results().Len() == 1 {
		return Of(Failure{})
	}
	for i, arg := range call.Args {
		if i < call.Signature.Params().Len() && IsError(call.Signature.Params().At(i).Type()) {
			if strings.HasPrefix(call.Name(), "Ignore") {
				return Join(arg, Zero)
			}
			return arg
		}
	}
	return MayFail(condition.IfData)
}

var decoding = regexp.MustCompile(`^(?:Decode|Unmarshal|Into$|(?:Must)?(?:Parse|Load|Process)$)`)

// Fill writes through the pointers that a call may write through: those to plain values, and those that a function
// such as json.Unmarshal takes as any.
func (m *Machine) Fill(call Call, content Value) {
	returned := call.Signature.Results()
	decodes := returned.Len() == 1 && IsError(returned.At(0).Type()) || call.Package() == "reflect" && call.Name() == "ValueOf"
	for i := range min(len(call.Args), call.Signature.Params().Len()) {
		declared := call.Signature.Params().At(i).Type()
		methods, isInterface := declared.Underlying().(*types.Interface)
		_, isStruct := pointee(declared).Underlying().(*types.Struct)
		isPlain := pointee(declared) != untyped && !isStruct && (returned.Len() == 0 || decodes)
		if isPlain || isInterface && (decodes && methods.Empty() || decoding.MatchString(call.Name())) {
			m.Store(call.Args[i], content)
		}
	}
}

// KindNote is the note in which an object without a Go type of its own keeps its GroupVersionKind.
const KindNote = "GroupVersionKind"
