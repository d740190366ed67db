package kueuequota

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// The functions that this file mirrors are in sigs.k8s.io/kueue@v0.19.2 pkg/scheduler/preemption and its classical.

// preemptionReason is the right by which a workload may be preempted, in the order in which Kueue uses them.
type preemptionReason int

const (
	// hierarchicalReclaim takes back quota that belongs to the preemptor, or to its cohort.
	hierarchicalReclaim preemptionReason = iota
	// lowerPriority preempts another borrower.
	lowerPriority
	// withinClusterQueue preempts in the preemptor's own queue.
	withinClusterQueue
)

type candidate struct {
	*admittedWorkload
	reason preemptionReason
	// commonAncestor is the lowest cohort above both queues.
	commonAncestor *cohortNode
	// exemptWhenBorrowing is set when the workload stays if the preemptor would then borrow itself.
	exemptWhenBorrowing bool
}

func (u *usageOverlay) remove(workloads ...*admittedWorkload) {
	for _, w := range workloads {
		u.Add(w.queue.node, w.usage, -1)
	}
}

func (u *usageOverlay) restore(workloads ...*admittedWorkload) {
	for _, w := range workloads {
		u.Add(w.queue.node, w.usage, 1)
	}
}

// isBorrowing reports whether a node uses more than its own quota of any of the resources.
func (u *usageOverlay) isBorrowing(n *cohortNode, resources []flavorResource) bool {
	return slices.ContainsFunc(resources, func(fr flavorResource) bool { return u.BorrowsWith(n, fr, 0) })
}

// borrowsBelow reports whether a queue, and each of its cohorts below an ancestor, is borrowing.
func (u *usageOverlay) borrowsBelow(q *clusterQueue, ancestor *cohortNode, resources []flavorResource) bool {
	for n := q.node; n != ancestor; n = n.Parent {
		if !u.isBorrowing(n, resources) {
			return false
		}
	}
	return true
}

func (w *pendingWorkload) preemption() api.ClusterQueuePreemption {
	return ptr.Deref(w.queue.Spec.Preemption, api.ClusterQueuePreemption{})
}

func (w *pendingWorkload) canPreemptWhileBorrowing() bool {
	policy := w.preemption().BorrowWithinCohort
	return policy != nil && policy.Policy == api.BorrowWithinCohortPolicyLowerPriority ||
		allows(w.preemption().ReclaimWithinCohort) && w.fairSharing()
}

func allows(policy api.PreemptionPolicy) bool {
	return policy != "" && policy != api.PreemptionPolicyNever
}

// preemptionTargets returns the Workloads that Kueue would evict to make room for a demand, or none where that would
// not be enough. Where nodes matter too, nodesFit is asked. Mirrors classicalPreemptions.
func (w *pendingWorkload) preemptionTargets(
	usage *usageOverlay, demand quantities, contested []flavorResource, nodesFit func([]*admittedWorkload) bool,
) []*admittedWorkload {
	policy := w.preemption()
	if usage.Emptied || !allows(policy.WithinClusterQueue) && !allows(policy.ReclaimWithinCohort) {
		return nil
	}
	if w.fairSharing() {
		return w.fairTargets(usage, demand, contested, nodesFit)
	}
	candidates := w.findCandidates(usage, demand, contested)
	if len(candidates) == 0 {
		return nil
	}
	for _, borrowing := range w.borrowingAttempts(usage, candidates, contested) {
		enough := func(evicted []*admittedWorkload) bool {
			return w.workloadFits(usage, demand, borrowing) && (nodesFit == nil || nodesFit(evicted))
		}
		if victims := usage.evict(candidates, contested, borrowing, enough); victims != nil {
			return victims
		}
	}
	return nil
}

// borrowingAttempts says, for each attempt at preemption in turn, whether the workload may end up borrowing.
func (w *pendingWorkload) borrowingAttempts(
	usage *usageOverlay, candidates []candidate, contested []flavorResource,
) []bool {
	has := func(reason preemptionReason) bool {
		return slices.ContainsFunc(candidates, func(c candidate) bool { return c.reason == reason })
	}
	atNominal := slices.ContainsFunc(contested, func(fr flavorResource) bool {
		return usage.BorrowsWith(w.queue.node, fr, 1)
	})
	switch {
	case !has(hierarchicalReclaim) && !has(lowerPriority), !w.canPreemptWhileBorrowing() && atNominal:
		return []bool{true}
	case !w.canPreemptWhileBorrowing() && !has(hierarchicalReclaim):
		return []bool{false, true}
	}
	return []bool{true, false}
}

// workloadFits mirrors the function of that name.
func (w *pendingWorkload) workloadFits(usage *usageOverlay, demand quantities, mayBorrow bool) bool {
	for fr, amount := range demand {
		if amount > max(0, usage.Available(w.queue.node, fr)) || !mayBorrow && usage.BorrowsWith(w.queue.node, fr, amount) {
			return false
		}
	}
	return true
}

// evict takes candidates until that is enough, and then lets those stay that can. It leaves the usage as it was.
func (u *usageOverlay) evict(
	candidates []candidate, contested []flavorResource, borrowing bool, enough func([]*admittedWorkload) bool,
) (evicted []*admittedWorkload) {
	for _, c := range candidates {
		if borrowing && c.exemptWhenBorrowing ||
			c.reason != withinClusterQueue && !u.borrowsBelow(c.queue, c.commonAncestor, contested) {
			continue
		}
		evicted = append(evicted, c.admittedWorkload)
		u.remove(c.admittedWorkload)
		if enough(evicted) {
			evicted = u.fillBack(evicted, enough)
			u.restore(evicted...)
			return evicted
		}
	}
	u.restore(evicted...)
	return nil
}

// fillBack mirrors fillBackWorkloads.
func (u *usageOverlay) fillBack(
	evicted []*admittedWorkload, enough func([]*admittedWorkload) bool,
) []*admittedWorkload {
	for i := len(evicted) - 2; i >= 0; i-- {
		u.restore(evicted[i])
		if rest := slices.Delete(slices.Clone(evicted), i, i+1); enough(rest) {
			evicted = rest
		} else {
			u.remove(evicted[i])
		}
	}
	return evicted
}

// findCandidates returns the Workloads that the queue's policies let the workload preempt, the first to go first.
// Mirrors NewCandidateIterator.
func (w *pendingWorkload) findCandidates(
	usage *usageOverlay, demand quantities, contested []flavorResource,
) []candidate {
	policy := w.preemption()
	list := w.appendCandidates(nil, w.queue, policy.WithinClusterQueue, candidate{reason: withinClusterQueue}, contested)
	if allows(policy.ReclaimWithinCohort) {
		list = w.appendCohortCandidates(list, usage, demand, contested)
	}
	slices.SortStableFunc(list, func(x, y candidate) int {
		return cmp.Or(trueFirst(x.evicted, y.evicted), cmp.Compare(x.reason, y.reason), x.cheaper(y.admittedWorkload))
	})
	return list
}

// cheaper puts lower priorities first, and then those that have run for the shortest time.
func (w *admittedWorkload) cheaper(other *admittedWorkload) int {
	return cmp.Or(cmp.Compare(w.priority, other.priority), other.reservedAt.Compare(w.reservedAt),
		cmp.Compare(w.UID, other.UID))
}

// appendCohortCandidates goes up the tree. The workload may reclaim from the first node whose own quota holds its
// demand, and below that only preempts by priority. Mirrors collectCandidatesForHierarchicalReclaim.
func (w *pendingWorkload) appendCohortCandidates(
	list []candidate, usage *usageOverlay, demand quantities, contested []flavorResource,
) []candidate {
	rest, reason := maps.Clone(demand), lowerPriority
	for n := w.queue.node; n.Parent != nil; n = n.Parent {
		holds := true
		for fr, amount := range rest {
			holds = holds && !usage.BorrowsWith(n, fr, amount)
			rest[fr] = max(0, amount-usage.LocalAvailable(n, fr))
		}
		if holds {
			reason = hierarchicalReclaim
		}
		var others []*clusterQueue
		for _, sibling := range n.Parent.Children {
			if sibling != n {
				others = appendQueues(others, sibling)
			}
		}
		for _, q := range others {
			if !stopped(q.Spec.StopPolicy) && usage.borrowsBelow(q, n.Parent, contested) {
				like := candidate{reason: reason, commonAncestor: n.Parent}
				list = w.appendCandidates(list, q, w.preemption().ReclaimWithinCohort, like, contested)
			}
		}
	}
	return list
}

// appendCandidates appends those of one queue, each a copy of like. Mirrors getCandidatesFromCQ.
func (w *pendingWorkload) appendCandidates(
	list []candidate, q *clusterQueue, policy api.PreemptionPolicy, like candidate, contested []flavorResource,
) []candidate {
	for _, other := range q.admitted {
		uses := func(fr flavorResource) bool {
			_, ok := other.usage[fr]
			return ok
		}
		if w.mayPreempt(policy, other) && slices.ContainsFunc(contested, uses) &&
			!slices.Contains(w.own, other.Workload) && !slices.Contains(w.preempted, other) {
			like.admittedWorkload = other
			like.exemptWhenBorrowing = like.reason == lowerPriority && !w.mayPreemptWhileBorrowing(other)
			list = append(list, like)
		}
	}
	return list
}

func (w *pendingWorkload) mayPreempt(policy api.PreemptionPolicy, other *admittedWorkload) bool {
	switch policy {
	case api.PreemptionPolicyLowerPriority:
		return w.priority > other.priority
	case api.PreemptionPolicyLowerOrNewerEqualPriority:
		return w.compare(other.queueOrder) < 0
	}
	return policy == api.PreemptionPolicyAny
}

func (w *pendingWorkload) mayPreemptWhileBorrowing(other *admittedWorkload) bool {
	return w.canPreemptWhileBorrowing() && other.priority < w.priority &&
		other.priority <= ptr.Deref(w.preemption().BorrowWithinCohort.MaxPriorityThreshold, other.priority)
}
