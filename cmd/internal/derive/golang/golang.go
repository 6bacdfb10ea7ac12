// Package golang reads the requests that a Go program makes through client-go and controller-runtime,
// by type information, and compares them with its kubebuilder markers.
package golang

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/program"
)

// Read gives the requests that the main package in a folder can reach. Of code that does not load it gives the markers.
func Read(ctx context.Context, folder string) (evidence.Evidence, error) {
	code, err := program.Load(ctx, folder)
	if _, isAmbiguous := errors.AsType[*program.SeveralMainsError](err); isAmbiguous || ctx.Err() != nil {
		return evidence.Evidence{}, fmt.Errorf("%s: %w", folder, err)
	}
	var found evidence.Evidence
	if err != nil {
		found.Unread = []evidence.Note{{At: evidence.Position{File: folder}, Text: err.Error()}}
		addMarkers(&found, markersBelow(folder))
		return found, nil //nolint:nilerr // It is in Unread, which --allow-partial excuses.
	}
	for _, fault := range code.Faults {
		note := evidence.Note{At: evidence.Position{File: fault.Package.Path()}, Text: "not read, as it does not compile for Linux without cgo: " + fault.Err.Error()}
		if fault.Package.Own {
			found.Unread = append(found.Unread, note)
		} else {
			found.Unresolved = append(found.Unresolved, note)
		}
	}
	r := &reader{Program: code, found: &found, kinds: newCatalogue(code)}
	r.caches = r.readCaches()
	for _, instruction := range code.Instructions {
		site{reader: r, instruction: instruction}.read()
	}
	addMarkers(&found, markersOf(code))
	return found, nil
}

type reader struct {
	*program.Program
	found  *evidence.Evidence
	kinds  *catalogue
	caches caches
}

// site is an instruction, and the call that it makes if it is one.
type site struct {
	*reader
	program.Call
	instruction ssa.Instruction
	// optional and detail go on each request.
	optional bool
	detail   string
}

func (s site) because(detail string) site {
	s.detail = detail
	return s
}

func (s site) optionalIf(optional bool) site {
	s.optional = s.optional || optional
	return s
}

func (s site) read() {
	s.readOperands()
	call, isCall := program.CallOf(s.instruction)
	switch {
	case !isCall:
	case !s.Follows(call.Object):
		s.readCall(call)
	case call.Receiver != nil && types.IsInterface(call.Receiver.Type()) && mayRequest(call.Name()):
		// The program's own interface may hide one of a client's.
		for _, origin := range s.Concrete(call.Receiver).Values {
			if method := methodOf(origin.Type(), call.Name()); method != nil && !s.Follows(method) {
				s.readCall(program.Call{Object: method, Signature: method.Signature(), Receiver: call.Receiver, Args: call.Args})
			}
		}
	}
}

func mayRequest(method string) bool {
	_, isTyped := typedMethods[method]
	return isTyped || slices.Contains([]string{"DeleteAllOf", "Informer", "Lister", "ForResource", "GetEventRecorderFor"}, method)
}

// methodOf gives a method of a type, or of the first of several results, or nil.
func methodOf(of types.Type, name string) *types.Func {
	if results, isTuple := of.(*types.Tuple); isTuple && results.Len() > 0 {
		of = results.At(0).Type()
	}
	object, _, _ := types.LookupFieldOrMethod(of, true, nil, name)
	method, _ := object.(*types.Func)
	return method
}

func (s site) readCall(call program.Call) {
	s.Call = call
	path := call.Package()
	switch {
	case strings.HasPrefix(path, program.ControllerRuntime):
		s.readControllerRuntime(strings.TrimPrefix(path, program.ControllerRuntime))
	case s.Declaring(call.Object).Generated:
		s.readTyped()
		s.readInformer()
	case strings.HasPrefix(path, program.ClientGo):
		s.readClientGo(strings.TrimPrefix(path, program.ClientGo))
	}
}

func (s site) readClientGo(below string) {
	switch below {
	case "/dynamic", "/metadata":
		s.readDynamic()
	case "/dynamic/dynamicinformer", "/metadata/metadatainformer":
		s.readInformer()
	case "/rest":
		s.readRequest()
	case "/scale":
		s.readScale()
	case "/tools/cache":
		s.readListWatch()
	case "/tools/leaderelection/resourcelock":
		s.readLockCall()
	case "/tools/record", "/tools/events":
		s.readRecorder(below == "/tools/events")
	default:
		s.readHelper()
	}
}

// readHelper lists a function that is handed a client, and of which nothing is known.
func (s site) readHelper() {
	for parameter := range s.Signature.Params().Variables() {
		if fullName(parameter.Type()) == program.ClientGo+"/kubernetes.Interface" {
			s.unresolved("it is handed a client, and its requests are not known")
		}
	}
}

func (s site) home() *program.Package { return s.PackageOf(s.instruction.Parent()) }

func (s site) position() evidence.Position {
	at := s.instruction.Pos()
	if !at.IsValid() {
		at = s.instruction.Parent().Pos()
	}
	return s.Position(s.home(), at)
}

func (s site) unresolved(cause string) {
	if s.Object != nil {
		cause = s.Name() + ": " + cause
	}
	s.found.Unresolvedf(s.position(), "%s", cause)
}

// request is what one call may ask for. No names mean none, and no places the cluster.
type request struct {
	verbs       string
	resources   []resource
	subresource string
	places      []evidence.Place
	names       []string
}

// add records a call's requests. Which name goes with which resource or place is not known, so of two
// lists with several entries, one becomes unknown.
func (s site) add(asked request) {
	if len(asked.names) > 1 && len(asked.resources)*len(asked.places) > 1 {
		asked.names = unknownName
	}
	if len(asked.places) > 1 && len(asked.resources) > 1 {
		asked.places = anyNamespace
	}
	// A dependency holds much that a given program never switches on.
	common := evidence.Request{At: s.position(), Optional: s.optional || !s.home().Own, Detail: s.detail}
	for _, one := range asked.resources {
		places := asked.places
		if one.clusterScoped || len(places) == 0 {
			places = clusterWide
		}
		common.Group, common.Resource = one.group, strings.TrimSuffix(one.plural+"/"+asked.subresource, "/")
		for _, common.Place = range places {
			for _, common.Name = range orNone(asked.names) {
				s.found.Add(asked.verbs, common)
			}
		}
	}
}

func orNone(names []string) []string {
	if len(names) == 0 {
		return []string{""}
	}
	return names
}
