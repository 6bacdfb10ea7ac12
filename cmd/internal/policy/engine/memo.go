package engine

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
)

const (
	// keptResults is how many results are kept for one call, and keptCalls how many calls of one function.
	keptResults = 4
	keptCalls   = 4096
	// A larger input is no render of a search, and remembering it would only cost memory.
	mostRememberedObjects = 2000
)

// memo carries the results of a compiled policy's rules and functions from one evaluation to the next.
// A search evaluates hundreds of inputs that differ in a few objects, so most calls have been made before.
// Each result is kept with the results that it was computed from, and is used again while those are the same.
type memo struct {
	// definitions holds the complete rules and functions, by the hash of their path.
	definitions map[int][]*definition
}

// definition is a complete rule or a function.
type definition struct {
	path ast.Ref
	// volatile is set if it reads more than its arguments and other definitions, so that it must always run.
	volatile bool

	mutex sync.Mutex
	calls map[int][]*call
}

// call is a function with its arguments, or a complete rule.
type call struct {
	path      ast.Ref
	arguments []*ast.Term
	volatile  bool
	// results are the latest first.
	results atomic.Pointer[[]result]
}

// result is a value, nil for undefined, and what it was computed from.
type result struct {
	value *ast.Term
	from  []outcome
	// reusable is false where from does not tell all that the value depends on.
	reusable bool
}

// outcome is the value that a call gave.
type outcome struct {
	call  *call
	value *ast.Term
}

// newMemo returns nil for a policy that replaces data or functions by "with", which a memo cannot follow.
func newMemo(compiler *ast.Compiler) *memo {
	m, followable := &memo{definitions: map[int][]*definition{}}, true
	for _, module := range compiler.Modules {
		ast.WalkWiths(module, func(with *ast.With) bool {
			target, isRef := with.Target.Value.(ast.Ref)
			followable = followable && isRef && target.HasPrefix(ast.InputRootRef)
			return false
		})
		for _, rule := range module.Rules {
			if rule.Head.RuleKind() == ast.SingleValue && rule.Ref().IsGround() || len(rule.Head.Args) > 0 {
				defined := m.define(rule.Ref())
				defined.volatile = defined.volatile || isVolatile(rule, compiler)
			}
		}
	}
	if !followable {
		return nil
	}
	return m
}

func (m *memo) emptyCopy() *memo {
	empty := &memo{definitions: make(map[int][]*definition, len(m.definitions))}
	for hash, definitions := range m.definitions {
		for _, defined := range definitions {
			empty.definitions[hash] = append(empty.definitions[hash], &definition{path: defined.path, volatile: defined.volatile})
		}
	}
	return empty
}

func (m *memo) define(path ast.Ref) *definition {
	defined := m.definitionOf(path)
	if defined == nil {
		defined = &definition{path: path}
		m.definitions[path.Hash()] = append(m.definitions[path.Hash()], defined)
	}
	return defined
}

func (m *memo) definitionOf(path ast.Ref) *definition {
	for _, defined := range m.definitions[path.Hash()] {
		if defined.path.Equal(path) {
			return defined
		}
	}
	return nil
}

// isVolatile reports whether a rule reads the input, or holds a comprehension that OPA caches out of our sight.
func isVolatile(rule *ast.Rule, compiler *ast.Compiler) (volatile bool) {
	var visitor *ast.GenericVisitor
	visitor = ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case *ast.Expr:
			// Under "with input as", an expression sees nothing of the real input but what it is given.
			if len(node.With) == 1 && node.With[0].Target.Value.Compare(ast.InputRootRef) == 0 {
				visitor.Walk(node.With[0].Value)
				return true
			}
		case *ast.Term:
			volatile = volatile || compiler.ComprehensionIndex(node) != nil
		case ast.Var:
			volatile = volatile || node.Equal(ast.InputRootDocument.Value)
		}
		return volatile
	})
	visitor.Walk(rule)
	return volatile
}

// callOf returns the call that one of OPA's cache keys stands for, or nil for any other key.
func (m *memo) callOf(key ast.Ref) *call {
	path, arguments := key, []*ast.Term(nil)
	if function, isCall := key[0].Value.(ast.Ref); isCall {
		path, arguments = function, key[1:]
	}
	defined := m.definitionOf(path)
	if defined == nil {
		return nil
	}
	hash := 0
	for _, argument := range arguments {
		if _, isRef := argument.Value.(ast.Ref); isRef {
			return nil
		}
		hash = 31*hash + argument.Hash()
	}
	return defined.callWith(arguments, hash)
}

func (d *definition) callWith(arguments []*ast.Term, hash int) *call {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, known := range d.calls[hash] {
		if slices.EqualFunc(known.arguments, arguments, (*ast.Term).Equal) {
			return known
		}
	}
	if d.calls == nil || len(d.calls) >= keptCalls {
		d.calls = map[int][]*call{}
	}
	made := &call{path: d.path, arguments: slices.Clone(arguments), volatile: d.volatile}
	d.calls[hash] = append(d.calls[hash], made)
	return made
}

const resultName ast.Var = "result"

// query binds the call's value to resultName.
func (c *call) query() ast.Body {
	path, result := ast.NewTerm(c.path), ast.NewTerm(resultName)
	if len(c.arguments) == 0 {
		return ast.NewBody(ast.Equality.Expr(path, result))
	}
	return ast.NewBody(ast.NewExpr(slices.Concat([]*ast.Term{path}, c.arguments, []*ast.Term{result})))
}

func (c *call) earlier() []result {
	if results := c.results.Load(); results != nil {
		return *results
	}
	return nil
}

// keep stores a result. It returns the term of an earlier equal value if there is one, so that
// outcomes can be compared by their address.
func (c *call) keep(fresh result) *ast.Term {
	earlier := c.earlier()
	for _, old := range earlier {
		if old.value != nil && fresh.value != nil && old.value.Hash() == fresh.value.Hash() && old.value.Equal(fresh.value) {
			fresh.value = old.value
			if !fresh.reusable {
				return fresh.value
			}
			break
		}
	}
	// The first result stays: it is that of the user's values, which most renders are nearest to.
	kept := append([]result{fresh}, earlier...)
	if len(kept) > keptResults {
		kept = slices.Delete(kept, keptResults-1, keptResults)
	}
	c.results.Store(&kept)
	return fresh.value
}
