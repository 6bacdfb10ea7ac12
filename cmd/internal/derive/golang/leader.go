package golang

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive/condition"
	"scopecheck/cmd/internal/derive/golang/machine"
	"scopecheck/cmd/internal/derive/golang/program"
)

// The details of the requests that kubebuilder grants without markers.
const (
	leaderElection = "leader election"
	secureMetrics  = "secure metrics"
	ownerReference = "owner reference"
)

const eventRecorder = "event recorder"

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

// readElector reads a lock that the program has put together itself.
func (s site) readElector() {
	for _, option := range s.ArgFor("lec").At("Lock") {
		boxed, _ := option.Is.(machine.Boxed)
		if fields, isLock := lockFields[program.FullName(boxed.Type)]; isLock {
			held := machine.Of(boxed).At(fields[1])
			s.Under(option.When.And(s.ownAccount(machine.Of(boxed).At("Client"))), func() { s.lock(fields[0], held.At("Namespace"), held.At("Name")) })
		}
	}
}

func (s site) readLockCall() {
	if strings.HasPrefix(s.Name(), "New") && s.Parameter("lockType") >= 0 {
		s.locks(s.ArgFor("lockType"), "leases", s.ArgFor("ns"), s.ArgFor("name"))
	}
}

// locks records each type of lock that a value may name. One that is not known is taken to be the usual one.
func (s site) locks(lockType machine.Value, usual string, namespace, name machine.Value) {
	for _, option := range lockType {
		named, isConstant := machine.Text(option.Is)
		if lockKinds[named] == nil {
			named = usual
		}
		if !isConstant && s.typeNamed(strings.TrimSuffix(lockPackage, "."), "ConfigMapsLeasesResourceLock") != nil {
			option.When = option.When.And(condition.IfConfigured.Cond())
		}
		s.Under(option.When, func() { s.lock(named, namespace, name) })
	}
}

func (s site) lock(lockType string, namespace, name machine.Value) {
	for _, of := range lockKinds[lockType] {
		s.because(leaderElection).add(request{verbs: "create", resource: of, namespaces: namespace, isForOne: true})
		s.because(leaderElection).add(request{verbs: "get update", resource: of, namespaces: namespace, names: name, isForOne: true})
	}
}

func (s site) readRecorder(newGroup bool) {
	switch name := s.Name(); {
	case strings.HasPrefix(name, "StartRecordingToSink"):
		s.optionally(eventRecorder).recordEvents(newGroup, machine.Lost)
	case strings.HasPrefix(name, "Event") && s.Owner() == "EventRecorder":
		s.readEvent()
	}
}

// readEvent reads an event of a manager's recorder, which goes to the namespace of its object.
func (s site) readEvent() {
	s.eachMaker(s.Receiver, func(getter *machine.Made) {
		namespace := s.Arg(0).At("Namespace")
		if strings.HasPrefix(getter.Name(), "GetEventRecorder") && slices.Equal(namespace, machine.Watched) {
			s.optionally(eventRecorder).recordEvents(getter.Name() == "GetEventRecorder", namespace)
		}
	})
}

// recordEvents is for an optional site, since a recorder logs a refusal and drops the event.
func (s site) recordEvents(newGroup bool, namespace machine.Value) {
	events := resource{plural: "events"}
	if newGroup {
		events.group = "events.k8s.io"
	}
	s.add(request{verbs: "create patch", resource: events, namespaces: namespace, isForOne: true})
}
