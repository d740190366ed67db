// Package workload describes the pods that an object asks for, so that later stages need not ask for its kind.
// The package adapters converts each kind.
package workload

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// Context is what decides an object's pods besides the object.
type Context struct {
	Namespace string
	Cluster   *cluster.View
	Policy    *v1alpha1.PolicySpec
}

// GangAnnotation, with the value "true", says that a Job's or JobSet's pods need each other.
const GangAnnotation = "willrun.dev/gang"

// Workload is the pods that one object asks for.
type Workload struct {
	Sets []*PodSet
	// Gang is set when the Needed pods of all sets of one stage must be placed at once. Otherwise each set starts alone.
	Gang bool
	// OrderUnknown is set when the sets may also run one after another, so that only each alone is sure to be needed.
	OrderUnknown bool
	// Groups, when above 1, is how many times the object asks for the Needed pods of all sets. Each group starts alone.
	Groups int32
	// Finishes is set for work that runs to completion, as opposed to a server.
	Finishes bool
	// StartsNothing is set for an object that only describes pods, or is stopped. They are checked, and not placed.
	StartsNothing bool
	// Scheduled is set for an object that makes its pods at certain times, and not when it is applied.
	Scheduled bool
	// Group, when set, is the same in the objects of a namespace that each stand for all of these pods.
	Group string
	// EveryNode is set for a DaemonSet, whose count is the cluster's to decide.
	EveryNode bool
	Queueing
	// Scheduler names what places the pods, when that is not kube-scheduler.
	Scheduler string
	// Suspended, when not empty, says what in the object itself keeps it from starting now, and SuspendedPath where.
	Suspended     string
	SuspendedPath *field.Path
	// Assumptions are what the adapter cannot tell about the pods.
	Assumptions []diag.Assumption
	// Owns reports whether a pod of the same namespace belongs to the object, and so does not count against its update.
	Owns func(*cluster.Pod) bool
	// Env has variables that the operator sets in every main container, where their value is the same in all pods.
	Env map[string]string
	// CreatedClaims names the PersistentVolumeClaims that the operator creates for the object.
	CreatedClaims []string
	// Parts are the whole objects within the object, which its operator creates.
	Parts []Part
}

// Part is an object that is written within another.
type Part struct {
	Kind, Name string
	Path       *field.Path
	JSON       []byte
}

// Creates reports whether an object is among the Parts.
func (w *Workload) Creates(kind, name string) bool {
	return slices.ContainsFunc(w.Parts, func(part Part) bool { return part.Kind == kind && part.Name == name })
}

// Queueing is how an object meets a queue.
type Queueing struct {
	// Queue is the queue that the object names, and QueuePath where.
	Queue     string
	QueuePath *field.Path
	QueueMode QueueMode
	// PodsMayBeQueued is set for a kind whose pods a queue may take one by one, by their own labels.
	PodsMayBeQueued bool
	// GangWhenQueued is set for pods that are taken to need each other once a queue admits them as one unit.
	GangWhenQueued bool
	// StaysSuspended is set when a queue does not resume the object, as it does a job.
	StaysSuspended bool
	// Preempts, when set, tells the running pods that the queue evicts before the object makes its own.
	Preempts func(*cluster.Pod) bool
}

// QueueMode says what a queue holds back.
type QueueMode int

const (
	// QueuedAsJob is an object that is suspended until all its pods have quota.
	QueuedAsJob QueueMode = iota
	// QueuedAsPods means that the queue meets each pod after the API server has admitted it.
	QueuedAsPods
	// NotQueued is a kind that no queue integrates, whatever its labels say.
	NotQueued
)

// Assume records something that is not modelled, and which premises that weakens.
func (w *Workload) Assume(weakens diag.Premise, format string, args ...any) {
	w.Assumptions = append(w.Assumptions, diag.Assumption{Reason: fmt.Sprintf(format, args...), Weakens: weakens})
}

// ManagedExternally reports whether the pods may be made in another cluster, so that this one proves nothing.
func (w *Workload) ManagedExternally() bool {
	return diag.Weakened(w.Assumptions).Overlaps(diag.RunsHere)
}

// Together groups the sets whose pods must have nodes at the same time. Sets that count none are left out.
func (w *Workload) Together(count func(*PodSet) int32) (groups [][]*PodSet) {
	for _, set := range w.Sets {
		if count(set) == 0 {
			continue
		}
		at := slices.IndexFunc(groups, func(group []*PodSet) bool { return w.Gang && group[0].Stage == set.Stage })
		if at < 0 {
			groups = append(groups, []*PodSet{set})
		} else {
			groups[at] = append(groups[at], set)
		}
	}
	return groups
}

// Clone returns a copy whose pod sets can be changed too. Their pods and templates are still shared.
func (w *Workload) Clone() *Workload {
	clone := *w
	clone.Sets = make([]*PodSet, len(w.Sets))
	for i, set := range w.Sets {
		clone.Sets[i] = new(*set)
	}
	return &clone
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
