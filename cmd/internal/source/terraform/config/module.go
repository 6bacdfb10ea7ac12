package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// module is the parsed content of one folder.
type module struct {
	folder string
	// blocks holds what can be referred to, by its name in the module: var.a, local.b, output.c,
	// module.d, aws_iam_role.e or data.aws_region.f. A local is a block with the one argument "value".
	blocks map[string]*block
	// names are the keys of blocks, in the order of the files.
	names []string
}

type block struct {
	// kind is var, local, output, module, or the type of a resource or a data source.
	kind  string
	name  string
	body  *hclsyntax.Body
	place hcl.Range
	lines []string
}

func (b *block) id() string { return b.kind + "." + b.name }

func (b *block) isResource() bool {
	return !slices.Contains([]string{"var", "local", "output", "module"}, b.kind)
}

func (b *block) isSensitive() bool {
	marked := b.constant("sensitive").RawEquals(cty.True) || b.constant("ephemeral").RawEquals(cty.True)
	return marked && (b.kind == "var" || b.kind == "output")
}

// constant returns an argument that must be written as a literal, or null.
func (b *block) constant(name string) cty.Value {
	if attribute, ok := b.body.Attributes[name]; ok {
		if value, problems := attribute.Expr.Value(nil); !problems.HasErrors() {
			return value
		}
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

func (b *block) source() string {
	if source := b.constant("source"); source.Type() == cty.String && !source.IsNull() {
		return source.AsString()
	}
	return ""
}

func isLocalSource(source string) bool {
	return strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

func (f *files) module(folder string) (*module, error) {
	key := realPath(folder)
	if parsed, ok := f.modules[key]; ok {
		return parsed, nil
	}
	names, err := sourceNames(folder)
	if err != nil {
		return nil, err
	}
	parsed := &module{folder: folder, blocks: map[string]*block{}}
	for _, name := range names {
		path := filepath.Join(folder, name)
		text, err := f.source(path)
		if err != nil {
			return nil, err
		}
		if err := parsed.addFile(text, path); err != nil {
			return nil, err
		}
	}
	f.modules[key] = parsed
	return parsed, nil
}

// sourceNames lists a module's files, with the override files last. A .tofu file hides its .tf twin.
func sourceNames(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var plain, overrides []string
	for _, entry := range entries {
		name := entry.Name()
		twin := strings.Replace(name, ".tf", ".tofu", 1)
		hidden := twin != name && slices.ContainsFunc(entries, func(other os.DirEntry) bool { return other.Name() == twin })
		switch {
		case entry.IsDir() || !IsSource(name) || hidden:
		case isOverride(name):
			overrides = append(overrides, name)
		default:
			plain = append(plain, name)
		}
	}
	return append(plain, overrides...), nil
}

func isOverride(path string) bool {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return name == "override" || strings.HasSuffix(name, "_override")
}

func (m *module) addFile(text []byte, path string) error {
	body, err := parse(text, path)
	if err != nil {
		return err
	}
	lines := strings.Split(string(text), "\n")
	for _, written := range body.Blocks {
		declared, err := declarations(written)
		if err != nil {
			return err
		}
		for _, each := range declared {
			each.lines = lines[each.place.Start.Line-1 : min(each.place.End.Line, len(lines))]
			if err := m.add(each); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *module) add(added *block) error {
	first, exists := m.blocks[added.id()]
	switch {
	case !exists:
		m.blocks[added.id()] = added
		m.names = append(m.names, added.id())
	case isOverride(added.place.Filename):
		maps.Copy(first.body.Attributes, added.body.Attributes)
		first.body.Blocks = slices.DeleteFunc(first.body.Blocks, func(old *hclsyntax.Block) bool {
			return slices.ContainsFunc(added.body.Blocks, func(b *hclsyntax.Block) bool { return blockType(b) == blockType(old) })
		})
		first.body.Blocks = append(first.body.Blocks, added.body.Blocks...)
	default:
		return fmt.Errorf("%s: %s is already declared at %s", position(added.place), added.id(), position(first.place))
	}
	return nil
}

// labelCount says how many labels each kind of top-level block takes. Other kinds declare nothing that we read.
var labelCount = map[string]int{"locals": 0, "variable": 1, "output": 1, "module": 1, "resource": 2, "data": 2}

func declarations(written *hclsyntax.Block) ([]*block, error) {
	wanted, matters := labelCount[written.Type]
	if !matters {
		return nil, nil
	}
	if len(written.Labels) != wanted {
		return nil, fmt.Errorf("%s: a %s block takes %d labels, not %d", position(written.Range()), written.Type, wanted, len(written.Labels))
	}
	kind := written.Type
	switch kind {
	case "locals":
		return locals(written.Body), nil
	case "variable":
		kind = "var"
	case "resource":
		kind = written.Labels[0]
	case "data":
		kind = "data." + written.Labels[0]
	}
	return []*block{{kind: kind, name: written.Labels[wanted-1], body: written.Body, place: written.Range()}}, nil
}

func locals(body *hclsyntax.Body) []*block {
	var declared []*block
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		value := body.Attributes[name]
		declared = append(declared, &block{
			kind: "local", name: name, place: value.SrcRange,
			body: &hclsyntax.Body{Attributes: hclsyntax.Attributes{"value": value}},
		})
	}
	return declared
}

// blockType is the kind of block that a nested block makes, whether it is dynamic or not.
func blockType(nested *hclsyntax.Block) string {
	if nested.Type == "dynamic" && len(nested.Labels) == 1 {
		return nested.Labels[0]
	}
	return nested.Type
}

// Called returns the folders of the local modules that the module in folder calls.
func Called(folder string) []string {
	parsed, err := newFiles(folder).module(folder)
	if err != nil {
		return nil // Load reports it.
	}
	var called []string
	for _, each := range parsed.blocks {
		if each.kind == "module" && isLocalSource(each.source()) {
			called = append(called, filepath.Join(folder, each.source()))
		}
	}
	return called
}
