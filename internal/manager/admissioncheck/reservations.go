package admissioncheck

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/manager/mirror"
)

// bindTimeout is how long free room is kept for a Workload that puts no pod on it. Its pods may be refused or
// unschedulable for a cause that the engine cannot see, and that must not hold up other work.
const bindTimeout = 30 * time.Second

// reservations is the cluster during one pass, with the room that is kept for Workloads which had a Ready and whose
// pods have no nodes yet. It follows from the Workloads and their pods, so a new leader finds the same.
type reservations struct {
	state    *mirror.State
	settings settings
	now      time.Time
	// plans are those of the Workloads that fit, applied to the state's view.
	plans *cluster.Sequence
	// nodeReservations are for Workloads that do not fit yet.
	nodeReservations []*nodeReservation
	// drained is the state's view once every pod that can finish has. It is made when first needed.
	drained *cluster.View
	// blocked is plans with the nodes of blockedBy full. It is made when first needed, and then kept in step.
	blocked   *cluster.Sequence
	blockedBy []*nodeReservation
}

func (r *reservations) view() *cluster.View { return r.plans.View() }

// mayReserve reports whether a Workload that had a Ready can still have a claim to room.
func (w *candidate) mayReserve(s settings, now time.Time) bool {
	return !w.released && now.Sub(w.readyAt()) <= max(s.maxReservation, bindTimeout) &&
		!meta.IsStatusConditionTrue(w.Status.Conditions, kueue.WorkloadPodsReady)
}

// renewAll makes again the reservations of earlier passes.
func (r *reservations) renewAll(ctx context.Context, ready []*candidate) {
	slices.SortStableFunc(ready, func(a, b *candidate) int { return a.readyAt().Compare(b.readyAt()) })
	found := make(map[*candidate]assessment, len(ready))
	for _, w := range ready {
		found[w] = recovering(func() assessment { return r.renew(w) })
		w.logFault(ctx, found[w].fault)
	}
	slices.SortStableFunc(ready, queueOrder)
	for _, w := range ready {
		w.logFault(ctx, recovering(func() assessment {
			r.reserveNodes(w, found[w])
			return assessment{}
		}).fault)
	}
}

// renew reserves room for the pods of a Ready Workload that lack a node. It returns their assessment, or the zero
// value if they have no claim.
func (r *reservations) renew(w *candidate) assessment {
	rest := w.withoutBoundPods()
	if rest == nil {
		w.released = true
		return assessment{}
	}
	if len(w.bound) > w.maxBound {
		w.maxBound = len(w.bound)
		w.progressAt = r.now
	}
	due := latest(w.readyAt(), w.progressAt)
	if r.now.Sub(due) > bindTimeout && (len(w.unbound) == 0 || !w.isAdmitted()) {
		return assessment{} // Its pods are not being created.
	}
	found := r.check(r.view(), w, rest)
	if found.outcome == noRoom {
		w.fitsSince = time.Time{}
		return found
	}
	if w.fitsSince.Before(due) {
		w.fitsSince = r.now
	}
	if r.now.Sub(w.fitsSince) > bindTimeout {
		w.released = true
		return assessment{}
	}
	r.reserveRoom(found)
	return found
}

// reserveRoom counts the room of a Workload that is expected to start as taken.
func (r *reservations) reserveRoom(found assessment) {
	if found.outcome != fits && found.outcome != undecided || found.plan == nil || len(found.plan.Pods) == 0 {
		return
	}
	changes := found.plan.Changes()
	r.plans.Apply(changes...)
	if r.blocked != nil {
		r.blocked.Apply(changes...)
	}
}
