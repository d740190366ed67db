package kueuequota

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// claim is the right by which a workload may be preempted, in the order in which Kueue uses them.
type claim int

const (
	// lentOut is a claim on a borrower of quota that is the applicant's, or its cohort's, by right.
	lentOut claim = iota
	// outranked is a claim on another borrower, by priority.
	outranked
	// sameQueue is a claim within the applicant's own queue.
	sameQueue
)

type candidate struct {
	*holder
	claim claim
	// meet is the lowest cohort above both queues.
	meet *node
	// spared is set when the holder stays if the applicant would then be a borrower itself.
	spared bool
}

func (b *books) release(holders []*holder) {
	for _, h := range holders {
		b.charge(h.queue.node, h.usage, -1)
	}
}

func (b *books) restore(holders []*holder) {
	for _, h := range holders {
		b.charge(h.queue.node, h.usage, 1)
	}
}

// overdrawn reports whether a node uses more than its own quota in one of the slots.
func (b *books) overdrawn(n *node, slots []slot) bool {
	return slices.ContainsFunc(slots, func(s slot) bool { return b.borrows(n, s, 0) })
}

func (a *applicant) preemption() api.ClusterQueuePreemption {
	return ptr.Deref(a.queue.Spec.Preemption, api.ClusterQueuePreemption{})
}

func (a *applicant) preemptsToBorrow() bool {
	policy := a.preemption().BorrowWithinCohort
	return policy != nil && policy.Policy == api.BorrowWithinCohortPolicyLowerPriority
}

func allows(policy api.PreemptionPolicy) bool {
	return policy != "" && policy != api.PreemptionPolicyNever
}

// victims returns the Workloads that Kueue's classic preemption would evict to make room for a demand, or none where
// that would not be enough. Where nodes matter too, alsoFits is asked.
func (a *applicant) victims(b *books, demand map[slot]int64, contested []slot, alsoFits func(gone []*holder) bool) []*holder {
	candidates := a.candidates(b, demand, contested)
	if len(candidates) == 0 {
		return nil
	}
	has := func(c claim) bool {
		return slices.ContainsFunc(candidates, func(x candidate) bool { return x.claim == c })
	}
	atQuota := slices.ContainsFunc(contested, func(s slot) bool { return b.borrows(a.queue.node, s, 1) })
	// Each attempt says whether the applicant may end up borrowing.
	attempts := []bool{true, false}
	switch {
	case !has(lentOut) && !has(outranked), !a.preemptsToBorrow() && atQuota:
		attempts = []bool{true}
	case !a.preemptsToBorrow() && !has(lentOut):
		attempts = []bool{false, true}
	}
	for _, borrowing := range attempts {
		enough := func(gone []*holder) bool {
			for s, amount := range demand {
				if amount > max(0, b.free(a.queue.node, s)) || !borrowing && b.borrows(a.queue.node, s, amount) {
					return false
				}
			}
			return alsoFits == nil || alsoFits(gone)
		}
		if victims := b.evict(candidates, contested, borrowing, enough); victims != nil {
			return victims
		}
	}
	return nil
}

// evict takes candidates until that is enough, and then lets those stay that it can. It leaves the books as they were.
func (b *books) evict(candidates []candidate, contested []slot, borrowing bool, enough func([]*holder) bool) []*holder {
	var gone []*holder
	defer func() { b.restore(gone) }()
	for _, c := range candidates {
		if borrowing && c.spared || c.claim != sameQueue && !b.stillBorrows(c, contested) {
			continue
		}
		gone = append(gone, c.holder)
		if b.release(gone[len(gone)-1:]); !enough(gone) {
			continue
		}
		for i := len(gone) - 2; i >= 0; i-- {
			b.restore(gone[i : i+1])
			if rest := slices.Delete(slices.Clone(gone), i, i+1); enough(rest) {
				gone = rest
			} else {
				b.release(gone[i : i+1])
			}
		}
		return gone
	}
	return nil
}

// stillBorrows reports whether a candidate's queue, and each cohort of it that is not the applicant's, is overdrawn.
func (b *books) stillBorrows(c candidate, contested []slot) bool {
	for n := c.queue.node; n != c.meet; n = n.parent {
		if !b.overdrawn(n, contested) {
			return false
		}
	}
	return true
}

// candidates returns the Workloads that the queue's policies let the applicant preempt, the first to go first.
func (a *applicant) candidates(b *books, demand map[slot]int64, contested []slot) []candidate {
	policy := a.preemption()
	if b.emptied || !allows(policy.WithinClusterQueue) && !allows(policy.ReclaimWithinCohort) {
		return nil
	}
	var list []candidate
	gather := func(q *queue, policy api.PreemptionPolicy, c candidate) {
		for _, h := range q.holders {
			uses := slices.ContainsFunc(contested, func(s slot) bool { _, ok := h.usage[s]; return ok })
			if uses && a.mayPreempt(policy, h) && !slices.Contains(a.own, h.Workload) {
				c.holder, c.spared = h, c.claim == outranked && !a.mayPreemptToBorrow(h)
				list = append(list, c)
			}
		}
	}
	gather(a.queue, policy.WithinClusterQueue, candidate{claim: sameQueue})

	// Going up the tree, the applicant has a right to quota from the first node whose own quota holds its demand.
	rest, right := maps.Clone(demand), outranked
	for n := a.queue.node; n.parent != nil && allows(policy.ReclaimWithinCohort); n = n.parent {
		holds := true
		for s, amount := range rest {
			holds, rest[s] = holds && !b.borrows(n, s, amount), max(0, amount-b.spare(n, s))
		}
		if holds {
			right = lentOut
		}
		for _, sibling := range n.parent.children {
			if sibling == n {
				continue
			}
			for _, q := range sibling.queues(nil) {
				c := candidate{holder: &holder{queue: q}, claim: right, meet: n.parent}
				if !stopped(q.Spec.StopPolicy) && b.stillBorrows(c, contested) {
					gather(q, policy.ReclaimWithinCohort, c)
				}
			}
		}
	}

	slices.SortStableFunc(list, func(x, y candidate) int {
		if x.leaving != y.leaving {
			if x.leaving {
				return -1
			}
			return 1
		}
		return cmp.Or(cmp.Compare(x.claim, y.claim), cmp.Compare(x.priority, y.priority),
			y.reservedAt.Compare(x.reservedAt), cmp.Compare(x.UID, y.UID))
	})
	return list
}

func (a *applicant) mayPreempt(policy api.PreemptionPolicy, h *holder) bool {
	switch policy {
	case api.PreemptionPolicyLowerPriority:
		return a.priority > h.priority
	case api.PreemptionPolicyLowerOrNewerEqualPriority:
		return a.compare(h.rank) < 0
	}
	return policy == api.PreemptionPolicyAny
}

func (a *applicant) mayPreemptToBorrow(h *holder) bool {
	return a.preemptsToBorrow() && h.priority < a.priority &&
		h.priority <= ptr.Deref(a.preemption().BorrowWithinCohort.MaxPriorityThreshold, h.priority)
}
