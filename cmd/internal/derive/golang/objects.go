package golang

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/golang/program"
)

// object is a value that is handed to controller-runtime, and its resource.
type object struct {
	resource
	value        ssa.Value
	unstructured bool
}

const unknownKind = "the kind is known only at run time"

func resourcesOf(objects []object) []resource {
	resources := make([]resource, len(objects))
	for i, one := range objects {
		resources[i] = one.resource
	}
	return resources
}

// objects gives what a client.Object or ObjectList may be, and lists the call if that is not all.
func (s site) objects(value ssa.Value, path ...string) []object {
	origins := s.Concrete(value, path...)
	if origins.Unknown || len(origins.Values) == 0 {
		s.unresolved(unknownKind)
	}
	var objects []object
	for _, origin := range origins.Values {
		switch name := fullName(origin.Type()); {
		case name == program.ControllerRuntime+"/pkg/source.Kind":
			objects = append(objects, s.objects(origin, "Type")...)
		case strings.HasPrefix(name, program.ControllerRuntime+"/pkg/source."):
			// Any other source makes no request by itself.
		case strings.HasPrefix(name, "k8s.io/apimachinery/pkg/apis/meta/v1"):
			for _, one := range s.objectsToldKind(origin) {
				objects = append(objects, object{one.resource, origin, strings.Contains(name, "Unstructured")})
			}
		default:
			if found := s.resourceOfValue(origin); found != nil {
				objects = append(objects, object{resource: *found, value: origin})
			} else {
				s.unresolved(unknownKind)
			}
		}
	}
	return objects
}

// resourceOfValue gives the resource of a typed object, or of the apply configuration for one, or nil.
func (r *reader) resourceOfValue(value ssa.Value) *resource {
	named := program.Named(value.Type())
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

// objectsToldKind gives the kinds that an Unstructured or PartialObjectMetadata is given where it is made.
func (s site) objectsToldKind(value ssa.Value) []object {
	origins := s.Origins(value)
	var objects []object
	for _, made := range origins.Values {
		told := s.kindsToldTo(made)
		objects, origins.Unknown = append(objects, told...), origins.Unknown || len(told) == 0
	}
	if origins.Unknown {
		s.unresolved(unknownKind)
	}
	return objects
}

func (s site) kindsToldTo(made ssa.Value) []object {
	setters := map[string]ssa.Value{}
	collectSetters(made, setters)
	if gvk := setters["SetGroupVersionKind"]; gvk != nil {
		return s.objectsOfKind(gvk)
	}
	version, knowsVersion := s.only(setters["SetAPIVersion"])
	kind, knowsKind := s.only(setters["SetKind"])
	if setters["SetKind"] == nil {
		version, knowsVersion = s.only(made, "TypeMeta", "APIVersion")
		kind, knowsKind = s.only(made, "TypeMeta", "Kind")
	}
	if !knowsVersion || !knowsKind || kind == "" {
		return nil
	}
	group := version[:max(0, strings.Index(version, "/"))]
	return []object{{resource: *s.kinds.named(group, strings.TrimSuffix(kind, "List"))}}
}

// collectSetters gathers the argument of each method that is called on an object, or on what it embeds.
func collectSetters(holder ssa.Value, setters map[string]ssa.Value) {
	if holder.Referrers() == nil {
		return
	}
	for _, use := range *holder.Referrers() {
		if call, isCall := program.CallOf(use); isCall && call.Receiver == holder {
			setters[call.Name()] = call.Arg(0)
		} else if embedded, isField := use.(*ssa.FieldAddr); isField {
			collectSetters(embedded, setters)
		}
	}
}

func (s site) objectsOfKind(gvk ssa.Value) []object {
	pairs, complete := s.pairs(gvk, "Kind")
	if !complete {
		s.unresolved(unknownKind)
	}
	objects := make([]object, len(pairs))
	for i, pair := range pairs {
		objects[i].resource = *s.kinds.named(pair[0], strings.TrimSuffix(pair[1], "List"))
	}
	return objects
}
