package kueuequota

import (
	"slices"
	"sort"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/workload"
)

// applicant is a workload before its ClusterQueue.
type applicant struct {
	workload.Context
	rank
	workload *workload.Workload
	sets     []*podSet
	// own are the stored Workloads that stand for it already.
	own []*api.Workload

	queue   *queue
	flavors map[api.ResourceFlavorReference]*flavor
	// onlyTopology is set when each of the queue's flavors has a topology.
	onlyTopology bool
	// firstUnit is the unit that chooses its flavors first.
	firstUnit int
	// pinned, when set, is the only flavor of its resource group for each set that it suits.
	pinned *flavor
	// patient takes no cause that can pass as proof against a flavor.
	patient bool
	// heads are what the blocked heads of the cohort's other queues keep for themselves.
	heads []head
}

// join sets the queue, and reports whether all of its flavors could be found.
func (a *applicant) join(q *queue) bool {
	a.queue, a.flavors, a.onlyTopology = q, map[api.ResourceFlavorReference]*flavor{}, true
	for _, group := range q.Spec.ResourceGroups {
		for _, quotas := range group.Flavors {
			f := flavorOf(a.Cluster, quotas.Name)
			if f == nil {
				return false
			}
			f.covers = group.CoveredResources
			a.flavors[quotas.Name], a.onlyTopology = f, a.onlyTopology && f.hasTopology()
		}
	}
	return true
}

// booksNow returns the usage as it is, without the applicant's own.
func (a *applicant) booksNow() *books {
	b := &books{}
	for _, w := range a.own {
		if h := ledgerOf(a.Cluster).holders[w]; h != nil {
			b.release([]*holder{h})
		}
	}
	return b
}

func emptiedBooks() *books { return &books{emptied: true} }

func (a *applicant) fullCounts() []int32 {
	counts := make([]int32, len(a.sets))
	for i, set := range a.sets {
		counts[i] = set.Queued
	}
	return counts
}

// admit returns what Kueue would come to, or else its most telling try. After a failure Kueue tries again, from
// the flavors after those that it chose, until it has been through all.
func (a *applicant) admit(b *books) *assignment {
	const mostTries = 64
	var telling *assignment
	var start map[choice]int
	for range mostTries {
		full := a.try(b, a.fullCounts(), start)
		if full.admitted {
			return full
		}
		if part := a.tryInPart(b, start); part != nil {
			return part
		}
		if telling == nil || full.mode > telling.mode {
			telling = full
		}
		if start = full.resume; len(start) == 0 {
			break
		}
	}
	return telling
}

// tryInPart returns the largest admission of a set that may shrink, or nil. Kueue lets only one set do so.
func (a *applicant) tryInPart(b *books, start map[choice]int) *assignment {
	i := slices.IndexFunc(a.sets, func(set *podSet) bool { return set.least < set.Queued })
	if i < 0 {
		return nil
	}
	var largest *assignment
	sort.Search(int(a.sets[i].Queued-a.sets[i].least), func(fewer int) bool {
		counts := a.fullCounts()
		counts[i] -= int32(fewer) + 1
		part := a.try(b, counts, start)
		if part.admitted {
			largest = part
		}
		return part.admitted
	})
	return largest
}

// try is one scheduling cycle. Kueue looks at nodes only for the sets whose flavor has a topology.
func (a *applicant) try(b *books, counts []int32, start map[choice]int) *assignment {
	result := a.assign(b, counts, start)
	if result.mode <= taken {
		return result
	}
	var nodesFit func(gone []*holder) bool
	contested := result.contested
	if demands := a.topologyDemands(result); len(demands) > 0 {
		nodesFit = func(gone []*holder) bool {
			outcome := placement.Place(a.Context, a.request(demands, gone)).Outcome
			return outcome == placement.Fits || b.emptied && outcome != placement.Never
		}
		// Whoever uses these flavors may be in the way on a node, even where there is quota for both.
		contested = nil
		for s := range result.usage {
			contested = append(contested, s)
		}
	}
	if result.admitted = result.mode == fits && (nodesFit == nil || nodesFit(nil)); !result.admitted {
		result.victims = a.victims(b, result.usage, contested, nodesFit)
		result.admitted = len(result.victims) > 0
	}
	if result.admitted && !b.emptied {
		result.keptFor = a.yields(b, result)
		result.admitted = result.keptFor == nil
	}
	return result
}

// head is the first workload of a StrictFIFO queue, when its quota is in use. In every cycle, Kueue keeps that
// quota from the workloads that it takes after this one.
type head struct {
	*applicant
	*assignment
}

// findHeads looks through the cohort's other queues.
func (a *applicant) findHeads(b *books) {
	for _, q := range a.queue.node.root().queues(nil) {
		if q == a.queue || q.Spec.QueueingStrategy != api.StrictFIFO || stopped(q.Spec.StopPolicy) {
			continue
		}
		waiting := q.waiting(a.Cluster)
		if len(waiting) == 0 {
			continue
		}
		ctx := workload.Context{Namespace: waiting[0].Namespace, Cluster: a.Cluster.Recording(nil), Policy: a.Policy}
		other := &applicant{Context: ctx, rank: rankOf(waiting[0]), workload: workload.From(waiting[0], ctx)}
		other.sets = podSetsOf(ctx, waiting[0], other.workload)
		// A queue that can always take its quota back has no need to keep it.
		if !other.join(q) || other.preemption().ReclaimWithinCohort == api.PreemptionPolicyAny || len(other.uncovered()) > 0 {
			continue
		}
		if blocked := other.assign(b, other.fullCounts(), nil); blocked.mode == taken {
			a.heads = append(a.heads, head{other, blocked})
		}
	}
}

// yields returns the queue for whose head Kueue would keep quota that the assignment needs, or nil.
func (a *applicant) yields(b *books, result *assignment) *queue {
	if len(a.heads) == 0 {
		return nil
	}
	trial := b.clone()
	for _, h := range a.heads {
		if h.height > result.height || h.height == result.height && a.compare(h.rank) < 0 {
			continue
		}
		kept := map[slot]int64{}
		for s, amount := range h.usage {
			own := h.queue.node.share(s)
			if h.height == 0 {
				own.ceiling = own.total
			}
			kept[s] = max(0, min(amount, own.ceiling-trial.used(h.queue.node, s)))
		}
		trial.charge(h.queue.node, kept, 1)
		trial.release(result.victims)
		for s, amount := range result.usage {
			if amount > max(0, trial.free(a.queue.node, s)) {
				return h.queue
			}
		}
		trial.restore(result.victims)
	}
	return nil
}

// uncovered returns the requests that the queue has no quota for, and the first set that makes each.
func (a *applicant) uncovered() (requests []request) {
	if a.Policy.Kueue.Resources.QuotaCheckStrategy == "IgnoreUndeclared" {
		return nil
	}
	for _, set := range a.sets {
		for _, amount := range set.each {
			covers := func(group api.ResourceGroup) bool { return slices.Contains(group.CoveredResources, amount.Name) }
			listed := func(r request) bool { return r.Name == amount.Name }
			if amount.Value > 0 && !slices.ContainsFunc(a.queue.Spec.ResourceGroups, covers) && !slices.ContainsFunc(requests, listed) {
				requests = append(requests, request{amount, set})
			}
		}
	}
	return requests
}

type request struct {
	cluster.Amount
	set *podSet
}
