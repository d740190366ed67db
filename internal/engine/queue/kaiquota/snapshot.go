package kaiquota

import (
	"cmp"
	"slices"
	"strings"
	"time"

	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/utils/ptr"

	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/queue/quota"
	"github.com/willrun/willrun/internal/kinds"
	kairules "github.com/willrun/willrun/internal/rules/kai"
	"github.com/willrun/willrun/internal/workload"
)

// key is what a queue counts. Its ceiling for all pods is the limit, and for those that cannot be preempted the quota.
type key struct {
	resource       resource
	nonPreemptible bool
}

type (
	queueNode = quota.Node[key, *queueInfo]
	usage     = quota.Usage[key, *queueInfo]
)

// queueInfo is a Queue with what is in it. The root of a node pool's tree has no Queue.
type queueInfo struct {
	*api.Queue
	pool   string
	groups []*runningGroup
	// pending is what the pods without a node request.
	pending resources
	// hasPodGroups is set when the cluster shows what runs in the queue, so that its status need not tell.
	hasPodGroups bool
}

// runningGroup is a PodGroup with the pods that have nodes.
type runningGroup struct {
	queue *queueNode
	priority
	// pods are the oldest first. The first minMember of them are evicted only all at once.
	pods      []runningPod
	minMember int
	started   time.Time
	// waits is set when some of its pods have no node.
	waits bool
}

type runningPod struct {
	*cluster.Pod
	resources resources
}

// charge returns what one of the group's pods counts in its queue.
func (g *runningGroup) charge(pod int) map[key]int64 {
	return charged(g.pods[pod].resources, !g.mayLose(pod))
}

// mayLose reports whether one of the group's pods can be preempted.
func (g *runningGroup) mayLose(pod int) bool {
	return g.preemptibility == api.Preemptible || g.preemptibility == api.SemiPreemptible && pod >= g.minMember
}

func charged(amounts resources, nonPreemptible bool) map[key]int64 {
	charge := make(map[key]int64, 2*allResources)
	for r := range allResources {
		charge[key{r, false}] = amounts[r]
		if nonPreemptible {
			charge[key{r, true}] = amounts[r]
		}
	}
	return charge
}

// snapshot is KAI's queues in one view. It is shared, and never changes.
type snapshot struct {
	settings *kairules.Settings
	queues   map[string]*queueNode
	roots    map[string]*queueNode
	groups   []*runningGroup
	// mostPods and mostGPUs are the most that any one group has.
	mostPods int
	mostGPUs int64
	// background are the pods that give way to any other, and count in no queue.
	background map[*cluster.Pod]bool
	// unexplained is set when a pod names a PodGroup that is not known.
	unexplained bool
}

// plannedPrefix begins the PodGroup of the pods in a plan. No object has such a name.
const plannedPrefix = "planned/"

// snapshotOf mirrors ClusterInfo.Snapshot, pkg/scheduler/cache/cluster_info, for all node pools at once.
// The caller says what it means that a kind is not known.
func snapshotOf(view *cluster.View) *snapshot {
	return cluster.Derived(view.Unrecorded(), func(view *cluster.View) *snapshot {
		s := &snapshot{
			settings: kairules.SettingsOf(view), queues: map[string]*queueNode{}, roots: map[string]*queueNode{},
			background: map[*cluster.Pod]bool{},
		}
		s.addQueues(view)
		s.addPods(view)
		for _, queue := range s.queues {
			useAll(queue)
		}
		for _, queue := range s.queues {
			if queue.Parent == nil {
				queue.Accumulate()
			}
		}
		for _, root := range s.roots {
			root.Accumulate()
		}
		return s
	})
}

// addQueues leaves a queue without a parent where the one that it names is missing from its node pool.
func (s *snapshot) addQueues(view *cluster.View) {
	for queue := range cluster.List[api.Queue](view, "") {
		node := quota.NewNode[key](&queueInfo{Queue: queue, pool: queue.Labels[s.settings.NodePoolLabel]})
		for r := range allResources {
			written := settingsFor(queue, r)
			node.Limit(key{r, false}, r.bound(written.Limit))
			node.Limit(key{r, true}, r.bound(written.Quota))
		}
		s.queues[queue.Name] = node
		if pool := node.Value.pool; s.roots[pool] == nil {
			s.roots[pool] = quota.NewNode[key](&queueInfo{pool: pool})
		}
	}
	for queue := range cluster.List[api.Queue](view, "") {
		node, parent := s.queues[queue.Name], s.queues[string(queue.Spec.ParentQueue)]
		if queue.Spec.ParentQueue == "" {
			parent = s.roots[node.Value.pool]
		}
		if parent != nil && parent.Value.pool == node.Value.pool {
			node.Join(parent)
		}
	}
	for group := range cluster.List[api.PodGroup](view, "") {
		if queue := s.queues[group.Spec.Queue]; queue != nil &&
			view.Stored(kinds.Of(group), group.Namespace, group.Name) != nil {
			queue.Value.hasPodGroups = true
		}
	}
}

func (s *snapshot) addPods(view *cluster.View) {
	type name struct{ namespace, group string }
	groups := map[name]*runningGroup{}
	groupOf := func(pod *cluster.Pod) *runningGroup {
		id := name{pod.Namespace, pod.PodGroup}
		if pod.PodGroup == "" {
			// A file written by hand may have only the label.
			if !pod.Labels.Has(s.settings.QueueLabel) {
				return nil
			}
			id.group = "/" + cmp.Or(pod.OwnerName, pod.Name)
		}
		group, seen := groups[id]
		if !seen {
			group = s.addGroup(view, pod)
			groups[id] = group
		}
		return group
	}
	for pod := range view.Pods() {
		switch group := groupOf(pod.Pod); {
		case group == nil || pod.Terminating:
		case pod.Labels.Get(api.BackgroundLabel) == "true":
			s.background[pod.Pod] = true
		default:
			group.pods = append(group.pods, runningPod{pod.Pod, heldBy(pod.Pod, view.Nodes[pod.Node])})
		}
	}
	for _, pod := range view.Unbound {
		if group := groupOf(pod); group != nil && !pod.Terminating && !pod.Finished {
			group.waits = true
			group.queue.Value.pending = group.queue.Value.pending.plus(askedBy(pod, view), 1)
		}
	}
	for _, group := range s.groups {
		slices.SortStableFunc(group.pods, func(a, b runningPod) int { return cmp.Compare(a.StartTime, b.StartTime) })
		group.minMember = min(cmp.Or(group.minMember, len(group.pods)), len(group.pods))
		s.mostPods = max(s.mostPods, len(group.pods))
		s.mostGPUs = max(s.mostGPUs, victim{group, 0, len(group.pods)}.held()[gpu])
	}
}

// addGroup returns nil for a group that no queue counts. Without a PodGroup, it goes by the labels of the first pod.
func (s *snapshot) addGroup(view *cluster.View, pod *cluster.Pod) *runningGroup {
	group := &runningGroup{started: view.Now()}
	if pod.StartTime > 0 {
		group.started = time.Unix(int64(pod.StartTime), 0)
	}
	object, presence := cluster.Get[api.PodGroup](view, pod.Namespace, pod.PodGroup)
	planned := strings.HasPrefix(pod.PodGroup, plannedPrefix)
	if object != nil {
		group.queue = s.queues[object.Spec.Queue]
		if group.queue != nil && object.Labels[s.settings.NodePoolLabel] != group.queue.Value.pool {
			return nil
		}
		group.priority = priorityOf(view, object.Spec.PriorityClassName, object.Spec.Preemptibility)
		group.minMember = minMemberOf(&object.Spec)
		if started, err := time.Parse(time.RFC3339, object.Annotations[api.LastStartAnnotation]); err == nil {
			group.started = started
		}
	} else {
		s.unexplained = s.unexplained || presence == cluster.NotKnown && pod.PodGroup != "" && !planned
		group.queue = s.queues[pod.Labels.Get(s.settings.QueueLabel)]
		class := cmp.Or(pod.Labels.Get(api.PriorityLabel), pod.PriorityClass, "train")
		group.priority = priorityOf(view, class, api.Preemptibility(pod.Labels.Get(api.PreemptibilityLabel)))
	}
	if group.queue == nil {
		return nil
	}
	queue := group.queue.Value
	queue.groups, queue.hasPodGroups = append(queue.groups, group), queue.hasPodGroups || !planned
	s.groups = append(s.groups, group)
	return group
}

func minMemberOf(spec *api.PodGroupSpec) int {
	sum := 0
	for _, subGroup := range spec.SubGroups {
		sum += int(max(subGroup.MinMember, 0))
	}
	return cmp.Or(sum, int(max(ptr.Deref(spec.MinMember, 1), 1)))
}

// useAll enters what runs in one queue itself.
func useAll(queue *queueNode) {
	var all, nonPreemptible resources
	if status := &queue.Value.Status; !queue.Value.hasPodGroups && len(queue.Children) == 0 {
		all, nonPreemptible = countedStatus(status.Allocated), countedStatus(status.AllocatedNonPreemptible)
	}
	for _, group := range queue.Value.groups {
		for i, pod := range group.pods {
			all = all.plus(pod.resources, 1)
			if !group.mayLose(i) {
				nonPreemptible = nonPreemptible.plus(pod.resources, 1)
			}
		}
	}
	for r := range allResources {
		queue.Use(key{r, false}, all[r])
		queue.Use(key{r, true}, nonPreemptible[r])
	}
}

// priority is what a PodGroup's class means.
type priority struct {
	class          string
	value          int32
	preemptibility api.Preemptibility
}

// nonPreemptibleFrom is the priority from which a group cannot be preempted, unless it says otherwise.
const nonPreemptibleFrom = 100

// priorityOf mirrors setPodGroupPriorityAndPreemptibility, pkg/scheduler/cache/cluster_info.
func priorityOf(view *cluster.View, class string, stated api.Preemptibility) priority {
	const withoutClass = 50
	p := priority{class: class, value: withoutClass, preemptibility: stated}
	if value, found := valueOfClass(view, class); found {
		p.value = value
	} else {
		for class := range cluster.List[schedulingv1.PriorityClass](view, "") {
			if class.GlobalDefault {
				p.class, p.value = class.Name, class.Value
			}
		}
	}
	if !isStated(stated) {
		p.preemptibility = api.Preemptible
		if p.value >= nonPreemptibleFrom {
			p.preemptibility = api.NonPreemptible
		}
	}
	return p
}

func isStated(p api.Preemptibility) bool {
	return p == api.Preemptible || p == api.NonPreemptible || p == api.SemiPreemptible
}

func valueOfClass(view *cluster.View, name string) (int32, bool) {
	if value, builtIn := workload.SystemPriorities[name]; builtIn || name == "" {
		return value, builtIn
	}
	if class, _ := cluster.Get[schedulingv1.PriorityClass](view, "", name); class != nil {
		return class.Value, true
	}
	return 0, false
}
