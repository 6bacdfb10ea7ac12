package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// references lists the blocks that a piece of syntax names, such as var.a or data.aws_region.b.
// A reference to one output of a module is module.NAME.OUTPUT.
func references(syntax hclsyntax.Node) []string {
	var ids []string
	_ = hclsyntax.VisitAll(syntax, func(node hclsyntax.Node) hcl.Diagnostics {
		reference, ok := node.(*hclsyntax.ScopeTraversalExpr)
		if !ok {
			return nil
		}
		names := []string{reference.Traversal.RootName()}
		for _, step := range reference.Traversal[1:] {
			if attribute, ok := step.(hcl.TraverseAttr); ok {
				names = append(names, attribute.Name)
			}
		}
		length := 2
		if names[0] == "data" || names[0] == "module" {
			length = 3
		}
		ids = append(ids, strings.Join(names[:min(length, len(names))], "."))
		return nil
	})
	return ids
}

// walk follows references as Terraform's graph does, through locals, variables and outputs.
type walk struct {
	seen      map[string]bool
	resources []string
}

// prerequisites lists the resource blocks that Terraform finishes before it starts on this one.
func (m *instance) prerequisites(declared *block) []string {
	visit := walk{seen: map[string]bool{m.prefix + declared.id(): true}, resources: []string{}}
	visit.inputs(m, declared)
	slices.Sort(visit.resources)
	return visit.resources
}

func (w *walk) block(m *instance, declared *block) {
	address := m.prefix + declared.id()
	if w.seen[address] {
		return
	}
	w.seen[address] = true
	if declared.isResource() {
		w.resources = append(w.resources, address)
	}
	w.inputs(m, declared)
}

func (w *walk) inputs(m *instance, declared *block) {
	w.follow(m, declared.body)
	if declared.kind == "var" && m.call != nil {
		w.argument(m.call, declared.name)
	}
	for call := m.call; call != nil; call = call.owner.call {
		for _, name := range []string{"depends_on", "count", "for_each"} {
			w.argument(call, name)
		}
	}
}

func (w *walk) argument(call *replica, name string) {
	if written, ok := call.block.body.Attributes[name]; ok {
		w.follow(call.owner, written.Expr)
	}
}

func (w *walk) follow(m *instance, syntax hclsyntax.Node) {
	for _, id := range references(syntax) {
		if rest, isCall := strings.CutPrefix(id, "module."); isCall {
			name, output, _ := strings.Cut(rest, ".")
			w.call(m, m.blocks["module."+name], output)
		} else if declared, ok := m.blocks[id]; ok {
			w.block(m, declared)
		}
	}
}

// call visits one output of a module, or with "" all of the module.
func (w *walk) call(m *instance, declared *block, output string) {
	if declared == nil {
		return
	}
	for _, each := range m.replicasOf(declared) {
		if each.child == nil {
			w.block(m, declared)
			continue
		}
		for _, name := range each.child.names {
			switch inner := each.child.blocks[name]; {
			case output != "" && name != "output."+output:
			case inner.kind == "module":
				w.call(each.child, inner, "")
			default:
				w.block(each.child, inner)
			}
		}
	}
}
