// Package workload turns each kind of object that makes pods into pod sets, so that nothing later asks for the kind.
package workload

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/commandline"
	"github.com/willrun/willrun/internal/diag"
)

// QueueLabel names the LocalQueue of a workload that Kueue manages.
const QueueLabel = "kueue.x-k8s.io/queue-name"

// Workload is the pods that one object asks for.
type Workload struct {
	Sets []*PodSet
	// Gang is set when the Needed pods of all sets of one stage must be placed at once. Otherwise each set starts alone.
	Gang bool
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
	// Held, when not empty, says what in the object itself keeps it from starting now, and HeldPath where.
	Held     string
	HeldPath *field.Path
	// Claims are PersistentVolumeClaims that the operator creates for the pods.
	Claims []string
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
	// Within, when set, is a node label of which the nodes of all the set's pods must have one value.
	Within string
	// Foreign marks pods that start with this object's but are another object's, which gets their findings.
	Foreign bool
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

// Origin says that a part of a pod, such as "spec.containers[0].resources", is written at another path.
type Origin struct {
	InPod   string
	Written *field.Path
	// Added marks a part that the author did not write. Whatever lies below it is reported at Written itself.
	Added bool
	// Why, when set, is a note for each finding about the part: the setting that it comes from.
	Why string
}

// Locate turns a path within a Pod ("spec.nodeSelector") into the path at which the author wrote it.
func (s *PodSet) Locate(inPod string) string {
	origin := s.origin(inPod)
	rest := strings.TrimPrefix(inPod, origin.InPod)
	switch {
	case origin.Written == nil:
		return strings.TrimPrefix(rest, ".")
	case origin.Added || rest == "":
		return origin.Written.String()
	case origin.InPod == "":
		return origin.Written.String() + "." + rest
	}
	return origin.Written.String() + rest
}

// Added reports whether a part of the pod comes from its operator and not from its author.
func (s *PodSet) Added(inPod string) bool { return s.origin(inPod).Added }

// Why returns the note for a finding about a part of the pod, or "".
func (s *PodSet) Why(inPod string) string { return s.origin(inPod).Why }

// origin returns the most specific origin of a path, and of equals the last.
func (s *PodSet) origin(inPod string) Origin {
	best := Origin{Written: s.Path}
	for _, origin := range s.Origins {
		if diag.Below(inPod, origin.InPod) && len(origin.InPod) >= len(best.InPod) {
			best = origin
		}
	}
	return best
}

// SpecPath is the root of paths within a Pod.
var SpecPath = field.NewPath("spec")

// Container is a container with its place in the pod.
type Container struct {
	*corev1.Container
	Init  bool
	Index int
}

// Path returns the container's path within the pod.
func (c Container) Path() *field.Path { return c.PathIn(SpecPath) }

// PathIn returns the container's path, given that of its pod's spec.
func (c Container) PathIn(spec *field.Path) *field.Path {
	if c.Init {
		return spec.Child("initContainers").Index(c.Index)
	}
	return spec.Child("containers").Index(c.Index)
}

// Containers yields a pod's main containers, and then its init containers.
func Containers(spec *corev1.PodSpec) iter.Seq[Container] {
	return func(yield func(Container) bool) {
		for i := range spec.Containers {
			if !yield(Container{&spec.Containers[i], false, i}) {
				return
			}
		}
		for i := range spec.InitContainers {
			if !yield(Container{&spec.InitContainers[i], true, i}) {
				return
			}
		}
	}
}

// RequestPath returns where within the pod most of a resource is asked for.
func (s *PodSet) RequestPath(name corev1.ResourceName) *field.Path {
	written := func(at *field.Path, resources *corev1.ResourceRequirements) *field.Path {
		if _, ok := resources.Requests[name]; ok {
			return at.Child("resources", "requests").Key(string(name))
		}
		if _, ok := resources.Limits[name]; ok {
			return at.Child("resources", "limits").Key(string(name))
		}
		return nil
	}
	spec := &s.Template.Spec
	if spec.Resources != nil {
		if path := written(SpecPath, spec.Resources); path != nil {
			return path
		}
	}
	var path *field.Path
	most := int64(-1)
	for container := range Containers(spec) {
		resources := &container.Resources
		asked := cluster.AmountOf(name, cluster.WithDefaults(resources.Requests, resources.Limits)[name]).Value
		if at := written(container.Path(), resources); at != nil && asked > most {
			path, most = at, asked
		}
	}
	return cmp.Or(path, SpecPath.Child("containers").Index(0).Child("resources"))
}
