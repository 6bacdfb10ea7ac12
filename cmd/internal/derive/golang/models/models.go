// Package models tells the machine what the libraries do through which a program learns what its pod is told:
// flags, commands, variables, files and feature gates, and the helpers that text and objects pass through.
package models

import (
	"go/types"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
)

type models struct {
	*machine.Machine
	// flags holds each flag that has been declared, by name.
	flags        map[string]flag
	initializers []machine.Value
	gates        gates
	viper        viper
}

// For gives the model of all these libraries, for one run.
func For(m *machine.Machine) machine.Model {
	all := &models{Machine: m, flags: map[string]flag{}, gates: gates{defaults: map[string]machine.Value{}, overridden: condition.Never}}
	all.viper = viper{bound: map[string][]string{}, defaults: map[string]machine.Value{}}
	return func(call machine.Call) (machine.Value, bool) {
		result := all.call(call)
		return result, result != nil
	}
}

// done is the result of a call that has none.
var done = machine.Zero

// call gives nil for a call that it does not know.
func (m *models) call(call machine.Call) machine.Value {
	switch path := call.Package(); {
	case strings.HasPrefix(call.Name(), "DeepCopy") && call.Receiver != nil:
		return m.deepCopy(call)
	case strings.HasSuffix(path, "/featuregate"):
		return m.featureGate(call)
	case path == "flag" || path == "github.com/spf13/pflag":
		return m.flagSet(call)
	case path == "github.com/spf13/cobra":
		return m.cobra(call)
	case path == "github.com/spf13/viper":
		return m.viperCall(call)
	case strings.HasPrefix(path, "github.com/urfave/cli"):
		return m.urfave(call)
	case strings.Contains(path, "/kingpin"):
		return m.kingpin(call)
	case strings.HasPrefix(path, "k8s.io/apimachinery/pkg/apis/meta/v1"):
		return m.accessor(call)
	case path == "os" || path == "io/ioutil" || path == "syscall":
		return m.system(call)
	case path == "strings" || path == "bytes" || path == "strconv" || path == "fmt" || path == "path/filepath" || path == "path":
		return m.text(call)
	case path == "slices" || path == "maps" || path == "sort" || strings.HasSuffix(path, "/sets"):
		return m.collection(call)
	case path == "reflect":
		return m.reflected(call)
	case readsTags.MatchString(path):
		return m.tagged(call)
	case m.Follows(call.Object):
		return nil
	default:
		return m.other(call)
	}
}

func (m *models) other(call machine.Call) machine.Value {
	for _, model := range []func(machine.Call) machine.Value{m.runsCommand, m.decode, m.aboutError, m.routine, m.listItems, m.listWatch} {
		if result := model(call); result != nil {
			return result
		}
	}
	return nil
}

// told gives the value of a type that a source sets, with what it is otherwise.
func (m *models) told(source condition.Source, of types.Type, fallback machine.Value) machine.Value {
	test := func(check condition.Check) condition.Cond { return m.Test(source, check, "") }
	told := machine.Told{Source: source}
	switch kind := of.Underlying().(type) {
	case *types.Slice:
		if _, holdsText := kind.Elem().Underlying().(*types.Basic); !holdsText {
			return machine.Choose(test(condition.IsSet), machine.Configured, fallback)
		}
		told.Form = machine.Items
	case *types.Basic:
		if kind.Info()&types.IsBoolean != 0 {
			return m.switched(source, "", fallback)
		}
		if kind.Info()&types.IsNumeric != 0 {
			return machine.Choose(test(condition.IsGiven), machine.Of(told), fallback)
		}
	default:
		return machine.Choose(test(condition.IsSet), machine.Configured, fallback)
	}
	if fallback.IsSet() != condition.Never {
		fallback = machine.Choose(test(condition.IsSet), machine.Zero, fallback)
	}
	return machine.Choose(test(condition.IsGiven), machine.Of(told), fallback)
}

// switched gives a switch that a source may turn on or off.
func (m *models) switched(source condition.Source, name string, fallback machine.Value) machine.Value {
	on, off := m.Decide(fallback)
	switch {
	case on == condition.Never:
		return machine.Whether(m.Test(source, condition.IsOn, name))
	case off == condition.Never:
		return machine.Whether(m.Test(source, condition.IsOff, name).Not())
	default:
		return machine.Choose(m.Test(source, condition.IsOn, name), machine.Of(true), machine.Choose(m.Test(source, condition.IsOff, name), machine.Zero, fallback))
	}
}

// texts gives the constant strings in a list.
func (m *models) texts(list machine.Value) (texts []string) {
	for _, option := range m.Elements(list) {
		if text, _ := machine.Text(option.Is); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// cells calls a function for each variable that a pointer may point to, under its condition.
func (m *models) cells(pointer machine.Value, visit func(*machine.Cell)) {
	for _, option := range pointer {
		if cell, isCell := machine.Unboxed(option.Is).(*machine.Cell); isCell {
			m.Under(option.When, func() { visit(cell) })
		}
	}
}

// maker gives the one call that made a value, or nil.
func maker(value machine.Value) *machine.Made {
	if len(value) != 1 {
		return nil
	}
	made, _ := machine.Unboxed(value[0].Is).(*machine.Made)
	return made
}

func firstResult(call machine.Call) types.Type {
	if call.Signature.Results().Len() == 0 {
		return types.Typ[types.Invalid]
	}
	return call.Signature.Results().At(0).Type()
}

var (
	stringType = types.Typ[types.String]
	boolType   = types.Typ[types.Bool]
)
