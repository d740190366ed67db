package cluster

import (
	"iter"
	"sync"
)

// memo keeps results for concurrent readers. Users' text chooses the keys, so it starts afresh when it is full.
type memo[K comparable, V any] struct {
	mu      sync.RWMutex
	results map[K]func() V
}

func (m *memo[K, V]) get(key K, build func() V) V {
	const maxResults = 256
	m.mu.RLock()
	result := m.results[key]
	m.mu.RUnlock()
	if result == nil {
		m.mu.Lock()
		result = m.results[key]
		if result == nil {
			if m.results == nil || len(m.results) >= maxResults {
				m.results = map[K]func() V{}
			}
			result = sync.OnceValue(build)
			m.results[key] = result
		}
		m.mu.Unlock()
	}
	return result()
}

// take removes a result and returns it.
func (m *memo[K, V]) take(key K) (value V, ok bool) {
	m.mu.Lock()
	result, ok := m.results[key]
	delete(m.results, key)
	m.mu.Unlock()
	if ok {
		value = result()
	}
	return value, ok
}

// values returns the results so far.
func (m *memo[K, V]) values() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		m.mu.RLock()
		defer m.mu.RUnlock()
		for key, result := range m.results {
			if !yield(key, result()) {
				return
			}
		}
	}
}
