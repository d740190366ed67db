package admissioncheck

import (
	"cmp"
	"math"
	"slices"
	"sort"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/workload"
)

// nodeReservation keeps later Workloads off some nodes, so that these empty for a gang or a large pod which was let
// through without room. As in backfill scheduling, only the first in line has one: here, for each cohort and flavor.
//
// The scheduler knows nothing of it, and prefers just the emptiest nodes. So a later Workload whose pods could land
// on a reserved node is pinned to another node, or else held.
type nodeReservation struct {
	cohort   cohort
	flavors  []string
	priority int32
	gang     bool
	// needs is the most that one pod asks of each resource that is reserved.
	needs cluster.Amounts
	nodes []string
	// view has these nodes alone.
	view *cluster.View
	// placeholders add a pod to each node that takes all of the reserved resources.
	placeholders []cluster.Change
}

// cohort is a Cohort's name, or else that of a ClusterQueue which has none.
type cohort struct {
	name  kueue.CohortReference
	queue kueue.ClusterQueueReference
}

func (r *reservations) cohortOf(w *candidate) cohort {
	name := w.Status.Admission.ClusterQueue
	queue, _ := cluster.Get[kueue.ClusterQueue](r.state.View, "", string(name))
	if queue != nil && queue.Spec.CohortName != "" {
		return cohort{name: queue.Spec.CohortName}
	}
	return cohort{queue: name}
}

// reserveNodes gives a Ready Workload a nodeReservation if smaller pods could starve it. Call it in queueOrder.
func (r *reservations) reserveNodes(w *candidate, found assessment) {
	// Pods that have waited keep their nodes until the scheduler has tried them again.
	justFreed := found.startsNow() &&
		slices.ContainsFunc(w.unbound, func(p *cluster.Pod) bool { return p.Unschedulable })
	expired := r.settings.maxReservation == 0 || !w.waiting && r.now.Sub(w.readyAt()) > r.settings.maxReservation
	if !found.waitsForNodes && !justFreed || expired || found.plan == nil || found.plan.Quota == nil {
		return
	}
	quota := found.plan.Quota
	if len(w.bound) > 0 && !slices.ContainsFunc(quota.Demands, lacksNeededPods) {
		return // It has started, and only its other pods wait.
	}
	reservation := &nodeReservation{
		cohort: r.cohortOf(w), flavors: quota.Flavors, priority: w.priority(), gang: found.gang,
		needs: scarceRequests(quota.Demands),
	}
	// No pod is smaller than one with a single device.
	smallest := !found.gang && len(reservation.needs) == 1 && reservation.needs[0].Value == 1
	if smallest || slices.ContainsFunc(r.nodeReservations, reservation.isInLineWith) {
		return
	}
	plan := found.plan
	if !justFreed {
		plan = r.planAfterDrain(w, quota.Demands, reservation.needs)
	}
	if plan != nil && reservation.take(plan, r.state.View) {
		r.nodeReservations = append(r.nodeReservations, reservation)
	}
}

// lacksNeededPods reports whether a set's missing pods include some without which the work does not begin.
func lacksNeededPods(missing placement.Demand) bool {
	return int(missing.Set.Count)-missing.Count < int(missing.Set.Needed)
}

func (n *nodeReservation) isInLineWith(other *nodeReservation) bool {
	return n.cohort == other.cohort && slices.Equal(n.flavors, other.flavors)
}

// scarceRequests returns the most that a pod asks of each device, or else of CPU and memory.
func scarceRequests(demands []placement.Demand) cluster.Amounts {
	var devices, compute cluster.Amounts
	raise := func(list cluster.Amounts, to cluster.Amount) cluster.Amounts {
		return list.Add(cluster.Amount{Name: to.Name, Value: max(to.Value-list.Of(to.Name), 0)})
	}
	for _, demand := range demands {
		for _, asked := range demand.Set.Requests {
			switch {
			case demand.Count == 0:
			case cluster.IsExtended(asked.Name):
				devices = raise(devices, asked)
			case asked.Name == corev1.ResourceCPU || asked.Name == corev1.ResourceMemory:
				compute = raise(compute, asked)
			}
		}
	}
	if len(devices) > 0 {
		return devices
	}
	return compute
}

// finishes reports whether a pod can be expected to end by itself.
func finishes(pod *cluster.Pod) bool {
	server := pod.OwnerKind == "ReplicaSet" || pod.OwnerKind == "StatefulSet" ||
		pod.OwnerKind == "ReplicationController"
	return pod.Terminating || !pod.Permanent && !server
}

// planAfterDrain returns where the missing pods would go once the fewest, least used nodes have emptied. It is nil
// where waiting for pods to finish does not help, as when nodes are down.
//
// Reserved nodes only get emptier, so the next pass chooses them again unless others have become better.
func (r *reservations) planAfterDrain(w *candidate, demands []placement.Demand, needs cluster.Amounts) *engine.Plan {
	rest := w.Workload
	if !w.waiting {
		rest = w.withoutBoundPods()
	}
	if r.drained == nil {
		r.drained = r.state.View.Apply(cluster.RemovePods(finishes))
	}
	if !r.check(r.drained, w, rest).startsNow() {
		return nil
	}
	nodes, own := r.leastUsedFirst(demands, needs), sets.New(w.bound...)
	var plan *engine.Plan
	enough := func(count int) bool {
		var changes []cluster.Change
		for _, i := range nodes[:count] {
			for _, pod := range r.view().Usages[i].Pods {
				if finishes(pod) && !own.Has(pod) {
					changes = append(changes, cluster.RemovePod(pod))
				}
			}
		}
		found := r.check(r.view().Apply(changes...), w, rest)
		if found.startsNow() {
			plan = found.plan
		}
		return found.startsNow()
	}
	// Doubling first keeps the common case of a few nodes cheap. The last success is that of the least count.
	tooFew, count := 0, min(1, len(nodes))
	for !enough(count) {
		if count == len(nodes) {
			return nil
		}
		tooFew, count = count, min(2*count, len(nodes))
	}
	sort.Search(max(count-tooFew-1, 0), func(i int) bool { return enough(tooFew + 1 + i) })
	return plan
}

// leastUsedFirst returns the indexes of the nodes that some pods could use, by the share of the needs in use there.
func (r *reservations) leastUsedFirst(demands []placement.Demand, needs cluster.Amounts) []int32 {
	var nodes []int32
	for _, demand := range demands {
		for _, class := range placement.Eligible(r.contextOf(demand, r.view()), demand) {
			nodes = append(nodes, class.Members...)
		}
	}
	used := make([]float64, len(r.view().Nodes))
	for _, need := range needs {
		column := r.view().Column(need.Name)
		for i := range used {
			used[i] += float64(column.Used[i]-column.Permanent[i]) / float64(max(column.Allocatable[i], 1))
		}
	}
	slices.SortFunc(nodes, func(a, b int32) int { return cmp.Or(cmp.Compare(used[a], used[b]), cmp.Compare(a, b)) })
	return slices.Compact(nodes)
}

func (r *reservations) contextOf(demand placement.Demand, view *cluster.View) workload.Context {
	return workload.Context{Namespace: demand.Pod.Namespace, Cluster: view, Policy: r.state.Policy}
}

// take reserves the nodes on which a plan uses the needed resources, and reports whether there are any.
func (n *nodeReservation) take(plan *engine.Plan, view *cluster.View) bool {
	for _, assignment := range plan.Pods {
		node := assignment.Node
		if !n.isAskedBy(assignment.Set) || slices.Contains(n.nodes, node.Name()) {
			continue
		}
		placeholder := cluster.NewPod(&corev1.Pod{
			Spec: corev1.PodSpec{NodeName: node.Name(), Priority: new(int32(math.MaxInt32))},
		})
		for _, need := range n.needs {
			all := cluster.Amount{Name: need.Name, Value: node.Allocatable.Of(need.Name)}
			placeholder.Requests = placeholder.Requests.Add(all)
		}
		n.nodes = append(n.nodes, node.Name())
		n.placeholders = append(n.placeholders, cluster.AddPod(placeholder))
	}
	n.view = view.Apply(cluster.KeepNodes(n.nodes...))
	return len(n.nodes) > 0
}

func (n *nodeReservation) isAskedBy(set *workload.PodSet) bool {
	return slices.ContainsFunc(n.needs, func(need cluster.Amount) bool { return set.Requests.Of(need.Name) > 0 })
}
