package cluster

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/kinds"
)

// Retain deletes the objects of a kind for which keep is false: those that went while a watch was broken.
func (s *Store) Retain(kind *kinds.Kind, keep func(namespace, name string) bool) {
	for _, k := range s.keys(kind) {
		if !keep(k.namespace, k.name) {
			s.Delete(kind, k.namespace, k.name)
		}
	}
}

func (s *Store) keys(kind *kinds.Kind) []key {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch kind {
	case kinds.For[corev1.Pod]():
		return slices.Collect(maps.Keys(s.pods))
	case kinds.For[corev1.Node]():
		var keys []key
		for name := range s.nodes {
			keys = append(keys, key{name: name})
		}
		return keys
	}
	return slices.Collect(maps.Keys(s.objects[kind]))
}
