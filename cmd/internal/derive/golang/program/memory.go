package program

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// traceMemory traces what is read from variables, fields and collections.
func (t *tracer) traceMemory(value ssa.Value, path []string, in *frame) {
	switch value := value.(type) {
	case *ssa.UnOp:
		if isLoad(value) {
			t.trace(value.X, step(deref, path), in)
			return
		}
	case *ssa.Field:
		t.traceField(value.X, value.Field, path, in)
		return
	case *ssa.Index:
		t.trace(value.X, step(Elements, path), in)
		return
	case *ssa.Lookup:
		t.trace(value.X, step(Elements, path), in)
		return
	}
	if len(path) == 0 {
		t.end(value, path)
		return
	}
	switch path = withoutDeref(path); value := value.(type) {
	case *ssa.FieldAddr:
		t.traceField(value.X, value.Field, path, in)
	case *ssa.IndexAddr:
		t.trace(value.X, step(Elements, path), in)
	case *ssa.Global:
		t.traceGlobal(value, path)
	case *ssa.Alloc:
		t.found.Unset = !t.traceWrites(value, path, in) && !slices.Contains(path, Elements) || t.found.Unset
	case *ssa.MakeMap, *ssa.MakeSlice:
		// An empty collection is filled through some other name.
		t.found.Unknown = !t.traceWrites(value, path, in) || t.found.Unknown
	default:
		t.found.Unknown = true
	}
}

// traceHere reads a field of one of the Literals.
func (t *tracer) traceHere(holder ssa.Value, path []string) {
	switch holder.(type) {
	case *ssa.Call, *ssa.Global:
		t.trace(holder, path, nil)
	default:
		t.found.Unset = !t.traceWrites(holder, path, nil) || t.found.Unset
	}
}

// traceField takes a field of followed code to hold all that is ever stored in it, whichever the struct.
// The structs of libraries serve too many ends for that.
func (t *tracer) traceField(holder ssa.Value, position int, path []string, in *frame) {
	field := fieldOf(holder, position)
	switch {
	case field == nil:
		t.found.Unknown = true
	case t.Follows(field):
		// A tag means that a decoder writes it too.
		t.found.Unknown = t.found.Unknown || structOf(holder.Type()).Tag(position) != ""
		t.traceStores(field, path)
	default:
		t.trace(holder, step(field.Name(), path), in)
	}
}

func (t *tracer) traceStores(field *types.Var, path []string) {
	written := false
	for _, address := range t.fieldUses[field] {
		written = t.traceWrites(address, path, nil) || written
	}
	t.found.Unknown = t.found.Unknown || !written
}

func (t *tracer) traceGlobal(variable *ssa.Global, path []string) {
	pkg := t.byTypes[variable.Pkg.Pkg]
	if pkg.isFollowed() {
		t.found.Unknown = !t.traceWrites(variable, path, nil) || t.found.Unknown
	} else if text, known := t.initialText(pkg, variable.Name(), path); known {
		t.end(ssa.NewConst(constant.MakeString(text), types.Typ[types.String]), nil)
	} else {
		t.end(variable, path)
	}
}

// traceWrites traces all that is written at a path below an address, and reports whether anything is.
func (t *tracer) traceWrites(address ssa.Value, path []string, in *frame) (written bool) {
	var uses []ssa.Instruction
	if variable, isGlobal := address.(*ssa.Global); isGlobal {
		uses = t.globalUses[variable]
	} else if referrers := address.Referrers(); referrers != nil {
		uses = *referrers
	}
	for _, use := range uses {
		written = t.traceWrite(use, address, path, in) || written
	}
	return written
}

func (t *tracer) traceWrite(use ssa.Instruction, address ssa.Value, path []string, in *frame) bool {
	switch use := use.(type) {
	case *ssa.Store:
		if use.Addr == address {
			t.trace(use.Val, path, in)
			return true
		}
	case *ssa.MakeClosure:
		return t.traceWritesVia(use.Fn.(*ssa.Function).FreeVars[slices.Index(use.Bindings, address)], path)
	case ssa.CallInstruction:
		if len(path) > 0 {
			return t.traceWritesBy(use, address, path)
		}
	case *ssa.UnOp, *ssa.DebugRef:
		return false
	}
	if len(path) == 0 {
		// The address gets out, as it does to flag.StringVar.
		t.found.Unknown = true
		return true
	}
	return t.tracePart(use, address, path, in)
}

func (t *tracer) tracePart(use ssa.Instruction, address ssa.Value, path []string, in *frame) bool {
	switch use := use.(type) {
	case *ssa.FieldAddr:
		if path[0] == Literals && isStoredTo(use) {
			t.end(address, path)
			return true
		}
		field := fieldOf(use.X, use.Field)
		return field != nil && field.Name() == path[0] && t.traceWrites(use, path[1:], in)
	case *ssa.IndexAddr:
		return path[0] == Elements && t.traceWrites(use, path[1:], in)
	case *ssa.Slice:
		return t.traceWrites(use, path, in)
	case *ssa.MapUpdate:
		if part := map[string]ssa.Value{Elements: use.Value, Keys: use.Key}[path[0]]; part != nil && use.Map == address {
			t.trace(part, path[1:], in)
			return true
		}
	}
	return false
}

func isStoredTo(address *ssa.FieldAddr) bool {
	return slices.ContainsFunc(*address.Referrers(), func(use ssa.Instruction) bool {
		_, isRead := use.(*ssa.UnOp)
		return !isRead
	})
}

// traceWritesBy follows an address into the functions that it is passed to.
func (t *tracer) traceWritesBy(site ssa.CallInstruction, address ssa.Value, path []string) (written bool) {
	given := passed(site)
	for _, callee := range t.callees[site] {
		if position := slices.Index(given, address); position >= 0 && len(callee.Params) == len(given) {
			written = t.traceWritesVia(callee.Params[position], path) || written
		}
	}
	return written
}

// traceWritesVia is traceWrites for another function's name for an address, which may lead in a circle.
func (t *tracer) traceWritesVia(alias ssa.Value, path []string) bool {
	return t.isNew(alias, step("=", path), nil) && t.traceWrites(alias, path, nil)
}

// initialText reads from its declaration a field of a variable that is not followed, such as a SchemeGroupVersion.
func (p *Program) initialText(pkg *Package, variable string, path []string) (string, bool) {
	if len(path) != 1 {
		return "", false
	}
	for spec := range Declarations[*ast.ValueSpec](pkg) {
		if len(spec.Names) == 1 && len(spec.Values) == 1 && spec.Names[0].Name == variable {
			return p.FieldText(pkg, spec.Values[0], path[0])
		}
	}
	return "", false
}
