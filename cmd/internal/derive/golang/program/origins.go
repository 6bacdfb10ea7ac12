package program

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// The steps of a path into a value, beside the names of fields.
const (
	// Elements stands for those of a slice, array or map, and Keys for a map's keys.
	Elements = "[]"
	Keys     = "[key]"
	// Literals ends a path at each place where a struct's fields are set, and Here starts a path at such a place.
	// Together they keep the fields of one struct apart from those of another.
	Literals = "{}"
	Here     = "."
	deref    = "*"
)

// Origins is where a value may come from.
type Origins struct {
	// Values are constants, allocations, functions, and calls of what is not followed.
	Values []ssa.Value
	// Unset marks a field that may be left zero, and Unknown a value that may come from anywhere else.
	Unset, Unknown bool
}

// IsSet reports whether anything is ever stored in the value.
func (o Origins) IsSet() bool { return o.Unknown || len(o.Values) > 0 }

// Origins traces the part of a value at a path. A nil value is unknown.
func (p *Program) Origins(value ssa.Value, path ...string) Origins {
	t := tracer{Program: p, seen: map[visit]bool{}}
	t.trace(value, path, nil)
	return t.found
}

// Concrete is Origins, but stops at each value that is put in an interface, so that its type is known.
func (p *Program) Concrete(value ssa.Value, path ...string) Origins {
	t := tracer{Program: p, seen: map[visit]bool{}, concrete: true}
	t.trace(value, path, nil)
	return t.found
}

// Stored is Concrete for all that is ever stored in a field.
func (p *Program) Stored(field *types.Var) Origins {
	t := tracer{Program: p, seen: map[visit]bool{}, concrete: true}
	t.traceStores(field.Origin(), nil)
	return t.found
}

// Texts gives the strings that the part of a value at a path may be, if they are all constant.
func (p *Program) Texts(value ssa.Value, path ...string) ([]string, bool) {
	origins := p.Origins(value, path...)
	var texts []string
	if origins.Unset {
		texts = append(texts, "")
	}
	for _, origin := range origins.Values {
		text, isText := Text(origin)
		if !isText {
			return nil, false
		}
		texts = append(texts, text)
	}
	slices.Sort(texts)
	return slices.Compact(texts), !origins.Unknown && len(texts) > 0
}

// Text gives the value of a constant string.
func Text(value ssa.Value) (string, bool) {
	if fixed, isConstant := value.(*ssa.Const); isConstant && fixed.Value != nil && fixed.Value.Kind() == constant.String {
		return constant.StringVal(fixed.Value), true
	}
	return "", false
}

// The bounds of one trace. Beyond them a value is unknown.
const (
	mostSteps  = 12
	mostVisits = 20_000
)

// frame is a call that a trace has entered, so that it leaves by the same one.
type frame struct {
	site   ssa.CallInstruction
	callee *ssa.Function
	outer  *frame
}

type visit struct {
	value ssa.Value
	path  string
	site  ssa.CallInstruction
}

// tracer walks backwards from a value. It heeds no order of statements, and no condition.
type tracer struct {
	*Program
	concrete bool
	seen     map[visit]bool
	found    Origins
}

func (t *tracer) isNew(value ssa.Value, path []string, in *frame) bool {
	if value == nil || len(path) > mostSteps || len(t.seen) > mostVisits {
		t.found.Unknown = true
		return false
	}
	key := visit{value: value, path: strings.Join(path, " ")}
	if in != nil {
		key.site = in.site
	}
	isNew := !t.seen[key]
	t.seen[key] = true
	return isNew
}

// end stops at a value, which is an origin if the path has run out.
func (t *tracer) end(value ssa.Value, path []string) {
	if len(path) > 0 && path[0] != Literals {
		t.found.Unknown = true
	} else if !slices.Contains(t.found.Values, value) {
		t.found.Values = append(t.found.Values, value)
	}
}

func step(first string, rest []string) []string { return append([]string{first}, rest...) }

func (t *tracer) trace(value ssa.Value, path []string, in *frame) {
	if !t.isNew(value, path, in) {
		return
	}
	if len(path) > 0 && path[0] == Here {
		t.traceHere(value, path[1:])
		return
	}
	if t.concrete && len(path) == 0 && !types.IsInterface(value.Type()) {
		t.end(value, path)
		return
	}
	if same := unwrapped(value); same != nil {
		t.trace(same, path, in)
		return
	}
	switch value := value.(type) {
	case *ssa.Const:
		if value.Value != nil {
			t.end(value, path)
		} else if len(path) > 0 && path[0] != Elements && path[0] != Keys {
			t.found.Unset = true
		}
	case *ssa.Phi:
		for _, edge := range value.Edges {
			t.trace(edge, path, in)
		}
	case *ssa.Parameter:
		t.traceParameter(value, path, in)
	case *ssa.FreeVar:
		for _, closure := range t.closures[value.Parent()] {
			t.trace(closure.Bindings[slices.Index(value.Parent().FreeVars, value)], path, nil)
		}
	case *ssa.Call:
		t.traceResult(value, 0, path, in)
	case *ssa.Extract:
		t.traceExtract(value, path, in)
	default:
		t.traceMemory(value, path, in)
	}
}

// unwrapped gives the value that another is a conversion or a slice of, or nil.
func unwrapped(value ssa.Value) ssa.Value {
	switch value := value.(type) {
	case *ssa.MakeInterface:
		return value.X
	case *ssa.ChangeInterface:
		return value.X
	case *ssa.ChangeType:
		return value.X
	case *ssa.Convert:
		return value.X
	case *ssa.TypeAssert:
		return value.X
	case *ssa.Slice:
		if _, isText := value.Type().Underlying().(*types.Basic); !isText {
			return value.X
		}
	}
	return nil
}

func (t *tracer) traceExtract(extract *ssa.Extract, path []string, in *frame) {
	switch tuple := extract.Tuple.(type) {
	case *ssa.Call:
		t.traceResult(tuple, extract.Index, path, in)
	case *ssa.Next:
		part := Elements
		if extract.Index == 1 {
			part = Keys
		}
		t.trace(tuple.Iter.(*ssa.Range).X, step(part, path), in)
	case *ssa.TypeAssert:
		if extract.Index == 0 {
			t.trace(tuple.X, path, in)
		}
	case *ssa.Lookup:
		t.trace(tuple.X, step(Elements, path), in)
	default:
		t.found.Unknown = true
	}
}

func (t *tracer) traceParameter(parameter *ssa.Parameter, path []string, in *frame) {
	function := parameter.Parent()
	sites, outer := t.callers[function], (*frame)(nil)
	if in != nil && in.callee == function {
		sites, outer = []ssa.CallInstruction{in.site}, in.outer
	}
	t.found.Unknown = t.found.Unknown || len(sites) == 0
	for _, site := range sites {
		if given := passed(site); len(given) == len(function.Params) {
			t.trace(given[slices.Index(function.Params, parameter)], path, outer)
		}
	}
}

// passed gives a call's values in the order of its callee's parameters.
func passed(site ssa.CallInstruction) []ssa.Value {
	common := site.Common()
	if common.IsInvoke() {
		return append([]ssa.Value{common.Value}, common.Args...)
	}
	return common.Args
}

func (t *tracer) traceResult(site *ssa.Call, position int, path []string, in *frame) {
	if builtIn, isBuiltIn := site.Call.Value.(*ssa.Builtin); isBuiltIn && (builtIn.Name() == "append" || builtIn.Name() == "ssa:wrapnilchk") {
		t.trace(site.Call.Args[0], path, in)
		if builtIn.Name() == "append" {
			t.trace(site.Call.Args[1], path, in)
		}
		return
	}
	call, isNamed := CallOf(site)
	if isNamed && t.traceKnown(call, path, in) {
		return
	}
	if isNamed && !t.Follows(call.Object) || len(t.callees[site]) == 0 {
		t.end(site, path)
		return
	}
	for _, callee := range t.callees[site] {
		for _, block := range liveBlocks(callee) {
			if exit, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return); returns && !isFailure(exit, position) {
				t.trace(exit.Results[position], path, &frame{site, callee, in})
			}
		}
	}
}

// isFailure reports whether a result is only the filler in `return "", err`.
func isFailure(exit *ssa.Return, position int) bool {
	last := exit.Results[len(exit.Results)-1]
	_, isFiller := exit.Results[position].(*ssa.Const)
	_, isNil := last.(*ssa.Const)
	text, _ := Text(exit.Results[position])
	return isFiller && text == "" && !isNil && types.Identical(last.Type(), types.Universe.Lookup("error").Type())
}

// traceKnown passes through the library functions that only move a value.
func (t *tracer) traceKnown(call Call, path []string, in *frame) bool {
	name, from := call.Name(), call.Receiver
	switch {
	case from != nil && (name == "DeepCopy" || name == "DeepCopyObject"):
	case call.Package() == "strings" && name == "TrimSpace":
		from = call.Arg(0)
	case call.Package() == "k8s.io/utils/ptr" && name == "To" && len(path) > 0:
		from, path = call.Arg(0), withoutDeref(path)
	case call.Package() != Schema || from == nil || len(path) != 1 || path[0] == Literals:
		return false
	case name == "With"+path[0]:
		from, path = call.Arg(0), nil
	}
	t.trace(from, path, in)
	return true
}

func withoutDeref(path []string) []string {
	if len(path) > 0 && path[0] == deref {
		return path[1:]
	}
	return path
}

func isLoad(operation *ssa.UnOp) bool { return operation.Op == token.MUL }
