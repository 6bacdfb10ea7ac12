package golang

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/models"
	"scopecheck/cmd/internal/derive/golang/program"
	"scopecheck/cmd/internal/safefs"
)

// analyse runs the program in a folder, from which its positions are spelt. It reports whether what it finds holds for
// as long as the code in the checkout stays the same.
func (r *Reader) analyse(ctx context.Context, folder string, checkout safefs.Checkout) (found evidence.Evidence, isLasting bool, err error) {
	code, err := r.loader.Load(ctx, folder)
	if _, isAmbiguous := errors.AsType[*program.SeveralMainsError](err); isAmbiguous || ctx.Err() != nil {
		return found, false, err
	}
	if err != nil {
		found.Unread = []evidence.Note{{At: wholeProgram, Text: err.Error()}}
		addMarkers(&found, markersBelow(folder, func(file string) string { return program.Relative(folder, file) }))
		return found, false, nil //nolint:nilerr // The evidence says that it was not read.
	}
	for _, fault := range code.Faults {
		note := evidence.Note{At: fault.At, Text: "its package was not read, as it does not compile for Linux without cgo: " + fault.Err.Error()}
		if fault.Package.Own {
			found.Unread = append(found.Unread, note)
		} else {
			found.Unresolved = append(found.Unresolved, note)
		}
	}
	for _, file := range code.LeftOut {
		found.Unresolvedf(file, "the file was not read, as it takes cgo or a build tag")
	}
	if err := run(ctx, code, &found); err != nil {
		return evidence.Evidence{}, false, err
	}
	escapesDigest := func(pkg *program.Package) bool { return pkg.Own && !isDigested(checkout, pkg.Folder) }
	return found, len(found.Unread) == 0 && !slices.ContainsFunc(code.Packages, escapesDigest), nil
}

func run(ctx context.Context, code *program.Program, found *evidence.Evidence) (err error) {
	defer func() {
		// Code that the machine cannot bear must not end the check of a chart that only lies beside it.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("scopecheck failed to follow the program: %v", fault)
		}
	}()
	r := newReader(machine.New(code))
	if !r.Run(ctx, models.For(r.Machine), r.read) {
		found.Unresolvedf(wholeProgram, "the program is too large to be followed to its end")
	}
	r.conclude(found)
	return context.Cause(ctx)
}

// wholeProgram is the position of what concerns no one line.
var wholeProgram = evidence.Position{File: "."}

func (r *reader) conclude(found *evidence.Evidence) {
	found.Requests, found.Cases = r.ledger.requests(), r.ledger.cases()
	found.Unresolved = append(found.Unresolved, r.ledger.unresolved...)
	if len(found.Requests) == 0 && r.typeNamed(program.ClientGo+"/rest", "Config") != nil {
		found.Unresolvedf(wholeProgram, "it imports a Kubernetes client, but no request was found")
	}
	addMarkers(found, markersOf(r.Machine))
}

// reader is the model of the Kubernetes clients.
type reader struct {
	*machine.Machine
	kinds  *catalogue
	ledger *ledger
	// managers holds every controller-runtime manager that has been made.
	managers machine.Value
	// accounts and caches remember, of what libraries made, whether it asks as the pod, and which cache it reads.
	accounts map[*machine.Made]condition.Cond
	caches   map[*machine.Made]machine.Value
}

func newReader(m *machine.Machine) *reader {
	return &reader{
		Machine: m, kinds: newCatalogue(m.Program), ledger: newLedger(),
		accounts: map[*machine.Made]condition.Cond{}, caches: map[*machine.Made]machine.Value{},
	}
}

// site is a call, and what goes on each of its requests.
type site struct {
	*reader
	machine.Call
	optional bool
	detail   string
	role     evidence.Role
	// isAdrift says that it is not known whose client makes the call.
	isAdrift bool
}

func (s site) because(detail string) site {
	s.detail = detail
	return s
}

// optionally marks requests whose refusal the program outlives, or that only some clusters check.
func (s site) optionally(detail string) site {
	s.optional, s.detail = true, detail
	return s
}

// read records the requests of a call. It gives the result of one whose answer matters, and leaves others to the machine.
func (r *reader) read(call machine.Call) (result machine.Value, isKnown bool) {
	s, path := site{reader: r, Call: call}, call.Package()
	switch {
	case r.Follows(call.Object):
		return nil, false
	case path == metaV1 && call.Name() == "NewControllerRef":
		s.readOwner(s.objectsOfKind(s.Arg(1)))
	case call.Name() == "GVKForObject" && strings.HasPrefix(path, program.ControllerRuntime):
		result = call.Results(s.kindOf(s.Arg(0), call.Signature.Results().At(0).Type()), machine.Zero)
	case call.Name() == "New" && call.Owner() == "Scheme":
		result = call.Results(s.emptyObjects(s.Arg(0)), machine.Zero)
	case isProbe(call):
		result = probed(call)
	case strings.HasPrefix(path, program.ControllerRuntime):
		result = s.asPod(func(s site) machine.Value {
			return s.readControllerRuntime(strings.TrimPrefix(path, program.ControllerRuntime))
		})
	case r.Declaring(call.Object).Generated:
		result = s.asPod(func(s site) machine.Value { s.readInformer(); return s.readTyped() })
	case strings.HasPrefix(path, program.ClientGo):
		result = s.asPod(func(s site) machine.Value { return s.readClientGo(strings.TrimPrefix(path, program.ClientGo)) })
	}
	return result, result != nil
}

func (s site) readClientGo(below string) machine.Value {
	switch below {
	case "/dynamic", "/metadata":
		return s.readDynamic()
	case "/dynamic/dynamicinformer", "/metadata/metadatainformer":
		s.readInformer()
	case "/rest":
		s.readRequest()
	case "/scale":
		s.readScale()
	case "/tools/cache":
		s.readListWatch()
	case "/tools/leaderelection":
		s.readElector()
	case "/tools/leaderelection/resourcelock":
		s.readLockCall()
	case "/tools/record", "/tools/events":
		s.readRecorder(below == "/tools/events")
	default:
		s.readHelper()
	}
	return nil
}

// readHelper lists a function that is handed a client, and of which nothing is known.
func (s site) readHelper() {
	for parameter := range s.Signature.Params().Variables() {
		if program.FullName(parameter.Type()) == program.ClientGo+"/kubernetes.Interface" {
			s.unresolved("it is handed a client, and its requests are not known")
		}
	}
}

// isProbe reports whether a call asks what the cluster serves.
func isProbe(call machine.Call) bool {
	path, name := call.Package(), call.Name()
	return path == program.ClientGo+"/discovery" && (strings.HasPrefix(name, "Server") || name == "IsResourceEnabled") ||
		call.Owner() == "RESTMapper" && path == "k8s.io/apimachinery/pkg/api/meta"
}

var (
	served = machine.Of(machine.Unknown{Doubt: condition.IfServed})
	// unlessServed is the error of a question about one API.
	unlessServed = machine.Join(machine.Zero, machine.Of(machine.Failure{})).Under(condition.IfServed.Cond())
)

func probed(call machine.Call) machine.Value {
	asksForOne := call.Owner() == "RESTMapper" || strings.Contains(call.Name(), "ForGroupVersion") || call.Name() == "ServerSupportsVersion"
	if asksForOne {
		return call.Results(served, unlessServed)
	}
	return call.Results(served, machine.MayFail(condition.IfData))
}

// position gives the place in the user's code that makes a call, and the dependency that it goes through, if any.
func (s site) position() (at evidence.Position, through string) {
	here, own := s.Sites()
	if own.Package == nil {
		own = here
	}
	if here.Package == nil {
		return evidence.Position{}, ""
	}
	if !here.Package.Own {
		through = here.Package.Path()
	}
	return s.Position(own.Package, own.At), through
}

func (s site) unresolved(cause string) {
	at, through := s.position()
	if through != "" {
		cause += ", in " + through
	}
	s.ledger.addUnresolved(evidence.Note{At: at, Text: s.Name() + ": " + cause}, s.When())
}

// request is what one call may ask for. No names mean none, and no namespaces the cluster.
type request struct {
	verbs       string
	resource    resource
	subresource string
	namespaces  machine.Value
	names       machine.Value
	// isForOne marks a request that cannot be made in all namespaces at once.
	isForOne bool
}

// add records a request under the condition of the call.
func (s site) add(asked request) {
	s.Note()
	common := s.common()
	common.Group, common.Resource = asked.resource.group, strings.TrimSuffix(asked.resource.plural+"/"+asked.subresource, "/")
	places := placesOf(asked.namespaces, asked.isForOne)
	s.ledger.clusterScoped[common.Spelling()] = asked.resource.clusterScoped || common.Placed().Place == evidence.ClusterWide
	if s.ledger.clusterScoped[common.Spelling()] || asked.namespaces == nil {
		places = []place{{when: condition.Always, Place: evidence.ClusterWide}}
	}
	names := namesOf(asked.names)
	// Which name goes with which place is not known.
	if len(names) > 1 && len(places) > 1 {
		names = namesOf(machine.Lost)
	}
	for _, name := range names {
		common.Name = name.text
		s.ledger.add(asked.verbs, common, s.When().And(name.when), places, s.isAdrift)
	}
}

func (s site) common() evidence.Request {
	at, through := s.position()
	common := evidence.Request{At: at, Optional: s.optional, Detail: s.detail, Role: s.role}
	if !s.optional && s.IsErrorBorne("IsForbidden") {
		common.Optional, common.Detail = true, strings.TrimPrefix(s.detail+", which expects a refusal", ", which ")
	}
	if through != "" {
		// A dependency holds much that is switched in ways that are not followed.
		common.Optional, common.Detail = true, strings.TrimPrefix(s.detail+" in "+through, " ")
	}
	return common
}
