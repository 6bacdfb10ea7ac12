package golang

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/golang/program"
)

// The details of the requests that kubebuilder grants without markers.
const (
	leaderElection = "leader election"
	secureMetrics  = "secure metrics"
)

var (
	leases     = resource{group: "coordination.k8s.io", plural: "leases"}
	configMaps = resource{plural: "configmaps"}
	endpoints  = resource{plural: "endpoints"}
)

// lockKinds gives the resources of each type of lock.
var lockKinds = map[string][]resource{
	"leases": {leases}, "configmaps": {configMaps}, "endpoints": {endpoints},
	"configmapsleases": {configMaps, leases}, "endpointsleases": {endpoints, leases},
}

const lockPackage = program.ClientGo + "/tools/leaderelection/resourcelock."

// lockFields gives, for each struct that is a lock, its type and the field that names its object.
var lockFields = map[string][2]string{
	lockPackage + "LeaseLock":     {"leases", "LeaseMeta"},
	lockPackage + "ConfigMapLock": {"configmaps", "ConfigMapMeta"},
	lockPackage + "EndpointsLock": {"endpoints", "EndpointsMeta"},
}

// readOperands reads what makes requests without being called: a lock, or the filter that guards metrics.
func (s site) readOperands() {
	if boxed, isBoxed := s.instruction.(*ssa.MakeInterface); isBoxed {
		if fields, isLock := lockFields[fullName(boxed.X.Type())]; isLock {
			if made, isMadeHere := boxed.X.(*ssa.Alloc); isMadeHere {
				s.instruction = made
			}
			s.lock(lockKinds[fields[0]], s.places(boxed.X, fields[1], "Namespace"), s.names(boxed.X, fields[1], "Name"))
		}
	}
	for _, operand := range s.instruction.Operands(nil) {
		if function, isFunction := (*operand).(*ssa.Function); isFunction && function.Name() == "WithAuthenticationAndAuthorization" && !s.Follows(function.Object()) {
			reviews := []resource{{group: "authentication.k8s.io", plural: "tokenreviews"}, {group: "authorization.k8s.io", plural: "subjectaccessreviews"}}
			s.optionalIf(true).because(secureMetrics).add(request{verbs: "create", resources: reviews})
		}
	}
}

func (s site) readLockCall() {
	if !strings.HasPrefix(s.Name(), "New") || s.Parameter("lockType") < 0 {
		return
	}
	if lockType, known := s.only(s.ArgFor("lockType")); known && lockKinds[lockType] != nil {
		s.lock(lockKinds[lockType], s.places(s.ArgFor("ns")), s.names(s.ArgFor("name")))
	} else if s.Object.Pkg().Scope().Lookup("ConfigMapsLeasesResourceLock") == nil {
		// This client-go has no other lock.
		s.lock(lockKinds["leases"], s.places(s.ArgFor("ns")), s.names(s.ArgFor("name")))
	} else {
		s.unresolved("the type of the lock is known only at run time")
	}
}

func (s site) lock(resources []resource, places []evidence.Place, names []string) {
	s, places = s.because(leaderElection), ofOneObject(places)
	s.add(request{verbs: "create", resources: resources, places: places})
	s.add(request{verbs: "get update", resources: resources, places: places, names: names})
}

func (s site) readRecorder(newGroup bool) {
	if strings.HasPrefix(s.Name(), "StartRecordingToSink") {
		s.recordEvents(newGroup, anyNamespace)
	}
}

// recordEvents is optional, since a recorder logs a refusal and drops the event.
func (s site) recordEvents(newGroup bool, places []evidence.Place) {
	events := resource{plural: "events"}
	if newGroup {
		events.group = "events.k8s.io"
	}
	if s.detail == "" {
		s.detail = "event recorder"
	}
	s.optionalIf(true).add(request{verbs: "create patch", resources: []resource{events}, places: places})
}
