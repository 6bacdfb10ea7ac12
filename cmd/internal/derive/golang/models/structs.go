package models

import (
	"cmp"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/program"
)

// field is a field of a struct that a library fills by reflection.
type field struct {
	*types.Var
	tag reflect.StructTag
}

// name gives the first word of the first of some tags that the field has.
func (f field) name(tags ...string) string {
	for _, tag := range tags {
		if name, _, _ := strings.Cut(f.tag.Get(tag), ","); name != "" {
			return name
		}
	}
	return ""
}

// filler gives the value of the field at the end of a path, from its type and what it held.
type filler func(path []field, of types.Type, before machine.Value) machine.Value

// mostNesting bounds how deep a struct is filled. What lies deeper is unknown.
const mostNesting = 5

func (m *models) fill(cell *machine.Cell, path []field, value filler) {
	fields, isStruct := cell.Type.Underlying().(*types.Struct)
	pointer, isPointer := cell.Type.Underlying().(*types.Pointer)
	switch {
	case len(path) > mostNesting:
		m.Store(machine.Of(cell), machine.Configured)
	case isStruct && !decodesItself(cell.Type):
		for i := range fields.NumFields() {
			if one := (field{fields.Field(i), reflect.StructTag(fields.Tag(i))}); one.Exported() || one.Embedded() {
				m.fill(cell.Part(i), append(slices.Clip(path), one), value)
			}
		}
	case isPointer:
		before := cell.Load()
		target := m.NewCell(pointer.Elem(), machine.Choose(before.IsSet(), before.Load(), machine.Zero))
		m.fill(target, path, value)
		present := value(path, cell.Type, before).IsSet()
		m.Store(machine.Of(cell), machine.Choose(present, machine.Of(target), machine.Zero))
	case len(path) == 0 || decodesItself(cell.Type):
		m.Store(machine.Of(cell), machine.Configured)
	default:
		m.Store(machine.Of(cell), value(path, cell.Type, cell.Load()))
	}
}

func decodesItself(of types.Type) bool {
	_, isPointer := of.Underlying().(*types.Pointer)
	return !isPointer && slices.ContainsFunc([]string{"UnmarshalJSON", "UnmarshalYAML", "UnmarshalText"}, func(name string) bool { return program.MethodOf(of, name) != nil })
}

// keyOf spells the path to a field in a document.
func keyOf(path []field, tags ...string) string {
	var keys []string
	for _, one := range path {
		if name := one.name(tags...); name != "" || !one.Embedded() && !strings.Contains(string(one.tag), ",inline") {
			keys = append(keys, cmp.Or(name, one.Name()))
		}
	}
	return strings.Join(keys, ".")
}

var decoder = regexp.MustCompile(`(?:yaml|json|toml)(?:[./]v\d)?$`)

// decode reads a mounted file into a struct, as yaml.Unmarshal does with what os.ReadFile gave.
func (m *models) decode(call machine.Call) machine.Value {
	if !decoder.MatchString(call.Package()) || !strings.HasPrefix(call.Name(), "Unmarshal") && !strings.HasPrefix(call.Name(), "Decode") {
		return nil
	}
	input, target := call.Arg(0), call.Arg(1)
	if call.Receiver != nil {
		input, target = call.Receiver, call.Arg(0)
	}
	paths := pathRead(input)
	if paths == nil {
		return nil
	}
	tags := []string{"json", "yaml", "toml"}
	if strings.Contains(call.Package(), "yaml") && !strings.Contains(call.Package(), "k8s.io") {
		tags = []string{"yaml", "json"}
	}
	m.cells(target, func(cell *machine.Cell) {
		m.fill(cell, nil, func(path []field, of types.Type, before machine.Value) machine.Value {
			return m.fromFile(paths, keyOf(path, tags...), of, before)
		})
	})
	return call.Results(machine.Lost, machine.MayFail(condition.IfData))
}

// pathRead gives the path of the file that some bytes or a reader come from, or nil.
func pathRead(input machine.Value) machine.Value {
	for made := maker(input); made != nil; made = maker(made.Arg(0)) {
		if (made.Name() == "ReadFile" || made.Name() == "Open") && made.Receiver == nil {
			return made.Arg(0)
		}
	}
	return nil
}

func (m *models) fromFile(paths machine.Value, key string, of types.Type, fallback machine.Value) machine.Value {
	return paths.Map(func(path machine.Term) machine.Value {
		file, isConstant := machine.Text(path)
		if told, isTold := path.(machine.Told); isTold && told.File == "" {
			file = told.Key
		} else if !isConstant {
			return machine.Configured
		}
		if file == "" {
			return fallback
		}
		return m.told(condition.Source{Key: key, File: file}, of, fallback)
	})
}

var (
	readsTags = regexp.MustCompile(`^github\.com/(?:\w+/(?:go-)?envconfig|caarlos0/env|ilyakaznacheev/cleanenv|alecthomas/kong|jessevdk/go-flags|alexflint/go-arg)(?:/v\d+)?$`)
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)
)

func splitWords(name, separator string) string {
	return wordStart.ReplaceAllString(name, "${1}${3}"+separator+"${2}${4}")
}

// tagged knows the libraries that fill a struct from the flags and variables that its tags name.
func (m *models) tagged(call machine.Call) machine.Value {
	prefix, _ := call.ArgFor("prefix").Text()
	for i, arg := range call.Args {
		if declared := call.Signature.Params().At(i).Type(); call.Signature.Variadic() && len(call.Args) == 1 {
			arg = m.Elements(arg)
		} else if !types.IsInterface(declared) {
			continue
		}
		m.cells(arg, func(cell *machine.Cell) {
			m.fill(cell, nil, func(path []field, of types.Type, before machine.Value) machine.Value {
				return m.fromTags(call.Package(), prefix, path, of, before)
			})
		})
	}
	return call.Results(m.Make(call), machine.MayFail(condition.IfData))
}

func (m *models) fromTags(library, prefix string, path []field, of types.Type, before machine.Value) machine.Value {
	if len(path) == 0 {
		return before
	}
	last := path[len(path)-1]
	flags, variables := []string{last.name("long"), last.name("short")}, []string{last.name("env")}
	switch {
	case strings.Contains(library, "kelseyhightower"):
		variables = []string{envconfigName(prefix, path), last.name("envconfig")}
	case strings.Contains(library, "kong"):
		flags[0] = cmp.Or(last.name("name"), strings.ToLower(splitWords(last.Name(), "-")))
	case strings.Contains(library, "go-arg"):
		return machine.Configured
	}
	if slices.ContainsFunc(path, func(outer field) bool { return outer.name("envPrefix", "env-prefix", "prefix", "namespace") != "" }) {
		return machine.Configured
	}
	if text := cmp.Or(last.tag.Get("default"), last.tag.Get("envDefault"), last.tag.Get("env-default")); text != "" {
		before = m.parsed(text, of)
	} else if _, text, has := strings.Cut(last.tag.Get("env"), "default="); has {
		before = m.parsed(text, of)
	}
	if source := sourceOf(flags, variables); source.Key != "" {
		return m.told(source, of, before)
	}
	return before
}

func envconfigName(prefix string, path []field) string {
	parts := []string{prefix}
	for _, one := range path {
		name := one.Name()
		if one.tag.Get("split_words") == "true" {
			name = splitWords(name, "_")
		}
		if !one.Embedded() {
			parts = append(parts, cmp.Or(one.name("envconfig"), name))
		}
	}
	return strings.ToUpper(strings.TrimPrefix(strings.Join(parts, "_"), "_"))
}

// unknownDefault stands for a default that is worked out at run time, as kong spells one.
const unknownDefault = "${}"

// parsed gives the value of a type that a default spells.
func (m *models) parsed(text string, of types.Type) machine.Value {
	basic, isBasic := of.Underlying().(*types.Basic)
	_, isList := of.Underlying().(*types.Slice)
	switch {
	case text == "":
		return machine.Zero
	case strings.Contains(text, "${"):
	case isList:
		return m.listOf(strings.Split(text, ","))
	case !isBasic:
	case basic.Info()&types.IsString != 0:
		return machine.Of(text)
	case basic.Info()&types.IsBoolean != 0:
		on, _ := strconv.ParseBool(text)
		return machine.Of(on)
	default:
		if number, err := strconv.ParseInt(text, 10, 64); err == nil {
			return machine.Of(number)
		}
	}
	return machine.Configured
}

func (m *models) listOf(texts []string) machine.Value {
	items := make([]machine.Value, len(texts))
	for i, text := range texts {
		items[i] = machine.Of(text)
	}
	return m.ListOf(items...)
}
