package config

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/source/terraform/partial"
)

// instance is a module with the arguments of one call. It evaluates each block when first asked,
// so that no dependency graph is needed.
type instance struct {
	*loader
	*module
	// call is the module block's instance; nil for the root.
	call *replica
	// prefix starts each address, such as `module.eks["a"].`; key is "eks", as "terraform init" writes it.
	prefix, key string
	certain     bool

	values   map[*block]cty.Value
	replicas map[*block][]*replica
}

func newInstance(shared *loader, parsed *module) *instance {
	return &instance{
		loader: shared, module: parsed, certain: true,
		values: map[*block]cty.Value{}, replicas: map[*block][]*replica{},
	}
}

func (m *instance) scope() partial.Scope { return m.Scope(m.resolve) }

func (m *instance) resolve(root string) (cty.Value, error) {
	switch root {
	case "path":
		relative, _ := within(realPath(m.files.root), realPath(m.folder))
		return cty.ObjectVal(map[string]cty.Value{
			"module": cty.StringVal(filepath.ToSlash(relative)), "root": cty.StringVal("."), "cwd": m.Unknown(),
		}), nil
	case "data":
		return m.Object(func(kind string) (cty.Value, error) { return m.namespace("data." + kind), nil }), nil
	default:
		return m.namespace(root), nil
	}
}

// namespace is the object that holds the blocks of one kind, such as "var".
func (m *instance) namespace(kind string) cty.Value {
	return m.Object(func(name string) (cty.Value, error) {
		declared, ok := m.blocks[kind+"."+name]
		if !ok {
			return m.Unknown(), nil
		}
		return m.value(declared), nil
	})
}

func (m *instance) value(declared *block) cty.Value {
	if known, ok := m.values[declared]; ok {
		return known
	}
	m.values[declared] = m.Unknown() // what a reference in a cycle sees
	var value cty.Value
	switch declared.kind {
	case "var":
		value = m.variable(declared)
	case "local", "output":
		value = m.Unknown()
		if attribute, ok := declared.body.Attributes["value"]; ok {
			value = m.scope().Value(attribute.Expr)
		}
	default:
		value = m.expand(declared)
	}
	// A sensitive value stops here, so that nothing derived from it can reach a report.
	if declared.isSensitive() && !partial.IsUnknown(value) {
		value = m.Unknown()
	}
	m.values[declared] = value
	return value
}

func (m *instance) replicasOf(declared *block) []*replica {
	m.value(declared)
	return m.replicas[declared]
}

// collect adds what the module declares, and what the modules that it calls do, to the result.
func (m *instance) collect() {
	for _, name := range m.names {
		declared := m.blocks[name]
		switch {
		case m.Exhausted():
			return
		case declared.kind == "var":
			m.noteEmptyDefault(declared)
		case declared.kind == "module":
			for _, call := range m.replicasOf(declared) {
				call.collectModule()
			}
		case declared.isResource():
			for _, each := range m.replicasOf(declared) {
				m.result.Resources = append(m.result.Resources, each.resource())
			}
		}
	}
}

func (r *replica) collectModule() {
	if r.child != nil {
		r.child.collect()
		return
	}
	result := &r.owner.result
	result.Missing = append(result.Missing, MissingModule{Address: r.address, Source: r.block.source(), Inputs: r.body.plain()})
}

// called returns the module that a module block names, or nil after noting why it cannot be had.
func (m *instance) called(call *block) *module {
	folder := m.files.installed(strings.TrimPrefix(m.key+"."+call.name, "."))
	if isLocalSource(call.source()) {
		folder = filepath.Join(m.folder, call.source())
	}
	if folder == "" {
		// The source stays out of the message: a URL may hold a token.
		m.leaveOut(release.Unread{File: call.place.Filename, Expected: true, Cause: fmt.Sprintf(
			`%s (line %d) is not a local module; it is read once "terraform init" has installed it`, call.id(), call.place.Start.Line)})
		return nil
	}
	parsed, err := m.files.module(folder)
	if err == nil && m.isWithin(parsed) {
		err = fmt.Errorf("%s calls itself", folder)
	}
	if err != nil {
		m.leaveOut(release.Unread{File: call.place.Filename, Cause: fmt.Sprintf("%s (line %d): %v", call.id(), call.place.Start.Line, err)})
		return nil
	}
	return parsed
}

func (m *instance) isWithin(parsed *module) bool {
	return m.module == parsed || m.call != nil && m.call.owner.isWithin(parsed)
}
