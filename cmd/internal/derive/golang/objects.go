package golang

import (
	"go/types"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/program"
)

const metaV1 = "k8s.io/apimachinery/pkg/apis/meta/v1"

// object is something that is handed to controller-runtime, with its resource and the condition under which it is that.
type object struct {
	resource
	when         condition.Cond
	value        machine.Value
	unstructured bool
}

const unknownKind = "the kind is known only at run time"

// eachObject calls a function for what a client.Object or ObjectList may be, and lists the call if that is not all.
func (s site) eachObject(value machine.Value, visit func(object)) {
	objects, complete := s.objects(value)
	if !complete {
		s.unresolved(unknownKind)
	}
	for _, one := range objects {
		s.Under(one.when, func() { visit(one) })
	}
}

func (r *reader) objects(value machine.Value) (objects []object, complete bool) {
	complete = true
	for _, option := range value {
		boxed, isBoxed := option.Is.(machine.Boxed)
		found, isKnown := []object(nil), option.Is == nil
		if isBoxed {
			found, isKnown = r.objectsIn(boxed)
		} else if made, isMade := option.Is.(*machine.Made); isMade {
			// Any other source makes no request by itself.
			isKnown = made.Package() == program.ControllerRuntime+"/pkg/source"
		}
		for _, one := range found {
			one.when, one.value = one.when.And(option.When), machine.Of(boxed)
			objects = append(objects, one)
		}
		complete = complete && isKnown
	}
	return objects, complete
}

func (r *reader) objectsIn(boxed machine.Boxed) ([]object, bool) {
	switch name := program.FullName(boxed.Type); {
	case name == program.ControllerRuntime+"/pkg/source.Kind":
		return r.objects(machine.Of(boxed).At("Type"))
	case strings.HasPrefix(name, program.ControllerRuntime+"/pkg/source."):
		return nil, true
	case strings.HasPrefix(name, metaV1):
		objects := r.objectsToldKind(machine.Of(boxed))
		for i := range objects {
			objects[i].unstructured = strings.Contains(name, "Unstructured")
		}
		return objects, len(objects) > 0
	}
	if found := r.resourceOfType(boxed.Type); found != nil {
		return []object{{resource: *found, when: condition.Always}}, true
	}
	return nil, false
}

// resourceOfType gives the resource of a typed object, or of the apply configuration for one, or nil.
func (r *reader) resourceOfType(of types.Type) *resource {
	named := program.Named(of)
	if named == nil || named.Pkg() == nil {
		return nil
	}
	kind, isConfiguration := strings.CutSuffix(named.Name(), "ApplyConfiguration")
	if !isConfiguration {
		return r.kinds.of(named)
	}
	// The package of a configuration imports that of its kind.
	for _, imported := range named.Pkg().Imports() {
		if declared := imported.Scope().Lookup(kind); declared != nil && imported.Name() == named.Pkg().Name() {
			if found := r.kinds.of(program.Named(declared.Type())); found != nil {
				return found
			}
		}
	}
	return nil
}

// objectsToldKind gives the kinds that an Unstructured or PartialObjectMetadata has been given.
func (r *reader) objectsToldKind(value machine.Value) []object {
	if objects := r.objectsOfKind(machine.Join(value.At(machine.KindNote), value.At("TypeMeta", machine.KindNote))); len(objects) > 0 {
		return objects
	}
	if objects := r.objectsNamed(value.At("APIVersion"), value.At("Kind")); len(objects) > 0 {
		return objects
	}
	if objects := r.objectsConverted(machine.Join(value.At("Object"), value.At("UnstructuredContent"))); len(objects) > 0 {
		return objects
	}
	version, _ := r.Lookup(value.At("Object"), machine.Of("apiVersion"))
	kind, _ := r.Lookup(value.At("Object"), machine.Of("kind"))
	return r.objectsNamed(version, kind)
}

// objectsConverted gives the typed objects that ToUnstructured has made some content of, or none unless it knows them all.
func (r *reader) objectsConverted(content machine.Value) []object {
	objects, complete := r.objects(fromMakers(content, func(made *machine.Made) machine.Value {
		if made.Name() != "ToUnstructured" {
			return machine.Lost
		}
		return made.Arg(0).Map(func(term machine.Term) machine.Value {
			// An Unstructured may be given its own content back.
			if boxed, isBoxed := term.(machine.Boxed); !isBoxed || strings.HasPrefix(program.FullName(boxed.Type), metaV1) {
				return machine.Lost
			}
			return machine.Of(term)
		})
	}))
	if !complete {
		return nil
	}
	return objects
}

// objectsNamed gives none unless it knows them all. Of several versions, it is not known which goes with which kind.
func (r *reader) objectsNamed(apiVersion, kind machine.Value) (objects []object) {
	isAbsent := func(option machine.Option) bool { return option.Is == nil }
	version, _ := slices.DeleteFunc(slices.Clone(apiVersion), isAbsent).Text()
	group, names := version[:max(0, strings.Index(version, "/"))], slices.DeleteFunc(slices.Clone(kind), isAbsent)
	for _, option := range names {
		name, _ := machine.Text(option.Is)
		if version == "" || name == "" {
			return nil
		}
		when := condition.Always
		if len(names) > 1 {
			// A branch on the kind may have ruled this one out.
			when = option.When.And(condition.IfData.Cond())
		}
		objects = append(objects, object{resource: *r.kinds.named(group, strings.TrimSuffix(name, "List")), when: when})
	}
	return objects
}

func (r *reader) objectsOfKind(gvk machine.Value) (objects []object) {
	pairs(gvk, "Kind", func(group, kind string, when condition.Cond) {
		objects = append(objects, object{resource: *r.kinds.named(group, strings.TrimSuffix(kind, "List")), when: when})
	})
	return objects
}

// kindOf gives the GroupVersionKind, whose type is given, of a typed object.
func (r *reader) kindOf(object machine.Value, gvk types.Type) machine.Value {
	return object.Map(func(term machine.Term) machine.Value {
		boxed, isBoxed := term.(machine.Boxed)
		if !isBoxed || strings.HasPrefix(program.FullName(boxed.Type), metaV1) || r.resourceOfType(boxed.Type) == nil {
			return machine.Lost
		}
		kind := r.NewCell(gvk, machine.Lost)
		r.Store(machine.Of(kind.Field("Group")), machine.Of(r.resourceOfType(boxed.Type).group))
		r.Store(machine.Of(kind.Field("Kind")), machine.Of(program.Named(boxed.Type).Name()))
		return kind.Load()
	})
}

// emptyObjects gives what a scheme makes for a GroupVersionKind.
func (r *reader) emptyObjects(gvk machine.Value) (objects machine.Value) {
	if !pairs(gvk, "Kind", func(group, kind string, when condition.Cond) {
		object := machine.Lost
		if declared := r.kinds.typeOf(group, kind); declared != nil {
			object = r.NewObject(declared.Type())
		}
		objects = machine.Join(objects, object.Under(when))
	}) {
		return machine.Join(objects, machine.Lost)
	}
	return objects
}
