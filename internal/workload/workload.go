// Package workload turns each kind of object that makes pods into pod sets, so that nothing later asks for the kind.
package workload

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload/commandline"
)

// QueueLabel names the LocalQueue of a workload that Kueue manages.
const QueueLabel = "kueue.x-k8s.io/queue-name"

// Workload is the pods that one object asks for.
type Workload struct {
	Sets []*PodSet
	// Gang is set when the Needed pods of all sets of one stage must be placed at once. Otherwise each set starts alone.
	Gang bool
	// Groups, when above 1, is how many times the object asks for the Needed pods of all sets. Each group starts alone.
	Groups int32
	// Finishes is set for work that runs to completion, as opposed to a server.
	Finishes bool
	// EveryNode is set for a DaemonSet, whose count is the cluster's to decide.
	EveryNode bool
	// Queue is the LocalQueue that the object names, and QueuePath where.
	Queue     string
	QueuePath *field.Path
	// Scheduler names what places the pods, when that is not kube-scheduler.
	Scheduler string
	// Unmodelled, when not empty, says why it cannot be known whether pods that fit would start.
	Unmodelled string
	// Elsewhere is set when the pods may be made in another cluster, so that this one's nodes prove nothing.
	Elsewhere bool
	// Suspended, when not empty, says what in the object itself keeps it from starting now, and SuspendedPath where.
	Suspended     string
	SuspendedPath *field.Path
	// Owns reports whether a pod of the same namespace belongs to the object, and so does not count against its update.
	Owns func(*cluster.Pod) bool
	// Env has variables that the operator sets in every main container, where their value is the same in all pods.
	Env map[string]string
	// SkippedByKueue is set when Kueue leaves the object alone whatever its labels say.
	SkippedByKueue bool
}

// Together groups the sets whose pods must have nodes at the same time. Sets that count none are left out.
func (w *Workload) Together(count func(*PodSet) int32) (groups [][]*PodSet) {
	for _, set := range w.Sets {
		if count(set) == 0 {
			continue
		}
		at := slices.IndexFunc(groups, func(group []*PodSet) bool { return w.Gang && group[0].Stage == set.Stage })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], set)
	}
	return groups
}

// PodSet is a number of alike pods.
type PodSet struct {
	// Name is the role ("worker"), as Kueue names the pod set: "main" where there is only one.
	Name string
	// Count is how many pods the object asks for, and CountPath where it says so.
	Count     int32
	CountPath *field.Path
	// Needed is how many must be placed for the work to begin. With 0, the work begins without this set.
	Needed int32
	// Queued is how many Kueue admits as one unit.
	Queued int32
	// Stage orders sets that need not be on nodes at the same time. Kueue counts all stages against quota.
	Stage int
	// TopologyKey, when set, is a node label of which the nodes of all the set's pods must have one value.
	TopologyKey string
	// OwnedByOther marks pods that start with this object's but are another object's, which gets their findings.
	OwnedByOther bool
	// Partial marks a template of which only a part is known, so that nothing follows from what it lacks.
	Partial bool

	// Template is the pod as its controller would send it: as written, with the operator's additions and defaults.
	// It may share memory with the object, so copy before changing it.
	Template *corev1.PodTemplateSpec
	// Labels are what the controller adds to the template's labels.
	Labels map[string]string
	// Path is where the template is written. It is nil for a Pod, which is its own template.
	Path *field.Path
	// Origins lists the parts of the pod that are written somewhere other than below Path.
	Origins []Origin

	// Pod is the template after the API server's defaults and admission plugins. Admit sets it and what follows.
	Pod *corev1.Pod
	// Requests is what the scheduler counts for one pod.
	Requests cluster.Amounts
	// PriorityKnown is false when the pod's PriorityClass could not be looked up.
	PriorityKnown bool

	// lateInitContainers counts the init containers, at the end of the list, that Kueue does not see.
	lateInitContainers int
	// commands holds what Workload.Commands has read, by container.
	commands map[int][]commandline.Command
}

// Set returns the pod set of a name, or nil.
func (w *Workload) Set(name string) *PodSet {
	for _, set := range w.Sets {
		if set.Name == name {
			return set
		}
	}
	return nil
}

// Pods returns how many pods the object asks for in all.
func (w *Workload) Pods() int64 {
	var pods int64
	for _, set := range w.Sets {
		pods += int64(set.Count)
	}
	return pods
}
