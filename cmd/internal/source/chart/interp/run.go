package interp

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/template/parse"
)

// Render executes the files of one release in turn. They share their data, and may change it.
type Render struct {
	Set *Set
	// Top is the data of the top chart's templates. Keys are paths into it.
	Top map[string]any
	// Lookup answers the function of that name.
	Lookup func(Lookup) map[string]any
	// Absent names the subcharts whose default values are missing. Below them, a field of nil is nil.
	Absent []string
	// Helm4 allows its functions in the text given to tpl.
	Helm4 bool
	// TraceLines fills Result.Lines.
	TraceLines bool

	spent budget
}

// Result is what one file wrote, and how it came to.
type Result struct {
	Text string
	// Lines holds the origin of each line of Text.
	Lines []Position
	// Headers are where the file's own text opens an object's metadata.
	Headers []Header
	Trace   *Trace
}

// Execute runs a file on data, which lies at key in Top. The result has a trace even after an error.
func (render *Render) Execute(ctx context.Context, file *File, data any, key *Key) (result Result, err error) {
	r := &run{Render: render, ctx: ctx, file: file.name, tracer: newTracer(render.Top)}
	result.Trace = r.trace
	defer func() {
		if stopped := recover(); stopped != nil {
			err = r.errorOf(stopped)
		}
	}()
	out := &output{isFile: true}
	r.out = out
	r.enter(r.find(file.name), r.adopt(value{v: data, key: key}))
	r.trace.changesData = r.mutated && !r.trace.matches(render.Top)
	result.Text, result.Lines, result.Headers = out.text.String(), out.origins, out.headers
	return result, nil
}

// noValue is what text/template prints for nil, and helm then removes.
const noValue = "<no value>"

// run is the state of one file's execution. It stops by panicking, as the functions that it calls do.
type run struct {
	*Render
	tracer
	ctx  context.Context
	file string

	body *body
	// siteBody and site are the innermost action that lies in a file.
	siteBody *body
	site     parse.Node
	out      *output
	// variables[scope:] are visible.
	variables []variable
	scope     int
	arguments []value
	// snippets are the enclosing tpl texts, whose defines hide the set's.
	snippets     []*File
	depth, loops int
	// printed is the last value written.
	printed value
	draws   map[string]uint64
}

type variable struct {
	name  string
	value value
}

// flow says how a list of nodes ended.
type flow int

const (
	proceed flow = iota
	breakLoop
	continueLoop
)

func (r *run) stop(kind ErrorKind, format string, args ...any) {
	panic(&Error{Kind: kind, Message: fmt.Sprintf(format, args...), Key: r.lastRead})
}

func (r *run) errorOf(stopped any) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	failure, ok := stopped.(*Error)
	if !ok {
		failure = &Error{Message: fmt.Sprint(stopped), Key: r.lastRead}
	}
	if r.site != nil {
		failure.Position = r.siteBody.position(r.site)
	}
	return failure
}

func (r *run) at(node parse.Node) {
	if r.body.file != "" {
		r.siteBody, r.site = r.body, node
	}
}

func (r *run) find(name string) *body {
	for _, snippet := range slices.Backward(r.snippets) {
		if found := snippet.bodies[name]; found != nil {
			return found
		}
	}
	found := r.Set.bodies[name]
	if found == nil {
		r.stop(Undefined, "no template %q is defined", name)
	}
	return found
}

// capture runs a body into an output of its own.
func (r *run) capture(called *body, dot value) *output {
	outer, inner := r.out, &output{}
	r.out = inner
	r.enter(called, dot)
	r.out = outer
	return inner
}

func (r *run) enter(called *body, dot value) {
	caller, scope, siteBody, site := r.body, r.scope, r.siteBody, r.site
	r.body, r.scope = called, len(r.variables)
	r.variables = append(r.variables, variable{"$", dot})
	r.list(called.root, dot)
	r.variables = r.variables[:r.scope]
	r.body, r.scope, r.siteBody, r.site = caller, scope, siteBody, site
}

func (r *run) list(list *parse.ListNode, dot value) flow {
	if list == nil {
		return proceed
	}
	if r.depth++; r.depth > maxDepth {
		r.stop(Broken, "templates nest or recurse more than %d deep", maxDepth)
	}
	ended := proceed
	for _, node := range list.Nodes {
		if ended = r.node(node, dot); ended != proceed {
			break
		}
	}
	r.depth--
	return ended
}

func (r *run) node(node parse.Node, dot value) flow {
	r.work(1)
	r.at(node)
	switch node := node.(type) {
	case *parse.TextNode:
		r.writeText(node)
	case *parse.ActionNode:
		if result := r.pipeline(node.Pipe, dot); len(node.Pipe.Decl) == 0 {
			r.writeValue(node, result)
		}
	case *parse.IfNode:
		return r.conditional(&node.BranchNode, dot)
	case *parse.WithNode:
		return r.conditional(&node.BranchNode, dot)
	case *parse.RangeNode:
		return r.loop(&node.BranchNode, dot)
	case *parse.TemplateNode:
		r.enter(r.find(node.Name), r.pipeline(node.Pipe, dot))
	case *parse.BreakNode:
		return breakLoop
	case *parse.ContinueNode:
		return continueLoop
	}
	return proceed
}

func (r *run) conditional(node *parse.BranchNode, dot value) flow {
	mark := len(r.variables)
	condition := r.pipeline(node.Pipe, dot)
	arm, holds := node.ElseList, r.test(condition)
	if holds {
		arm = node.List
		if node.NodeType == parse.NodeWith {
			dot = condition
		}
	}
	r.take(arm)
	ended := r.list(arm, dot)
	r.variables = r.variables[:mark]
	return ended
}

func (r *run) loop(node *parse.BranchNode, dot value) flow {
	defer func(mark int) { r.variables = r.variables[:mark] }(len(r.variables))
	over := r.pipeline(node.Pipe, dot)
	r.note(over.key, Ranged)
	r.readWhole(over.v)
	mark, empty := len(r.variables), true
	r.loops++
	r.each(over, func(index, element value) bool {
		r.work(1)
		empty = false
		r.take(node.List)
		r.bind(node.Pipe.Decl, index, element)
		ended := r.list(node.List, element)
		r.variables = r.variables[:mark]
		return ended != breakLoop
	})
	r.loops--
	if !empty {
		return proceed
	}
	r.take(node.ElseList)
	if ended := r.list(node.ElseList, dot); ended == continueLoop {
		return ended
	}
	return proceed
}

func (r *run) bind(declared []*parse.VariableNode, index, element value) {
	switch len(declared) {
	case 1:
		*r.variable(declared[0].Ident[0]) = element
	case 2:
		*r.variable(declared[0].Ident[0]) = index
		*r.variable(declared[1].Ident[0]) = element
	}
}

// each visits the elements of a list, the entries of a mapping in order, or the numbers below an integer.
func (r *run) each(over value, visit func(index, element value) bool) {
	if table, ok := asTable(over.v); ok {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			if !visit(value{v: name}, r.entry(over, table, name)) {
				return
			}
		}
		return
	}
	switch items := reflect.Indirect(reflect.ValueOf(over.v)); {
	case !items.IsValid():
	case items.Kind() == reflect.Slice, items.Kind() == reflect.Array:
		key := r.keyOfList(over).Child(Element)
		for i := range items.Len() {
			if !visit(value{v: i}, r.adopt(valueOf(items.Index(i), key))) {
				return
			}
		}
	case items.Kind() == reflect.Map:
		names := items.MapKeys()
		slices.SortFunc(names, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, name := range names {
			if !visit(valueOf(name, nil), valueOf(items.MapIndex(name), nil)) {
				return
			}
		}
	case items.CanInt():
		for number := range items.Seq() {
			if !visit(value{}, valueOf(number, nil)) {
				return
			}
		}
	default:
		r.stop(Broken, "range cannot iterate over a %s", items.Type())
	}
}

func (r *run) variable(name string) *value {
	for i := len(r.variables) - 1; i >= r.scope; i-- {
		if r.variables[i].name == name {
			return &r.variables[i].value
		}
	}
	r.stop(Broken, "undefined variable %s", name)
	return nil
}
