package volcanoqueue

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// storedGroup is a PodGroup of the cluster, with its pods.
type storedGroup struct {
	*volcano.PodGroup
	pods []*cluster.Pod
	usage
}

// usage is what some groups count against a queue. Mirrors queueAttr of the plugins proportion and capacity.
type usage struct {
	// allocated is what their bound pods request, and pending what the others do.
	allocated, pending cluster.Amounts
	// inqueue is what they have reserved and not got yet, and elastic what they have beyond their minResources.
	inqueue, elastic cluster.Amounts
}

func (u *usage) add(more usage) {
	u.allocated, u.pending = u.allocated.Add(more.allocated...), u.pending.Add(more.pending...)
	u.inqueue, u.elastic = u.inqueue.Add(more.inqueue...), u.elastic.Add(more.elastic...)
}

type storedGroups struct {
	list   []*storedGroup
	byName map[types.NamespacedName]*storedGroup
	// complete is set when these show all usage. Otherwise the status of each queue does, but for planned groups.
	complete bool
}

func groupsOf(view *cluster.View) *storedGroups { return cluster.Derived(view, readGroups) }

func readGroups(view *cluster.View) *storedGroups {
	view = view.Unrecorded()
	groups, kind := &storedGroups{byName: map[types.NamespacedName]*storedGroup{}}, kinds.For[volcano.PodGroup]()
	for _, object := range view.Objects(kind, "") {
		name := types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()}
		if stored, ok := view.Stored(kind, name.Namespace, name.Name).(*volcano.PodGroup); ok {
			groups.byName[name] = &storedGroup{PodGroup: stored}
			groups.list = append(groups.list, groups.byName[name])
			// A file written by hand may give the usage by the queues' status alone.
			groups.complete = groups.complete || stored.Planned == nil
		}
	}
	groups.complete = groups.complete && cluster.Known[volcano.PodGroup](view, "") && cluster.Known[corev1.Pod](view, "")
	if len(groups.list) == 0 {
		return groups
	}
	add := func(pod *cluster.Pod) {
		if group := groups.of(pod); group != nil && !pod.Terminating && !pod.Finished {
			group.pods = append(group.pods, pod)
		}
	}
	for pod := range view.Pods() {
		add(pod.Pod)
	}
	for _, pod := range view.Unbound {
		add(pod)
	}
	for _, group := range groups.list {
		group.usage = group.usageWith(group.pods)
	}
	return groups
}

// of returns the group of a pod, or nil.
func (s *storedGroups) of(pod *cluster.Pod) *storedGroup {
	if pod.PodGroup == "" {
		return nil
	}
	return s.byName[types.NamespacedName{Namespace: pod.Namespace, Name: pod.PodGroup}]
}

func (g *storedGroup) queue() string { return cmp.Or(g.Spec.Queue, volcano.DefaultQueue) }

func (g *storedGroup) isEnqueued() bool {
	return g.Status.Phase == volcano.Inqueue || g.Status.Phase == volcano.Running
}

// usageWithout leaves out some of the group's pods. ignore may be nil.
func (g *storedGroup) usageWithout(ignore func(*cluster.Pod) bool) usage {
	if ignore == nil || !slices.ContainsFunc(g.pods, ignore) {
		return g.usage
	}
	u := g.usageWith(slices.DeleteFunc(slices.Clone(g.pods), ignore))
	u.inqueue = nil
	return u
}

func (g *storedGroup) usageWith(pods []*cluster.Pod) (u usage) {
	var bound int32
	for _, pod := range pods {
		if pod.NodeName == "" {
			u.pending = u.pending.Add(pod.Requests...)
		} else {
			u.allocated, bound = u.allocated.Add(pod.Requests...), bound+1
		}
	}
	if g.Planned != nil {
		u.pending = u.pending.Add(cluster.AmountsOf(*g.Planned)...)
	}
	minimum := cluster.AmountsOf(g.Spec.MinResources)
	u.elastic = excess(u.allocated, minimum)
	switch phase := g.Status.Phase; {
	case phase == volcano.Inqueue:
		u.inqueue = minimum
	case phase == volcano.Running && bound >= max(g.Spec.MinMember, 1):
		// GetInqueueResource counts other resources at a thousandth of their amount.
		u.inqueue = slices.DeleteFunc(excess(minimum, u.allocated), func(a cluster.Amount) bool {
			return a.Name != corev1.ResourceCPU && a.Name != corev1.ResourceMemory
		})
	}
	return u
}

// excess returns by how much some amounts are above others. Mirrors ExceededPart.
func excess(amounts, others cluster.Amounts) cluster.Amounts {
	return slices.DeleteFunc(amounts.Less(others, 1), func(a cluster.Amount) bool { return a.Value <= 0 })
}

// counted returns those of some amounts that a queue bounds. Mirrors NewResource and ignoredScalarResources.
func counted(amounts cluster.Amounts) cluster.Amounts {
	return slices.DeleteFunc(slices.Clone(amounts), func(a cluster.Amount) bool {
		switch name := string(a.Name); a.Name {
		case corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage:
			return false
		default:
			return !strings.HasPrefix(name, corev1.ResourceHugePagesPrefix) &&
				(!cluster.IsExtended(a.Name) || strings.HasPrefix(name, "count/"))
		}
	})
}
