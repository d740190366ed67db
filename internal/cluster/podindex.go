package cluster

import (
	"iter"
	"slices"
	"strings"
	"sync"
)

// BoundPod is a pod with the index of its node.
type BoundPod struct {
	*Pod
	Node int32
}

// podIndex answers questions about all pods without a pass over them each time.
type podIndex struct {
	usages           []*NodeUsage
	labelled         memo[string, map[string][]BoundPod]
	withAntiAffinity func() []BoundPod
	priorities       func() []int32
	names            func() map[string][]string
}

func newPodIndex(usages []*NodeUsage, unbound []*Pod) *podIndex {
	index := &podIndex{usages: usages}
	index.withAntiAffinity = sync.OnceValue(func() (pods []BoundPod) {
		for i, usage := range usages {
			for _, pod := range usage.PodsWithAntiAffinity {
				pods = append(pods, BoundPod{pod, int32(i)})
			}
		}
		return pods
	})
	index.priorities = sync.OnceValue(func() (priorities []int32) {
		for _, usage := range usages {
			if at, found := slices.BinarySearch(priorities, usage.LowestPriority); !found && len(usage.Pods) > 0 {
				priorities = slices.Insert(priorities, at, usage.LowestPriority)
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

func (x *podIndex) all() iter.Seq[BoundPod] {
	return func(yield func(BoundPod) bool) {
		for i, usage := range x.usages {
			for _, pod := range usage.Pods {
				if !yield(BoundPod{pod, int32(i)}) {
					return
				}
			}
		}
	}
}

// Pods yields every pod that holds room on a node.
func (v *View) Pods() iter.Seq[BoundPod] { return v.pods.all() }

// Labelled returns the bound pods that have a label with this value. The result is shared: do not change it.
func (v *View) Labelled(label, value string) []BoundPod {
	return v.pods.labelled.get(label, func() map[string][]BoundPod {
		byValue := map[string][]BoundPod{}
		for pod := range v.Pods() {
			if value, ok := pod.Labels.Lookup(label); ok {
				byValue[value] = append(byValue[value], pod)
			}
		}
		return byValue
	})[value]
}

// PodsWithAntiAffinity returns the bound pods with required anti-affinity. The result is shared: do not change it.
func (v *View) PodsWithAntiAffinity() []BoundPod { return v.pods.withAntiAffinity() }

// LowestPriorities returns each priority that is the lowest on some node, in rising order.
func (v *View) LowestPriorities() []int32 { return v.pods.priorities() }

// HasPodsNamedAfter reports whether a pod's name starts like an object's, as those of the object's own pods do.
func (v *View) HasPodsNamedAfter(namespace, name string) bool {
	const kept = 40 // Controllers cut long names short.
	prefix, names := name[:min(len(name), kept)], v.pods.names()[namespace]
	at, _ := slices.BinarySearch(names, prefix)
	return at < len(names) && strings.HasPrefix(names[at], prefix)
}
