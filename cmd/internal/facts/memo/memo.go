// Package memo remembers the results of pure functions, so that the renders of one chart share their parsing.
package memo

import "sync"

// size bounds the memory that random content, such as generated keys, can take.
const size = 4096

// Of returns a function that computes the result for each key once. It is safe for concurrent use.
func Of[K comparable, V any](compute func(K) V) func(K) V {
	var mutex sync.Mutex
	results := map[K]func() V{}
	return func(key K) V {
		mutex.Lock()
		result, known := results[key]
		if !known {
			if len(results) >= size {
				clear(results)
			}
			result = sync.OnceValue(func() V { return compute(key) })
			results[key] = result
		}
		mutex.Unlock()
		return result()
	}
}
