package admissioncheck

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/kueuequota"
	"github.com/willrun/willrun/internal/manager/mirror"
	"github.com/willrun/willrun/internal/workload"
)

// promiseLifetime bounds what a Workload whose pods never come can keep from others.
const promiseLifetime = 10 * time.Minute

// room is the cluster during one pass, with what is promised to Workloads that had a Ready and whose pods have
// no nodes yet. It follows from the Workloads and the pods alone, so a new leader finds the same.
type room struct {
	state *mirror.State
	now   time.Time
	// promised is by node name.
	promised map[string]cluster.Amounts
	// overdue are promises that the nodes cannot keep yet.
	overdue []claim
	// bound are the pods that have nodes, of the Workloads that matter to this pass.
	bound map[*candidate][]*cluster.Pod
}

// claim is a request that is to get the next room that comes free, unless a higher priority wants it.
type claim struct {
	priority int32
	demands  []placement.Demand
}

func newRoom(ctx context.Context, state *mirror.State, waiting, ready []*candidate, now time.Time) *room {
	ready = slices.DeleteFunc(ready, func(w *candidate) bool {
		return now.Sub(w.readyAt()) > promiseLifetime || meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadPodsReady)
	})
	slices.SortStableFunc(ready, func(a, b *candidate) int { return a.readyAt().Compare(b.readyAt()) })
	r := &room{state: state, now: now, promised: map[string]cluster.Amounts{}, bound: boundPods(state.View, slices.Concat(waiting, ready))}
	for _, w := range ready {
		func() {
			defer survive(ctx, w)
			r.keep(w)
		}()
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

func (r *room) contextOf(w *candidate) workload.Context {
	return workload.Context{Namespace: w.Namespace, Cluster: r.state.View, Policy: r.state.Policy}
}

// keep makes again the promise of an earlier pass, for those pods that still lack a node.
func (r *room) keep(w *candidate) {
	placed, all := map[string]int{}, 0
	for _, pod := range r.bound[w] {
		if !pod.Terminating {
			placed[pod.Labels.Get(workload.PodSetLabel)]++
			all++
		}
	}
	for _, set := range w.Spec.PodSets {
		all -= int(set.Count)
	}
	if all >= 0 {
		return
	}
	ctx, object := r.contextOf(w), withoutOwnVolumes(w.Workload)
	reservation := kueuequota.Reserved(ctx, object, workload.From(object, ctx))
	if reservation == nil || reservation.NodesElsewhere != "" {
		return
	}
	request := reservation.Request
	request.IgnorePod, request.Reserved, request.AvoidUnhealthyGPUs = nil, r.promised, true
	for i := range request.Demands {
		request.Demands[i].Count -= placed[request.Demands[i].Set.Name]
	}
	r.promise(w, assessment{request: request, placed: placement.Place(ctx, request)})
}

// promise sets aside the room that a Workload is told it has.
func (r *room) promise(w *candidate, found assessment) {
	for _, spot := range found.placed.Assignments {
		for _, each := range found.request.Demands[spot.Demand].Set.Requests {
			r.take(spot.Node, each.Name, each.Value*int64(spot.Count))
		}
	}
	if found.placed.Outcome != placement.WaitsForCapacity {
		return
	}
	// Holding others back helps only where running pods are in the way, and not where nodes are down.
	emptied := found.request
	emptied.Reserved, emptied.IgnorePod = nil, func(pod *cluster.Pod) bool { return !pod.Permanent }
	if placement.Place(r.contextOf(w), emptied).Outcome == placement.Fits {
		r.overdue = append(r.overdue, claim{w.priority(), found.request.Demands})
	}
}

func (r *room) take(node *cluster.Node, name corev1.ResourceName, value int64) {
	promised := r.promised[node.Name()]
	r.promised[node.Name()] = promised.Add(cluster.Amount{Name: name, Value: min(value, node.Allocatable.Of(name)-promised.Of(name))})
}

// requestFor must be called from the highest priority down, as claims once honoured stay so.
func (r *room) requestFor(w *candidate, reservation *kueuequota.Reservation) placement.Request {
	r.overdue = slices.DeleteFunc(r.overdue, func(c claim) bool {
		if c.priority >= w.priority() {
			r.drain(c.demands)
		}
		return c.priority >= w.priority()
	})
	request := reservation.Request
	request.Reserved, request.AvoidUnhealthyGPUs, request.AssumeRecovery = r.promised, true, true
	if len(r.bound[w]) == 0 {
		// Placement then uses each node's sums, and need not look at every pod.
		request.IgnorePod = nil
	}
	return request
}

// drain promises away the devices, or else the CPU and memory, of every node that some pods could use.
// Fewer nodes would not do: the scheduler spreads newcomers onto just those that are emptiest.
func (r *room) drain(demands []placement.Demand) {
	for _, demand := range demands {
		if demand.Count <= 0 {
			continue
		}
		scarce := slices.DeleteFunc(slices.Clone(demand.Set.Requests), func(a cluster.Amount) bool { return !cluster.IsExtended(a.Name) })
		if len(scarce) == 0 && !slices.ContainsFunc(demands, wantsDevices) {
			scarce = slices.DeleteFunc(slices.Clone(demand.Set.Requests), func(a cluster.Amount) bool { return a.Name == corev1.ResourcePods })
		}
		for _, class := range r.state.View.Eligible(demand.Pod) {
			for _, i := range class.Members {
				node := r.state.View.Nodes[i]
				for _, amount := range scarce {
					r.take(node, amount.Name, node.Allocatable.Of(amount.Name))
				}
			}
		}
	}
}

func wantsDevices(demand placement.Demand) bool {
	return demand.Set.Requests.Any(cluster.IsExtended)
}
