package models

import (
	"go/types"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/program"
)

func (m *models) deepCopy(call machine.Call) machine.Value {
	receiver := call.Object.Type().(*types.Signature).Recv()
	switch {
	case call.Name() == "DeepCopyInto":
		m.Store(call.Arg(0), call.Receiver.Load())
		return done
	case receiver != nil && types.IsInterface(firstResult(call)) && !types.IsInterface(receiver.Type()):
		return m.Copy(call.Receiver).Map(func(term machine.Term) machine.Value {
			return machine.Of(machine.Boxed{Type: receiver.Type(), Is: term})
		})
	default:
		return m.Copy(call.Receiver)
	}
}

// reflected knows how a program calls a function that it holds as any, reflect.ValueOf(function).Call(arguments), and
// how it makes an empty object like another: reflect.New(reflect.TypeOf(other).Elem()).Interface().
func (m *models) reflected(call machine.Call) machine.Value {
	made := maker(call.Receiver)
	if made != nil && made.Name() == "ValueOf" && (call.Name() == "Call" || call.Name() == "CallSlice") {
		m.Apply(made.Arg(0))
		return machine.Lost
	}
	if call.Name() != "Interface" || made == nil || made.Name() != "New" {
		return nil
	}
	for made = maker(made.Arg(0)); made != nil && made.Name() != "TypeOf" && made.Name() != "ValueOf"; {
		made = maker(machine.Join(made.Receiver, made.Arg(0)))
	}
	if made == nil {
		return nil
	}
	return made.Arg(0).Map(func(term machine.Term) machine.Value {
		if boxed, isBoxed := term.(machine.Boxed); isBoxed && machine.IsObject(boxed.Type) {
			return m.NewObject(program.Named(boxed.Type).Type())
		}
		return machine.Lost
	})
}

// listItems knows the functions that take any list of objects apart.
func (m *models) listItems(call machine.Call) machine.Value {
	name := strings.TrimSuffix(call.Name(), "WithAlloc")
	if call.Package() != "k8s.io/apimachinery/pkg/api/meta" || name != "ExtractList" && name != "EachListItem" {
		return nil
	}
	item := call.Arg(0).Map(func(term machine.Term) machine.Value {
		if list, isBoxed := term.(machine.Boxed); isBoxed {
			field, _, _ := types.LookupFieldOrMethod(list.Type, true, nil, "Items")
			if items, isField := field.(*types.Var); isField {
				if slice, isSlice := items.Type().Underlying().(*types.Slice); isSlice && machine.IsObject(slice.Elem()) {
					return m.NewObject(program.Named(slice.Elem()).Type())
				}
			}
		}
		return machine.Lost
	})
	// As for a range over Items, the list may be empty.
	if name == "ExtractList" {
		return call.Results(machine.Choose(condition.Sometime.Cond(), m.ListOf(item), machine.Zero), machine.Zero)
	}
	m.Under(condition.Sometime.Cond(), func() { m.Apply(call.Arg(1), item) })
	return machine.MayFail(condition.IfData)
}

// listWatch knows that the methods of a cache.ListWatch call the functions in it.
func (m *models) listWatch(call machine.Call) machine.Value {
	if call.Package() != program.ClientGo+"/tools/cache" || call.Owner() != "ListWatch" {
		return nil
	}
	verb, options := strings.TrimSuffix(call.Name(), "WithContext"), call.ArgFor("options")
	m.Apply(call.Receiver.At(verb+"Func"), options)
	m.Apply(call.Receiver.At(map[string]string{"List": "ListWithContextFunc", "Watch": "WatchFuncWithContext"}[verb]), machine.Lost, options)
	return call.Results(machine.Lost, machine.MayFail(condition.IfData))
}

// accessor knows the getters and setters of an object's metadata.
func (m *models) accessor(call machine.Call) machine.Value {
	name := call.Name()
	switch {
	case call.Receiver == nil:
		return nil
	case name == "GetObjectKind":
		return call.Receiver
	case strings.HasPrefix(name, "Set") && len(call.Args) == 1:
		m.cells(call.Receiver, func(cell *machine.Cell) {
			property := cell.Field(name[len("Set"):])
			if property == nil {
				property = cell.Note(name[len("Set"):])
			}
			m.Store(machine.Of(property), call.Arg(0))
		})
		return done
	case len(call.Args) > 0 || !strings.HasPrefix(name, "Get") && name != machine.KindNote:
		return nil
	}
	property := call.Receiver.At(strings.TrimPrefix(name, "Get"))
	if call.Owner() != "ObjectMeta" && property.IsSet() == condition.Never {
		return machine.Lost
	}
	return property
}

// collection knows what need not be followed of slices, maps and sort: their order does not matter.
func (m *models) collection(call machine.Call) machine.Value {
	switch name := call.Name(); {
	case call.Receiver != nil && (name == "List" || name == "UnsortedList"):
		return m.keys(call.Receiver)
	case call.Receiver != nil:
		return nil
	case name == "Keys" || name == "List":
		return m.keys(call.Arg(0))
	case name == "Clone" || name == "Compact" || name == "Collect" || name == "Clip" || name == "Grow" || strings.HasPrefix(name, "Sorted"):
		return call.Arg(0)
	case name == "Concat":
		joined := machine.Zero
		for _, entry := range m.Entries(call.Arg(0)) {
			joined = m.Append(joined, entry.Cell.Load().Under(entry.When))
		}
		return joined
	case call.Signature.Results().Len() == 0 && name != "Copy":
		return done
	default:
		return nil
	}
}

func (m *models) keys(table machine.Value) machine.Value {
	keys := machine.Zero
	for _, entry := range m.Entries(table) {
		keys = m.Append(keys, m.ListOf(entry.Key).Under(entry.When))
	}
	return keys
}

// aboutError knows the questions about an error, such as IsNotFound, whose answer for nil is no.
func (m *models) aboutError(call machine.Call) machine.Value {
	if len(call.Args) == 0 || !machine.IsError(call.Signature.Params().At(0).Type()) || firstResult(call) != boolType {
		return nil
	}
	fails := call.Arg(0).IsSet()
	is := fails.And(condition.IfData.Cond())
	if call.Name() == "IsNotFound" || call.Name() == "IsAlreadyExists" {
		is = fails.And(condition.Sometime.Cond())
	}
	return machine.Truth(is, fails.Or(call.Arg(0).Where(func(term machine.Term) bool { return term == nil })))
}

// routine knows the answers that every controller gets in the ordinary course of things.
func (m *models) routine(call machine.Call) machine.Value {
	switch name := call.Name(); {
	case strings.HasPrefix(name, "WaitFor") && strings.Contains(name, "CacheSync") && firstResult(call) == boolType:
		return machine.Of(true)
	case strings.HasPrefix(name, "Get") && strings.Contains(call.Package(), "queue") && call.Signature.Results().Len() == 2:
		return machine.Tuple(machine.Watched, machine.Truth(condition.IfData.Cond(), condition.Always))
	case name == "SplitMetaNamespaceKey":
		return machine.Tuple(machine.Watched, machine.Watched, machine.Zero)
	case name == "ObjectKeyFromObject":
		key := m.NewCell(firstResult(call), machine.Zero)
		for _, part := range []string{"Namespace", "Name"} {
			m.Store(machine.Of(key.Field(part)), call.Arg(0).At(part))
		}
		return key.Load()
	case name == "Accessor" && strings.HasSuffix(call.Package(), "/api/meta"):
		return call.Results(call.Arg(0), machine.Zero)
	case name == "InClusterConfig":
		return call.Results(m.Make(call), machine.Zero)
	case name == "Namespace" && call.Package() == program.ClientGo+"/tools/clientcmd":
		return machine.Tuple(OwnNamespace, machine.Zero, machine.Zero)
	default:
		return nil
	}
}
