package program

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Call is a call of a function or method by its name.
type Call struct {
	// Object is the function, or the variable that holds it, as ctrl.NewManager does.
	Object    types.Object
	Signature *types.Signature
	// Receiver is nil for a function.
	Receiver ssa.Value
	// Args is empty for a method that is only taken as a value.
	Args []ssa.Value
}

// CallOf gives the call that an instruction or value is, if it names what it calls.
func CallOf(node any) (Call, bool) {
	switch node := node.(type) {
	case *ssa.MakeClosure:
		function := node.Fn.(*ssa.Function)
		// The Error of an error belongs to no package.
		if strings.HasSuffix(function.Name(), "$bound") && function.Object().Pkg() != nil {
			return Call{Object: function.Object(), Signature: function.Signature, Receiver: node.Bindings[0]}, true
		}
	case ssa.CallInstruction:
		call := callOf(node.Common())
		return call, call.Object != nil && call.Object.Pkg() != nil
	}
	return Call{}, false
}

func callOf(common *ssa.CallCommon) Call {
	call := Call{Signature: common.Signature(), Args: common.Args}
	if common.IsInvoke() {
		call.Object, call.Receiver = common.Method, common.Value
		return call
	}
	switch callee := common.Value.(type) {
	case *ssa.Function:
		if call.Object = callee.Object(); callee.Signature.Recv() != nil {
			call.Receiver, call.Args = common.Args[0], common.Args[1:]
		}
	case *ssa.UnOp:
		if variable, isGlobal := callee.X.(*ssa.Global); isGlobal && callee.Op == token.MUL {
			call.Object = variable.Object()
		}
	}
	return call
}

// Name is the name of what is called.
func (c Call) Name() string { return c.Object.Name() }

// Package is the import path of what is called.
func (c Call) Package() string { return c.Object.Pkg().Path() }

// Owner is the name of the type that declares a method, or "".
func (c Call) Owner() string {
	if method, isFunction := c.Object.(*types.Func); isFunction && method.Signature().Recv() != nil {
		if owner := Named(method.Signature().Recv().Type()); owner != nil {
			return owner.Name()
		}
	}
	return ""
}

// Arg gives the argument at a position, or nil.
func (c Call) Arg(position int) ssa.Value {
	if position < 0 || position >= len(c.Args) {
		return nil
	}
	return c.Args[position]
}

// Parameter gives the position of the first parameter with one of some names, or -1.
func (c Call) Parameter(names ...string) int {
	for i := range c.Signature.Params().Len() {
		if slices.Contains(names, c.Signature.Params().At(i).Name()) {
			return i
		}
	}
	return -1
}

// ArgFor gives the argument of the first parameter with one of some names, or nil.
func (c Call) ArgFor(names ...string) ssa.Value { return c.Arg(c.Parameter(names...)) }

// Named gives the declaration of a type or of what it points to, or nil. Of several results it takes the first.
func Named(of types.Type) *types.TypeName {
	switch of := types.Unalias(of).(type) {
	case *types.Named:
		return of.Obj()
	case *types.Pointer:
		return Named(of.Elem())
	case *types.Tuple:
		if of.Len() > 0 {
			return Named(of.At(0).Type())
		}
	}
	return nil
}

// Follows reports whether the code that declares an object is followed.
func (p *Program) Follows(object types.Object) bool { return p.byTypes[object.Pkg()].isFollowed() }
