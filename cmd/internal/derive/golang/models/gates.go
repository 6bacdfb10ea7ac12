package models

import (
	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
)

// gates is what the program has told component-base's feature gates, or its own copy of them.
type gates struct {
	defaults map[string]machine.Value
	// overridden is the condition under which it sets them from something other than its arguments.
	overridden condition.Cond
}

func (m *models) featureGate(call machine.Call) machine.Value {
	switch call.Name() {
	case "Add", "AddVersioned":
		for _, entry := range m.Entries(call.Arg(0)) {
			if name, isNamed := entry.Key.Text(); isNamed {
				m.gates.defaults[name] = m.latest(entry.Cell.Load()).At("Default")
			}
		}
		return machine.Zero
	case "SetFromMap":
		m.overrideGates(call.Arg(0))
		return machine.Zero
	case "Set":
		return machine.Zero
	case "Enabled":
		return call.Arg(0).Map(m.gate)
	default:
		return nil
	}
}

// latest gives the last of a gate's versions, if it has several.
func (m *models) latest(spec machine.Value) machine.Value {
	for _, option := range spec {
		if versions, isList := option.Is.(*machine.List); isList && len(versions.Entries) > 0 {
			return versions.Entries[len(versions.Entries)-1].Cell.Load()
		}
	}
	return spec
}

func (m *models) overrideGates(states machine.Value) {
	for _, entry := range m.Entries(states) {
		if name, isNamed := entry.Key.Text(); isNamed {
			m.gates.defaults[name] = machine.Choose(m.When().AtBest().And(entry.When), entry.Cell.Load(), orZero(m.gates.defaults[name]))
		} else {
			m.gates.overridden = m.gates.overridden.Or(m.When().And(entry.When).AtBest())
		}
	}
}

func (m *models) gate(term machine.Term) machine.Value {
	name, _ := machine.Text(term)
	if name == "" {
		return machine.Configured
	}
	fallback, isKnown := m.gates.defaults[name]
	if !isKnown {
		fallback = machine.Configured
	}
	source := condition.Source{Key: condition.Gates}
	// A flag that lists gates is how most maps of them are filled, and the tests of a gate read it.
	elsewhere := m.gates.overridden.And(m.Test(condition.Source{Key: "--feature-gates"}, condition.IsSet, "").Not())
	return m.switched(source, name, machine.Choose(elsewhere, machine.Configured, fallback))
}
