package facts

import "sync"

// memo remembers the results of a pure function. Its zero value is ready, and safe for concurrent use.
type memo[K comparable, V any] struct {
	mutex   sync.Mutex
	results map[K]func() V
}

// memoSize bounds the memory that random content, such as generated keys, can take.
const memoSize = 4096

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	m.mutex.Lock()
	result, known := m.results[key]
	if !known {
		if m.results == nil || len(m.results) >= memoSize {
			m.results = map[K]func() V{}
		}
		result = sync.OnceValue(func() V { return compute(key) })
		m.results[key] = result
	}
	m.mutex.Unlock()
	return result()
}
