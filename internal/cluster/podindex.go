package cluster

import (
	"iter"
	"slices"
	"strings"
	"sync"
)

// Bound is a pod with the index of its node.
type Bound struct {
	*Pod
	Node int32
}

// podIndex answers questions about all pods without a pass over them each time.
type podIndex struct {
	loads      []*Load
	labelled   memo[string, map[string][]Bound]
	repelling  func() []Bound
	priorities func() []int32
	names      func() map[string][]string
}

func newPodIndex(loads []*Load, unbound []*Pod) *podIndex {
	index := &podIndex{loads: loads}
	index.repelling = sync.OnceValue(func() (pods []Bound) {
		for i, load := range loads {
			for _, pod := range load.Repelling {
				pods = append(pods, Bound{pod, int32(i)})
			}
		}
		return pods
	})
	index.priorities = sync.OnceValue(func() (priorities []int32) {
		for _, load := range loads {
			if at, found := slices.BinarySearch(priorities, load.Lowest); !found && len(load.Pods) > 0 {
				priorities = slices.Insert(priorities, at, load.Lowest)
			}
		}
		return priorities
	})
	index.names = sync.OnceValue(func() map[string][]string {
		names := map[string][]string{}
		for pod := range index.all() {
			names[pod.Namespace] = append(names[pod.Namespace], pod.Name)
		}
		for _, pod := range unbound {
			names[pod.Namespace] = append(names[pod.Namespace], pod.Name)
		}
		for _, list := range names {
			slices.Sort(list)
		}
		return names
	})
	return index
}

func (x *podIndex) all() iter.Seq[Bound] {
	return func(yield func(Bound) bool) {
		for i, load := range x.loads {
			for _, pod := range load.Pods {
				if !yield(Bound{pod, int32(i)}) {
					return
				}
			}
		}
	}
}

// Pods yields every pod that holds room on a node.
func (v *View) Pods() iter.Seq[Bound] { return v.pods.all() }

// Labelled returns the bound pods that have a label with this value. The result is shared: do not change it.
func (v *View) Labelled(label, value string) []Bound {
	return v.pods.labelled.get(label, func() map[string][]Bound {
		byValue := map[string][]Bound{}
		for pod := range v.Pods() {
			if value, ok := pod.Labels.Lookup(label); ok {
				byValue[value] = append(byValue[value], pod)
			}
		}
		return byValue
	})[value]
}

// Repelling returns the bound pods with required anti-affinity. The result is shared: do not change it.
func (v *View) Repelling() []Bound { return v.pods.repelling() }

// LowestPriorities returns each priority that is the lowest on some node, in rising order.
func (v *View) LowestPriorities() []int32 { return v.pods.priorities() }

// HasPodsNamedAfter reports whether a pod's name starts like an object's, as those of the object's own pods do.
func (v *View) HasPodsNamedAfter(namespace, name string) bool {
	const kept = 40 // Controllers cut long names short.
	prefix, names := name[:min(len(name), kept)], v.pods.names()[namespace]
	at, _ := slices.BinarySearch(names, prefix)
	return at < len(names) && strings.HasPrefix(names[at], prefix)
}
