package kueuequota

import (
	"fmt"
	"slices"
	"sort"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/workload"
)

// ahead returns how many pending workloads Kueue takes before this one.
func (p *prediction) ahead() (ahead int) {
	waiting := p.queue.waiting[:sort.Search(len(p.queue.waiting), func(i int) bool {
		other := p.queue.waiting[i]
		order := p.compare(orderOf(other))
		// A newcomer is taken as the last of its second.
		return order < 0 || order == 0 && len(p.own) > 0 && p.own[0].UID <= other.UID
	})]
	ahead = len(waiting)
	for _, own := range p.own {
		if p.compare(orderOf(own)) > 0 && slices.Contains(waiting, own) {
			ahead--
		}
	}
	if !p.queue.workloadsKnown {
		ahead += max(0, int(p.queue.status.PendingWorkloads)-len(p.own))
	}
	return ahead
}

// reportHolds says what keeps the workload from being considered at all, and reports whether anything does.
func (p *prediction) reportHolds() (isHeld bool) {
	hold := func(format string, args ...any) *diag.Finding {
		isHeld = true
		return p.report(held, format, args...)
	}
	if policy := p.localQueue.Spec.StopPolicy; stopped(policy) {
		hold("LocalQueue %s is stopped (%s), and admits nothing until it is resumed", p.localQueue.Name, *policy)
	}
	if policy := p.queue.Spec.StopPolicy; stopped(policy) {
		hold("ClusterQueue %s is stopped (%s), and admits nothing until it is resumed", p.queue.Name, *policy)
	}
	if check := p.queue.inactiveCheck(p.Cluster); check != "" {
		hold("ClusterQueue %s admits nothing until the controller of its admission check %s is active", p.queue.Name, check)
	}
	if _, itself := p.pass.Object.(*api.Workload); !itself && len(p.own) == 1 && !admission.IsActive(p.own[0]) {
		hold("its Workload %s is deactivated, so Kueue does not queue it", p.own[0].Name).
			Helpf("delete the job and submit it again")
	}
	job, _ := workload.JobMeta(p.pass.Object)
	if gate := job.GetAnnotations()[workload.GatedByAnnotation]; gate != "" {
		hold("Kueue does not queue it until %s lifts its admission gate", gate)
	}
	if p.queue.Spec.QueueingStrategy == api.StrictFIFO {
		if ahead := p.ahead(); ahead > 0 {
			hold("ClusterQueue %s admits strictly in order, and has %s ahead of this one",
				p.queue.Name, diag.Count(ahead, "workload"))
		}
	}
	return isHeld
}

// reportWait explains why a workload that the emptied cluster would start does not start now.
func (p *prediction) reportWait(usage *usageOverlay, now, ever *assignment, onNodes placement.Result) {
	switch {
	case now.admitted:
		finding := p.reportOnNodes(now, onNodes)
		WrongFlavor.Classify(finding, p.Policy)
		finding.Notef("once others finish, Kueue would admit it%s instead, where it fits", onFlavors(ever))
		return
	case now.blockedBy != nil:
		p.report(waitsForQuota,
			"the quota that it needs is kept for the first workload of ClusterQueue %s, which admits strictly in order",
			now.blockedBy.Name)
		return
	case now.preemptsInVain:
		p.report(waitsForQuota, "Kueue would preempt %s for it, and then choose other flavors, which have no room",
			diag.Count(len(now.victims), "workload")).
			Helpf("add a node selector that leaves each pod one flavor")
		return
	case now.nominated:
		p.report(waitsForQuota, "ClusterQueue %s has too little of its quota for pods free", p.queue.Name).
			Notef("Kueue 0.19.2 does not count pods when it chooses whom to preempt, so it chooses too few and preempts none")
		return
	case now.mode == fits:
		// There is quota, so it is the nodes of a topology that are busy.
		onNodes = p.place(now)
		if onNodes.ProvedNever() {
			onNodes = p.place(ever)
		}
		if onNodes.Outcome == placement.WaitsForCapacity || onNodes.Outcome == placement.NeedsScaleUp {
			p.reportOnNodes(now, onNodes)
			return
		}
	}
	p.reportWaitForQuota(usage, now)
}

func (p *prediction) reportWaitForQuota(usage *usageOverlay, now *assignment) {
	n := p.queue.node
	at := slices.IndexFunc(now.rejections, func(r rejection) bool {
		return r.mismatch == nil && r.asked <= n.PotentialAvailable(r.short)
	})
	if at < 0 {
		p.report(waitsForQuota, "ClusterQueue %s has no flavor with room for all of its pods now", p.queue.Name)
		return
	}
	free := func(r rejection) int64 { return max(0, usage.Available(n, r.short)) }
	first := now.rejections[at]
	finding := p.report(waitsForQuota, "%s, and ClusterQueue %s has %s free in flavor %s",
		p.asks(first, now), p.queue.Name, first.amountText(free(first)), first.flavor.Name)
	if free(first) > 0 {
		finding.Message += ": it needs " + first.amountText(first.asked-free(first)) + " more"
	}
	p.noteAssumedResources(finding)
	noteOtherFlavors(finding, now.rejections, first, func(r rejection) string {
		return fmt.Sprintf("has %s free", r.amount(free(r)))
	})
	if ahead := p.ahead(); ahead > 0 && p.queue.Spec.QueueingStrategy != api.StrictFIFO {
		finding.Notef("the queue has %s ahead of it", diag.Count(ahead, "workload"))
	}
}
