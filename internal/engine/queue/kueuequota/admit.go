package kueuequota

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/admit"
	"github.com/willrun/willrun/internal/engine/placement"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// pendingWorkload is a workload before its ClusterQueue.
type pendingWorkload struct {
	workload.Context
	queueOrder
	options  placement.Options
	config   kueuerules.Configuration
	workload *workload.Workload
	sets     []*podSet
	// own are the stored Workloads that stand for it already.
	own []*api.Workload

	queue   *clusterQueue
	flavors map[api.ResourceFlavorReference]*flavor
	// onlyTopology is set when each of the queue's flavors has a topology.
	onlyTopology bool
	// firstGroup is the pod set group that chooses its flavors first.
	firstGroup int
	// pinned, when set, is the only flavor of its resource group for each set that it suits.
	pinned *flavor
	// blockedHeads are the first workloads of the cohort's other queues that keep quota for themselves.
	blockedHeads []blockedHead
	// preempted are the Workloads that it has evicted in earlier cycles.
	preempted []*admittedWorkload
}

// join sets the queue, and reports whether all of its flavors could be found.
func (w *pendingWorkload) join(q *clusterQueue) bool {
	w.queue, w.onlyTopology = q, true
	w.flavors = map[api.ResourceFlavorReference]*flavor{}
	for _, group := range q.Spec.ResourceGroups {
		for _, quotas := range group.Flavors {
			f := flavorOf(w.Cluster, quotas.Name)
			if f == nil {
				return false
			}
			f.covers = group.CoveredResources
			w.flavors[quotas.Name] = f
			w.onlyTopology = w.onlyTopology && f.hasTopology()
		}
	}
	return true
}

// currentUsage returns the usage as it is, without the workload's own.
func (w *pendingWorkload) currentUsage() *usageOverlay {
	usage := &usageOverlay{}
	for _, own := range w.own {
		if admitted := snapshotOf(w.Cluster).admitted[own]; admitted != nil {
			usage.remove(admitted)
		}
	}
	return usage
}

func (w *pendingWorkload) fullCounts() []int32 {
	counts := make([]int32, len(w.sets))
	for i, set := range w.sets {
		counts[i] = set.Queued
	}
	return counts
}

// admit returns the assignment with which Kueue would start the workload, or else the one that came closest.
// Once the victims of a preemption are gone, Kueue chooses flavors anew, and may choose others.
// See markPreemptionOutcome, sigs.k8s.io/kueue@v0.19.2 pkg/scheduler.
func (w *pendingWorkload) admit(usage *usageOverlay) *assignment {
	first := w.tryEachFlavor(usage)
	if !first.admitted || len(first.victims) == 0 {
		return first
	}
	after, last := *w, first
	after.blockedHeads, usage = nil, usage.clone()
	for last.admitted && len(last.victims) > 0 {
		after.preempted = append(after.preempted, last.victims...)
		usage.remove(last.victims...)
		last = after.tryEachFlavor(usage)
	}
	if !last.admitted {
		first.admitted, first.preemptsInVain = false, true
		return first
	}
	last.victims = after.preempted
	return last
}

// tryEachFlavor returns the assignment that Kueue would act on, or else the one that came closest. After a failure
// Kueue tries again, from the flavors after those that it chose, until it has been through all.
func (w *pendingWorkload) tryEachFlavor(usage *usageOverlay) (best *assignment) {
	const maxTries = 64
	var start map[flavorChoice]int
	for range maxTries {
		result := w.try(usage, w.fullCounts(), start)
		result.resumed = start != nil
		if !result.nominated {
			result = cmp.Or(w.tryPartialAdmission(usage, start), result)
		}
		if result.admitted {
			return result
		}
		if best == nil || result.mode > best.mode {
			best = result
		}
		start = result.nextFlavors
		if len(start) == 0 {
			break
		}
	}
	return best
}

// tryPartialAdmission returns the largest nomination of a set that may shrink, or nil. Kueue lets only one set do so.
// Mirrors PodSetReducer.Search, sigs.k8s.io/kueue@v0.19.2 pkg/scheduler/flavorassigner.
func (w *pendingWorkload) tryPartialAdmission(usage *usageOverlay, start map[flavorChoice]int) (largest *assignment) {
	i := slices.IndexFunc(w.sets, func(set *podSet) bool { return set.minCount < set.Queued })
	if i < 0 {
		return nil
	}
	// Fewer pods may get a flavor whose nodes are full, so it matters which counts are tried.
	sort.Search(int(w.sets[i].Queued-w.sets[i].minCount)+1, func(fewer int) bool {
		counts := w.fullCounts()
		counts[i] -= int32(fewer)
		partial := w.try(usage, counts, start)
		if partial.nominated {
			largest = partial
		}
		return partial.nominated
	})
	return largest
}

// try is one scheduling cycle. Kueue looks at nodes only for the sets whose flavor has a topology.
// Mirrors getInitialAssignments and processEntry, sigs.k8s.io/kueue@v0.19.2 pkg/scheduler.
func (w *pendingWorkload) try(usage *usageOverlay, counts []int32, start map[flavorChoice]int) *assignment {
	result := w.assignFlavors(usage, counts, start)
	if result.mode <= inUse {
		return result
	}
	var nodesFit func(evicted []*admittedWorkload) bool
	contested := result.needPreemption
	if len(w.topologyDemands(result)) > 0 {
		nodesFit = func(evicted []*admittedWorkload) bool {
			placed := placement.Place(w.Context, w.topologyRequest(result, slices.Concat(w.preempted, evicted)))
			return placed.Outcome == placement.Fits || usage.Emptied && !placed.ProvedNever()
		}
		// Whoever uses these flavors may be in the way on a node, even where there is quota for both.
		contested = slices.Collect(maps.Keys(result.usage))
	}
	result.nominated = result.mode == fits && (nodesFit == nil || nodesFit(nil))
	if !result.nominated {
		result.victims = w.preemptionTargets(usage, result.requests(), contested, nodesFit)
		result.nominated = len(result.victims) > 0
	}
	result.admitted = result.nominated && w.fitsWithoutVictims(usage, result)
	if result.admitted && !usage.Emptied {
		result.blockedBy = w.blockedByHead(usage, result)
		result.admitted = result.blockedBy == nil
	}
	return result
}

// requests returns the usage by which Kueue chooses victims. It lacks the count of pods, so they may be too few.
// Mirrors TotalRequestsFor, sigs.k8s.io/kueue@v0.19.2 pkg/scheduler/flavorassigner.
func (result *assignment) requests() quantities {
	requests := maps.Clone(result.usage)
	maps.DeleteFunc(requests, func(fr flavorResource, amount int64) bool {
		return amount == 0 || fr.resource == corev1.ResourcePods
	})
	return requests
}

// fitsWithoutVictims is Kueue's last look at the quota, before it evicts anything.
func (w *pendingWorkload) fitsWithoutVictims(usage *usageOverlay, result *assignment) bool {
	usage.remove(result.victims...)
	defer usage.restore(result.victims...)
	return w.workloadFits(usage, result.usage, true)
}

// blockedHead is the first workload of a StrictFIFO queue, when its quota is in use.
// In every cycle, Kueue keeps that quota from the workloads that it takes after this one.
type blockedHead struct {
	*pendingWorkload
	*assignment
}

// findBlockedHeads looks through the cohort's other queues.
func (w *pendingWorkload) findBlockedHeads(usage *usageOverlay) {
	for _, q := range appendQueues(nil, w.queue.node.Root()) {
		if q == w.queue || q.Spec.QueueingStrategy != api.StrictFIFO || stopped(q.Spec.StopPolicy) {
			continue
		}
		waiting := q.waiting
		if len(waiting) == 0 {
			continue
		}
		ctx := workload.Context{Namespace: waiting[0].Namespace, Cluster: w.Cluster.Unrecorded(), Policy: w.Policy}
		head := &pendingWorkload{Context: ctx, queueOrder: orderOf(waiting[0]), workload: admit.Pods(waiting[0], ctx)}
		head.config = w.config
		head.sets = podSetsOf(ctx, head.workload, &w.config)
		// A queue that can always reclaim its quota has no need to keep it.
		if !head.join(q) || head.preemption().ReclaimWithinCohort == api.PreemptionPolicyAny || len(head.uncovered()) > 0 {
			continue
		}
		if blocked := head.assignFlavors(usage, head.fullCounts(), nil); blocked.mode == inUse {
			w.blockedHeads = append(w.blockedHeads, blockedHead{head, blocked})
		}
	}
}

// blockedByHead returns the queue for whose head Kueue would keep quota that the assignment needs, or nil.
// Mirrors quotaResourcesToReserve, sigs.k8s.io/kueue@v0.19.2 pkg/scheduler.
func (w *pendingWorkload) blockedByHead(usage *usageOverlay, result *assignment) *clusterQueue {
	if len(w.blockedHeads) == 0 {
		return nil
	}
	trial := usage.clone()
	for _, head := range w.blockedHeads {
		if w.goesBefore(head, usage, result) {
			continue
		}
		kept := quantities{}
		for fr, amount := range head.usage {
			own := head.queue.node.Quota(fr)
			if head.height == 0 {
				own.Ceiling = own.Subtree
			}
			kept[fr] = max(0, min(amount, own.Ceiling-trial.Used(head.queue.node, fr)))
		}
		trial.Add(head.queue.node, kept, 1)
		trial.remove(result.victims...)
		for fr, amount := range result.usage {
			if amount > max(0, trial.Available(w.queue.node, fr)) {
				return head.queue
			}
		}
		trial.restore(result.victims...)
	}
	return nil
}

// goesBefore reports whether Kueue takes the workload before the head of another queue, in one cycle.
func (w *pendingWorkload) goesBefore(head blockedHead, usage *usageOverlay, result *assignment) bool {
	if w.fairSharing() {
		return usage.compareFairly(blockedHead{w, result}, head) < 0
	}
	return cmp.Or(cmp.Compare(result.height, head.height), w.compare(head.queueOrder)) < 0
}

// uncoveredRequest is a request that the queue has no quota for, and the first set that makes it.
type uncoveredRequest struct {
	cluster.Amount
	set *podSet
}

func (w *pendingWorkload) uncovered() (requests []uncoveredRequest) {
	if w.config.Resources.QuotaCheckStrategy == "IgnoreUndeclared" {
		return nil
	}
	for _, set := range w.sets {
		for _, amount := range set.each {
			covers := func(group api.ResourceGroup) bool { return slices.Contains(group.CoveredResources, amount.Name) }
			listed := func(r uncoveredRequest) bool { return r.Name == amount.Name }
			if amount.Value > 0 && !slices.ContainsFunc(w.queue.Spec.ResourceGroups, covers) &&
				!slices.ContainsFunc(requests, listed) {
				requests = append(requests, uncoveredRequest{amount, set})
			}
		}
	}
	return requests
}
