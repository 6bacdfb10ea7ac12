package requests

import (
	"cmp"
	"slices"

	"scopecheck/cmd/internal/model/manifest"
)

// deed is something that a script does to an object, and that tells whether the object exists.
type deed int

const (
	nothing deed = iota
	made
	deleted
	// copied is a get that prints the manifest, and probed any other.
	copied
	probed
)

type objectKey struct{ group, resource, namespace, name string }

// event is a deed of the call at a position in the trace.
type event struct {
	position int
	deed     deed
}

// history holds what a script does to each object, in order.
type history map[objectKey][]event

func (c command) keyOf(t target, name string) objectKey {
	key := objectKey{group: t.kind.Group, resource: t.kind.Resource, name: name}
	if t.kind.Namespaced {
		key.namespace = cmp.Or(t.namespace, c.Namespace)
	}
	return key
}

func (c command) did(what deed, t target) {
	if c.on("dry-run") {
		return
	}
	for _, name := range t.names {
		key := c.keyOf(t, name)
		c.history[key] = append(c.history[key], event{c.position, what})
	}
}

// presence is what is known of whether an object exists when a script applies it.
type presence int

const (
	presentOrAbsent presence = iota
	present
	absent
	// sameEachTime means that the script applies it only after a look at whether it exists.
	sameEachTime
)

func (c command) presenceOf(t target) presence {
	before, after := c.deedsAround(t)
	switch {
	case before == deleted:
		return absent
	case before == made, before == copied && !c.call.Conditional, t.subresource != "":
		return present
	case c.Input.holds(t.kind, cmp.Or(t.namespace, c.Namespace), t.names[0]):
		return present
	case after == deleted:
		return absent
	case before != nothing && c.call.Conditional:
		return sameEachTime
	default:
		return presentOrAbsent
	}
}

// deedsAround gives what the script last did to an object, and how it next changes it.
func (c command) deedsAround(t target) (before, after deed) {
	for _, one := range c.whole[c.keyOf(t, t.names[0])] {
		switch {
		case one.position < c.position && (one.deed != probed || before == nothing):
			before = one.deed
		case one.position > c.position && slices.Contains([]deed{made, deleted}, one.deed):
			return before, one.deed
		}
	}
	return before, nothing
}

// manifestOf finds an object among those that the script has written so far, or else in the input.
func (c command) manifestOf(t target) (manifest.Object, bool) {
	if object, found := c.written[c.keyOf(t, t.each().names[0])]; found {
		return object, true
	}
	return c.Input.find(t.kind, cmp.Or(t.namespace, c.Namespace), t.each().names[0])
}
