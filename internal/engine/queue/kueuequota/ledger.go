package kueuequota

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

// ledger is every queue of a view, in its tree, with who holds its quota and who waits for it.
type ledger struct {
	queues  map[api.ClusterQueueReference]*queue
	holders map[*api.Workload]*holder
	byJob   map[job][]*api.Workload
}

// queue is a ClusterQueue with its workloads.
type queue struct {
	*api.ClusterQueue
	node    *node
	holders []*holder
	// pending are in the order in which Kueue takes them.
	pending []*api.Workload
	// status is that of the stored queue, which a checked file may be about to replace.
	status api.ClusterQueueStatus
	// itemised is set when holders and pending are all there are. Otherwise the usage is from the status.
	itemised bool
}

// holder is a Workload that has quota reserved.
type holder struct {
	*api.Workload
	queue *queue
	usage map[slot]int64
	rank
	reservedAt time.Time
	// leaving is set when it has been evicted, and has yet to give its quota back.
	leaving bool
}

func ledgerOf(view *cluster.View) *ledger { return cluster.Derived(view, newLedger) }

func newLedger(view *cluster.View) *ledger {
	l := &ledger{queues: map[api.ClusterQueueReference]*queue{}, holders: map[*api.Workload]*holder{}, byJob: map[job][]*api.Workload{}}
	cohorts := map[api.CohortReference]*node{}
	cohort := func(name api.CohortReference) *node {
		if cohorts[name] == nil {
			cohorts[name] = &node{shares: map[slot]share{}}
		}
		return cohorts[name]
	}
	join := func(child *node, name api.CohortReference) {
		// An edge that would close a circle is left out. Judge refuses the queues below it before it counts.
		if name != "" && cohort(name).root() != child {
			child.parent = cohort(name)
			child.parent.children = append(child.parent.children, child)
		}
	}
	for object := range cluster.List[api.Cohort](view, "") {
		n := cohort(api.CohortReference(object.Name))
		n.groups = object.Spec.ResourceGroups
		join(n, object.Spec.ParentName)
	}
	workloads := storedWorkloads(view)
	for object := range cluster.List[api.ClusterQueue](view, "") {
		q := &queue{ClusterQueue: object, status: object.Status}
		fromServer := !view.SnapshotTime.IsZero()
		if stored, ok := view.Stored(kinds.For[api.ClusterQueue](), "", object.Name).(*api.ClusterQueue); ok {
			q.status, fromServer = stored.Status, fromServer || stored.ResourceVersion != ""
		}
		// A server's status lags behind its Workloads. But a file written by hand may give the usage by the status alone.
		q.itemised = cluster.Known[api.Workload](view, "") && (len(workloads) > 0 || fromServer)
		q.node = &node{groups: object.Spec.ResourceGroups, shares: map[slot]share{}, queue: q}
		join(q.node, object.Spec.CohortName)
		l.queues[api.ClusterQueueReference(object.Name)] = q
	}
	for _, w := range workloads {
		l.enter(view, w)
	}

	for _, q := range l.queues {
		q.count()
		slices.SortStableFunc(q.pending, func(a, b *api.Workload) int { return rankOf(a).compare(rankOf(b)) })
		if q.node.parent == nil {
			q.node.sum()
		}
	}
	for _, n := range cohorts {
		if n.parent == nil {
			n.sum()
		}
	}
	return l
}

// storedWorkloads returns the cluster's unfinished Workloads. Those among the checked files are each judged alone.
func storedWorkloads(view *cluster.View) []*api.Workload {
	var list []*api.Workload
	kind := kinds.For[api.Workload]()
	for _, object := range view.Objects(kind, "") {
		if w, ok := view.Stored(kind, object.GetNamespace(), object.GetName()).(*api.Workload); ok && !admission.IsFinished(w) {
			list = append(list, w)
		}
	}
	return list
}

// reserved is also true of a Workload that someone wrote by hand, with an admission and no conditions.
func reserved(w *api.Workload) bool {
	return w.Status.Admission != nil && (len(w.Status.Conditions) == 0 || admission.HasReservation(w))
}

func (l *ledger) enter(view *cluster.View, w *api.Workload) {
	for _, j := range jobsOf(w) {
		l.byJob[j] = append(l.byJob[j], w)
	}
	if reserved(w) {
		if q := l.queues[w.Status.Admission.ClusterQueue]; q != nil {
			l.holders[w] = &holder{w, q, usageOf(w), rankOf(w), reservedAt(w), admission.IsEvicted(w)}
			q.holders = append(q.holders, l.holders[w])
		}
		return
	}
	backingOff := w.Status.RequeueState != nil && w.Status.RequeueState.RequeueAt != nil && w.Status.RequeueState.RequeueAt.After(view.Now())
	local, _ := cluster.Get[api.LocalQueue](view, w.Namespace, string(w.Spec.QueueName))
	if local == nil || stopped(local.Spec.StopPolicy) || !admission.IsActive(w) || backingOff {
		return
	}
	if q := l.queues[local.Spec.ClusterQueue]; q != nil {
		q.pending = append(q.pending, w)
	}
}

func stopped(policy *api.StopPolicy) bool {
	return policy != nil && (*policy == api.Hold || *policy == api.HoldAndDrain)
}

// usageOf returns the quota that a Workload holds: its reservation, less the pods that have finished for good.
func usageOf(w *api.Workload) map[slot]int64 {
	usage := map[slot]int64{}
	for _, set := range w.Status.Admission.PodSetAssignments {
		admitted, left := podCounts(w, &set)
		for name, flavor := range set.Flavors {
			amount := max(0, cluster.AmountOf(name, set.ResourceUsage[name]).Value)
			if left < admitted {
				amount = amount / int64(admitted) * int64(left)
			}
			usage[slot{flavor, name}] = plus(usage[slot{flavor, name}], amount)
		}
	}
	return usage
}

// podCounts returns how many pods of a set were admitted, and how many of those are still needed.
func podCounts(w *api.Workload, set *api.PodSetAssignment) (admitted, left int32) {
	var asked int32
	if i := slices.IndexFunc(w.Spec.PodSets, func(s api.PodSet) bool { return cmp.Or(s.Name, api.DefaultPodSetName) == set.Name }); i >= 0 {
		asked = w.Spec.PodSets[i].Count
	}
	admitted = max(0, ptr.Deref(set.Count, asked))
	for _, done := range w.Status.ReclaimablePods {
		if done.Name == set.Name {
			return admitted, min(admitted, max(0, asked-done.Count))
		}
	}
	return admitted, admitted
}

// count enters a queue's usage in its shares.
func (q *queue) count() {
	add := func(s slot, amount int64) {
		own := q.node.share(s)
		own.used = plus(own.used, amount)
		q.node.shares[s] = own
	}
	if q.itemised = q.itemised || len(q.status.FlavorsReservation) == 0 && q.status.PendingWorkloads == 0; !q.itemised {
		for _, flavor := range q.status.FlavorsReservation {
			for _, usage := range flavor.Resources {
				add(slot{flavor.Name, usage.Name}, max(0, cluster.AmountOf(usage.Name, usage.Total).Value))
			}
		}
		return
	}
	for _, h := range q.holders {
		for s, amount := range h.usage {
			add(s, amount)
		}
	}
}

// rank is a workload's place in its queue.
type rank struct {
	priority int32
	since    time.Time
}

func rankOf(w *api.Workload) rank {
	r := rank{ptr.Deref(w.Spec.Priority, 0), w.CreationTimestamp.Time}
	// These two evictions send a workload to the back.
	if evicted := meta.FindStatusCondition(w.Status.Conditions, api.WorkloadEvicted); evicted != nil && admission.IsEvicted(w) &&
		(evicted.Reason == api.WorkloadEvictedByPodsReadyTimeout || evicted.Reason == api.WorkloadEvictedByAdmissionCheck) {
		r.since = evicted.LastTransitionTime.Time
	}
	return r
}

// compare puts higher priorities first, and then the older.
func (r rank) compare(other rank) int {
	return cmp.Or(cmp.Compare(other.priority, r.priority), r.since.Compare(other.since))
}

func reservedAt(w *api.Workload) time.Time {
	if condition := meta.FindStatusCondition(w.Status.Conditions, api.WorkloadQuotaReserved); condition != nil {
		return condition.LastTransitionTime.Time
	}
	return time.Time{}
}
