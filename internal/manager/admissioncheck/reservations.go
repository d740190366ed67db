package admissioncheck

import (
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/manager/mirror"
	"github.com/willrun/willrun/internal/workload"
)

// promiseLifetime bounds what a Workload whose pods never come can keep from others.
const promiseLifetime = 10 * time.Minute

// reservations is the cluster during one pass, with the room of Workloads that had a Ready and whose pods have
// no nodes yet. It follows from the Workloads and the pods alone, so a new leader finds the same.
type reservations struct {
	state *mirror.State
	// view is the state's, after the plans of those Workloads.
	view *cluster.View
	now  time.Time
	// starved are the Workloads among them for which the nodes have no room yet.
	starved []starvedRequest
	// bound are the pods that have nodes, of the Workloads that matter to this pass.
	bound map[*candidate][]*cluster.Pod
}

// starvedRequest is to get the next room that comes free, unless a higher priority wants it.
type starvedRequest struct {
	priority int32
	demands  []placement.Demand
}

func newReservations(state *mirror.State, waiting, ready []*candidate, now time.Time) *reservations {
	ready = slices.DeleteFunc(ready, func(w *candidate) bool {
		return now.Sub(w.readyAt()) > promiseLifetime || meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadPodsReady)
	})
	slices.SortStableFunc(ready, func(a, b *candidate) int { return a.readyAt().Compare(b.readyAt()) })
	r := &reservations{state: state, view: state.View, now: now, bound: boundPods(state.View, slices.Concat(waiting, ready))}
	for _, w := range ready {
		r.renew(w)
	}
	return r
}

// readyAt is when the Workload's pods were last due: at its admission, or else at our Ready.
func (w *candidate) readyAt() time.Time {
	at := w.ours[0].LastTransitionTime.Time
	if admitted := meta.FindStatusCondition(w.Status.Conditions, kueue.WorkloadAdmitted); admitted != nil && admitted.LastTransitionTime.After(at) {
		return admitted.LastTransitionTime.Time
	}
	return at
}

func boundPods(view *cluster.View, workloads []*candidate) map[*candidate][]*cluster.Pod {
	byName, byNamespace := map[types.NamespacedName]*candidate{}, map[string][]*candidate{}
	for _, w := range workloads {
		byName[types.NamespacedName{Namespace: w.Namespace, Name: w.Name}] = w
		byNamespace[w.Namespace] = append(byNamespace[w.Namespace], w)
	}
	bound := map[*candidate][]*cluster.Pod{}
	for pod := range view.Pods() {
		if pod.KueueWorkload != "" {
			if w := byName[types.NamespacedName{Namespace: pod.Namespace, Name: pod.KueueWorkload}]; w != nil {
				bound[w] = append(bound[w], pod.Pod)
			}
		} else if near := byNamespace[pod.Namespace]; len(near) > 0 && pod.Labels.Has(workload.PodSetLabel) {
			// With topology-aware scheduling off, Kueue does not name the Workload on its pods.
			if at := slices.IndexFunc(near, func(w *candidate) bool { return workload.PodsOf(w.Workload)(pod.Pod) }); at >= 0 {
				bound[near[at]] = append(bound[near[at]], pod.Pod)
			}
		}
	}
	return bound
}

// renew makes again the reservation of an earlier pass, for those pods that still lack a node.
func (r *reservations) renew(w *candidate) {
	placed := map[kueue.PodSetReference]int32{}
	for _, pod := range r.bound[w] {
		if !pod.Terminating {
			placed[kueue.PodSetReference(pod.Labels.Get(workload.PodSetLabel))]++
		}
	}
	rest, missing := *w.Workload, false
	rest.Status = *w.Status.DeepCopy()
	for _, set := range w.Spec.PodSets {
		missing = missing || placed[set.Name] < set.Count
		for i, assigned := range rest.Status.Admission.PodSetAssignments {
			if assigned.Name == set.Name {
				rest.Status.Admission.PodSetAssignments[i].Count = new(max(0, ptr.Deref(assigned.Count, set.Count)-placed[set.Name]))
			}
		}
	}
	if missing {
		delete(r.bound, w)
		r.reserve(w, classify(r.check(r.view, w, &rest)))
	}
}

// reserve sets aside the room that a Workload is told it has.
func (r *reservations) reserve(w *candidate, found assessment) {
	switch {
	case found.plan == nil || found.outcome == repairable:
	case len(found.plan.Pods) > 0:
		r.view = r.view.Apply(found.plan.Changes()...)
	case found.outcome == noRoom && found.plan.Quota != nil:
		// Holding others back helps only where running pods are in the way, and not where nodes are down.
		emptied := r.state.View.Apply(cluster.RemovePods(func(pod *cluster.Pod) bool { return !pod.Permanent }))
		if r.check(emptied, w, w.Workload).Verdict == diag.Runs {
			r.starved = append(r.starved, starvedRequest{w.priority(), found.plan.Quota.Demands})
		}
	}
}

// honorStarved must be called from the highest priority down, as requests once honored stay so.
func (r *reservations) honorStarved(priority int32) {
	r.starved = slices.DeleteFunc(r.starved, func(request starvedRequest) bool {
		if request.priority >= priority {
			r.reserveEligibleNodes(request.demands)
		}
		return request.priority >= priority
	})
}

// reserveEligibleNodes takes the devices, or else the CPU and memory, of every node that some pods could use.
func (r *reservations) reserveEligibleNodes(demands []placement.Demand) {
	wantsDevices := slices.ContainsFunc(demands, func(d placement.Demand) bool { return d.Set.Requests.Any(cluster.IsExtended) })
	var changes []cluster.Change
	for _, demand := range demands {
		for _, class := range placement.Eligible(r.contextOf(demand), demand) {
			for _, i := range class.Members {
				node := r.view.Nodes[i]
				holder := cluster.NewPod(&corev1.Pod{Spec: corev1.PodSpec{NodeName: node.Name(), Priority: new(int32(math.MaxInt32))}})
				holder.Requests = nil
				for _, amount := range demand.Set.Requests {
					if cluster.IsExtended(amount.Name) == wantsDevices && amount.Name != corev1.ResourcePods {
						holder.Requests = holder.Requests.Add(cluster.Amount{Name: amount.Name, Value: node.Allocatable.Of(amount.Name)})
					}
				}
				changes = append(changes, cluster.AddPod(holder))
			}
		}
	}
	r.view = r.view.Apply(changes...)
}

func (r *reservations) contextOf(demand placement.Demand) workload.Context {
	return workload.Context{Namespace: demand.Pod.Namespace, Cluster: r.view, Policy: r.state.Policy}
}
