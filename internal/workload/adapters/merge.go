package adapters

import (
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

// change pairs a part of a pod with the place where new values for its fields are written.
type change struct {
	set            *workload.PodSet
	inPod, written *field.Path
}

func replace[T any](c change, name string, target *T, value T, given bool) {
	if given {
		*target = value
		c.set.WrittenAt(c.inPod.Child(name), c.written.Child(name))
	}
}

// mergeResources lays amounts, which are written under the given name, over those of a container.
func mergeResources(c change, name string, container *corev1.Container, resources *corev1.ResourceRequirements) {
	if resources == nil {
		return
	}
	container.Resources.Requests = cluster.WithDefaults(resources.Requests, container.Resources.Requests)
	container.Resources.Limits = cluster.WithDefaults(resources.Limits, container.Resources.Limits)
	c.set.WrittenAt(c.inPod.Child("resources"), c.written.Child(name))
}

func mergeMap(c change, name string, target *map[string]string, entries map[string]string) {
	if len(entries) > 0 {
		replace[map[string]string](c, name, target, labels.Merge(*target, entries), true)
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		c.set.WrittenAt(c.inPod.Child(name).Key(key), c.written.Child(name).Key(key))
	}
}

// upsert puts each item in the place of the one with its key, or at the end.
func upsert[T any](c change, name string, target *[]T, items []T, key func(T) string) {
	if len(items) == 0 {
		return
	}
	positions := make(map[string]int, len(*target))
	for i, item := range *target {
		positions[key(item)] = i
	}
	for i, item := range items {
		at, ok := positions[key(item)]
		if !ok {
			at = len(*target)
			*target = append(*target, item)
		}
		(*target)[at], positions[key(item)] = item, at
		c.set.WrittenAt(c.inPod.Child(name).Index(at), c.written.Child(name).Index(i))
	}
}

// overlay sets the fields that the patch has, at any depth, and keeps the others. Decoding onto a value does just that.
func overlay[T any](c change, name string, target **T, patch *T) {
	if patch == nil {
		return
	}
	if text, err := json.Marshal(patch); err == nil && json.Unmarshal(text, target) == nil {
		c.set.WrittenAt(c.inPod.Child(name), c.written.Child(name))
	}
}

func envName(variable corev1.EnvVar) string { return variable.Name }

// appendItems adds to a list of the pod the items of a list that is written elsewhere.
func appendItems[T any](s *workload.PodSet, inPod *field.Path, target *[]T, items []T, written *field.Path) {
	for i := range items {
		s.WrittenAt(inPod.Index(len(*target)+i), written.Index(i))
	}
	*target = append(slices.Clip(*target), items...)
}

// withEntry returns a copy of a map with one more entry.
func withEntry[M ~map[K]V, K comparable, V any](entries M, key K, value V) M {
	with := make(M, len(entries)+1)
	maps.Copy(with, entries)
	with[key] = value
	return with
}
