// Package memo remembers the results of pure functions, so that the renders of one chart share their parsing.
package memo

import "sync"

// size bounds the memory that random content, such as generated keys, can take.
const size = 2048

// Table holds results by key. Its zero value is ready, and safe for concurrent use.
type Table[K comparable, V any] struct {
	mutex   sync.Mutex
	results map[K]func() V
}

// Get gives the result for a key, and computes it if it is new.
func (t *Table[K, V]) Get(key K, compute func() V) V {
	t.mutex.Lock()
	result, known := t.results[key]
	if !known {
		if t.results == nil || len(t.results) >= size {
			t.results = map[K]func() V{}
		}
		result = sync.OnceValue(compute)
		t.results[key] = result
	}
	t.mutex.Unlock()
	return result()
}

// Of returns a function that computes the result for each key once.
func Of[K comparable, V any](compute func(K) V) func(K) V {
	var table Table[K, V]
	return func(key K) V { return table.Get(key, func() V { return compute(key) }) }
}
