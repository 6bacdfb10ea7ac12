package models

import (
	"go/types"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
)

// viper is what the program has told spf13/viper. All its instances count as one.
type viper struct {
	// bound holds the flags and variables of each key, in lower case.
	bound    map[string][]string
	defaults map[string]machine.Value
	prefix   string
	readsEnv bool
	// file is the path of the file that it is told to read, and reads the condition under which it has read one.
	file  machine.Value
	reads condition.Cond
}

func (m *models) viperCall(call machine.Call) machine.Value {
	key, isConstant := call.Arg(0).Text()
	switch name := call.Name(); {
	case name == "IsSet" && isConstant:
		return machine.Whether(m.viperValue(key, stringType, machine.Zero).IsSet())
	case strings.HasPrefix(name, "Get") && len(call.Args) == 1 && isConstant:
		return m.viperValue(key, firstResult(call), machine.Zero)
	case strings.HasPrefix(name, "Get") && len(call.Args) == 1:
		return machine.Configured
	case name == "Unmarshal" || name == "UnmarshalExact":
		m.cells(call.Arg(0), func(cell *machine.Cell) {
			m.fill(cell, nil, func(path []field, of types.Type, before machine.Value) machine.Value {
				return m.viperValue(keyOf(path, "mapstructure"), of, before)
			})
		})
	case name == "UnmarshalKey":
		m.Store(call.Arg(1), machine.Configured)
	default:
		m.setUpViper(call, key)
	}
	return call.Results(m.Make(call), machine.MayFail(condition.IfData))
}

func (m *models) setUpViper(call machine.Call, key string) {
	v, lower := &m.viper, strings.ToLower(key)
	switch call.Name() {
	case "SetEnvPrefix":
		v.prefix = key + "_"
	case "AutomaticEnv":
		v.readsEnv = true
	case "SetDefault", "Set":
		v.defaults[lower] = call.Arg(1).Map(func(term machine.Term) machine.Value { return machine.Of(machine.Unboxed(term)) })
	case "BindPFlag":
		if lookup := maker(call.Arg(1)); lookup != nil {
			name, _ := lookup.Arg(0).Text()
			v.bound[lower] = append(v.bound[lower], "--"+name)
		}
	case "BindEnv":
		if names := m.texts(call.Arg(0)); len(names) == 1 {
			v.bound[strings.ToLower(names[0])] = append(v.bound[strings.ToLower(names[0])], v.variable(names[0]))
		} else if len(names) > 1 {
			v.bound[strings.ToLower(names[0])] = append(v.bound[strings.ToLower(names[0])], sourceOf(nil, names[1:]).Key)
		}
	case "SetConfigFile":
		v.file = call.Arg(0)
	case "ReadInConfig", "MergeInConfig", "ReadConfig", "MergeConfig", "MergeConfigMap":
		v.reads = m.When().AtBest()
	}
}

var underscores = strings.NewReplacer("-", "_", ".", "_")

func (v *viper) variable(key string) string {
	return "$" + strings.ToUpper(underscores.Replace(v.prefix+key))
}

func (m *models) viperValue(key string, of types.Type, fallback machine.Value) machine.Value {
	v, name := &m.viper, key
	keys := v.bound[strings.ToLower(key)]
	if len(keys) > 0 {
		name = strings.TrimPrefix(keys[0], "--")
	}
	if declared, isFlag := m.flags[name]; isFlag {
		keys, fallback = append([]string{declared.source.Key}, keys...), declared.variable.Load()
	}
	if given := v.defaults[strings.ToLower(key)]; given != nil {
		fallback = given
	}
	if v.reads != nil {
		file := v.file
		if file == nil {
			file = machine.Configured
		}
		fallback = machine.Choose(v.reads, m.fromFile(file, key, of, fallback), fallback)
	}
	if v.readsEnv {
		keys = append(slices.Clip(keys), v.variable(key))
	}
	if len(keys) == 0 {
		return fallback
	}
	return m.told(condition.Source{Key: strings.Join(keys, " ")}, of, fallback)
}
