package interp

import (
	"slices"
	"sync"
)

// Element is the name under which a list's key holds all its elements.
const Element = "[]"

// Key is a path into a render's data. Keys that descend from one root are equal when their paths are.
// The zero Key is a root.
type Key struct {
	parent   *Key
	name     string
	children sync.Map
}

// Child returns the key of an entry. A nil key has nil children.
func (k *Key) Child(name string) *Key {
	if k == nil {
		return nil
	}
	child, ok := k.children.Load(name)
	if !ok {
		child, _ = k.children.LoadOrStore(name, &Key{parent: k, name: name})
	}
	return child.(*Key)
}

// Path returns the names that lead from the root to the key.
func (k *Key) Path() []string {
	var names []string
	for ; k != nil && k.parent != nil; k = k.parent {
		names = append(names, k.name)
	}
	slices.Reverse(names)
	return names
}

func (k *Key) resolve(top map[string]any) (found any, present bool) {
	if k.parent == nil {
		return top, true
	}
	holder, _ := k.parent.resolve(top)
	table, _ := asTable(holder)
	found, present = table[k.name]
	return found, present
}

// inValues tells the chart's values from the other built-in objects.
func (k *Key) inValues() bool {
	for ; k != nil; k = k.parent {
		if k.name == "Values" {
			return true
		}
	}
	return false
}

// Holder returns the key of the list, if this is the key of its elements, and otherwise the key itself.
func (k *Key) Holder() *Key {
	if k.name == Element {
		return k.parent
	}
	return k
}
