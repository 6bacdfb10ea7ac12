package models

import (
	"go/types"
	"path"
	"regexp"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/machine"
)

// OwnNamespace is the namespace of the pod.
var OwnNamespace = machine.Of(machine.Told{Source: condition.Source{Key: condition.Namespace}})

// system knows the variables and files that a pod has.
func (m *models) system(call machine.Call) machine.Value {
	name, _ := call.Arg(0).Text()
	isMounted := strings.HasPrefix(name, path.Dir(evidence.OwnNamespaceFile))
	switch function := call.Name(); {
	case call.Receiver != nil:
		return nil
	case function == "Getenv" && call.Package() == "os":
		return call.Arg(0).Map(func(name machine.Term) machine.Value { value, _ := m.variable(name); return value })
	case function == "LookupEnv":
		return call.Arg(0).Map(func(name machine.Term) machine.Value { return machine.Tuple(m.variable(name)) })
	case function == "ReadFile" && name == evidence.OwnNamespaceFile:
		return machine.Tuple(OwnNamespace, machine.Zero)
	case isMounted:
		return call.Results(m.Make(call), machine.Zero)
	default:
		return m.aboutError(call)
	}
}

func (m *models) variable(term machine.Term) (value, isSet machine.Value) {
	switch name, _ := machine.Text(term); name {
	case "":
		return machine.Configured, machine.Configured
	case "KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT":
		return machine.Of(name), machine.Of(true)
	default:
		source := sourceOf(nil, []string{name})
		return m.told(source, stringType, machine.Zero), machine.Whether(m.Test(source, condition.IsSet, ""))
	}
}

// tidies are the functions that leave what a pod is told as good as it was.
var tidies = map[string]func(text, other string) string{
	"TrimSpace": func(text, _ string) string { return strings.TrimSpace(text) },
	"ToLower":   func(text, _ string) string { return strings.ToLower(text) },
	"ToUpper":   func(text, _ string) string { return strings.ToUpper(text) },
	"Clean":     func(text, _ string) string { return path.Clean(text) },
	"Trim":      strings.Trim, "TrimRight": strings.TrimRight, "TrimSuffix": strings.TrimSuffix, "TrimPrefix": strings.TrimPrefix,
}

// questions are the functions that ask of text what a test can.
var questions = map[string]struct {
	check  condition.Check
	answer func(text, other string) bool
}{
	"EqualFold": {condition.Equals, strings.EqualFold},
	"Contains":  {condition.Contains, strings.Contains},
	"HasPrefix": {condition.StartsWith, strings.HasPrefix},
}

func (m *models) text(call machine.Call) machine.Value {
	// The machine takes a list for an iterator.
	name := strings.TrimSuffix(call.Name(), "Seq")
	switch {
	case call.Receiver != nil || len(call.Args) == 0:
		return nil
	case name == "Sprintf":
		return m.format(call.Arg(0), call.Arg(1))
	case name == "Join" && call.Signature.Variadic():
		return m.format(machine.Of(strings.TrimSuffix(strings.Repeat("%s/", len(m.Entries(call.Arg(0)))), "/")), call.Arg(0))
	case name == "ParseBool":
		return m.parseBool(call.Arg(0))
	case name == "FormatBool":
		on, off := m.Decide(call.Arg(0))
		return machine.Join(machine.Of("true").Under(on), machine.Of("false").Under(off))
	case name == "Atoi" || name == "ParseInt":
		return machine.Tuple(call.Arg(0).Map(m.parseNumber), machine.Whether(call.Arg(0).IsSet().Not()).Map(failure))
	case name == "ReplaceAll":
		return m.replace(call)
	case tidies[name] == nil && questions[name].answer == nil && name != "Split" && name != "Fields":
		return nil
	}
	return machine.Pairwise(call.Arg(0), orZero(call.Arg(1)), func(subject, other machine.Term) machine.Value {
		if result := m.onText(name, subject, other); result != nil {
			return result
		}
		return m.Make(call)
	})
}

func (m *models) onText(function string, subject, operand machine.Term) machine.Value {
	text, isConstant := machine.Text(subject)
	told, isTold := subject.(machine.Told)
	other, knowsOther := machine.Text(operand)
	question := questions[function]
	switch {
	case tidies[function] != nil && !isConstant:
		return machine.Of(subject)
	case !knowsOther || !isConstant && !isTold:
		return nil
	case tidies[function] != nil:
		return machine.Of(tidies[function](text, other))
	case question.answer != nil && isConstant:
		return machine.Of(question.answer(text, other))
	case question.check == condition.Equals:
		return machine.Whether(m.Same(machine.Of(told), machine.Of(other)))
	case question.answer != nil:
		return machine.Whether(m.Test(told.Source, question.check, other))
	case isConstant && function == "Split":
		return m.listOf(strings.Split(text, other))
	case isConstant:
		return m.listOf(strings.Fields(text))
	case told.Form == machine.Whole && strings.Trim(other, ", ") == "":
		told.Form = machine.Items
		return machine.Of(told)
	default:
		return nil
	}
}

func (m *models) replace(call machine.Call) machine.Value {
	old, knowsOld := call.Arg(1).Text()
	with, knowsNew := call.Arg(2).Text()
	return call.Arg(0).Map(func(subject machine.Term) machine.Value {
		if text, isConstant := machine.Text(subject); isConstant && knowsOld && knowsNew {
			return machine.Of(strings.ReplaceAll(text, old, with))
		} else if old == " " {
			return machine.Of(subject)
		}
		return m.Make(call)
	})
}

var verb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

func (m *models) format(layout, operands machine.Value) machine.Value {
	text, isConstant := layout.Text()
	pieces, entries := verb.Split(text, -1), m.Entries(operands)
	if !isConstant || len(pieces) != len(entries)+1 {
		return nil
	}
	result := machine.Of(pieces[0])
	for i, entry := range entries {
		operand := entry.Cell.Load().Map(func(term machine.Term) machine.Value {
			if boxed, isBoxed := term.(machine.Boxed); isBoxed && !types.Identical(boxed.Type.Underlying(), stringType) {
				return machine.Lost
			}
			return machine.Of(term)
		})
		if len(result)*len(operand) > mostSpellings {
			operand = machine.Lost
		}
		result = machine.Pairwise(machine.Pairwise(result, operand, machine.Concat), machine.Of(pieces[i+1]), machine.Concat)
	}
	return result
}

// mostSpellings bounds the texts that one format may give.
const mostSpellings = 6

func (m *models) parseBool(spelling machine.Value) machine.Value {
	return spelling.Map(func(term machine.Term) machine.Value {
		if text, isConstant := machine.Text(term); isConstant {
			on, err := strconv.ParseBool(text)
			return machine.Tuple(machine.Of(on), machine.Of(err != nil).Map(failure))
		}
		return machine.Tuple(machine.Truth(m.Decide(machine.Of(term))), machine.Zero)
	})
}

func (m *models) parseNumber(term machine.Term) machine.Value {
	if text, isConstant := machine.Text(term); isConstant {
		return m.parsed(text, types.Typ[types.Int])
	}
	return machine.Of(term)
}

// failure turns true into an error.
func failure(fails machine.Term) machine.Value {
	if fails == nil {
		return machine.Zero
	}
	return machine.Of(machine.Failure{})
}
