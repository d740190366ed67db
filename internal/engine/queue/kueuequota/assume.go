package kueuequota

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/kinds"
)

// assumeModeled records what is not modelled, or not known, where it could change the answer: now, or when it starts.
func (p *prediction) assumeModeled(now, start *assignment) {
	if reason := p.doubtAboutOrder(now); reason != "" {
		p.assume(diag.Starts, "%s", reason)
	}
	if p.queue.node.Parent != nil {
		// A Cohort or a queue that is hidden may have quota to lend, or may have borrowed ours.
		cluster.Names[api.Cohort](p.Cluster, "")
		cluster.RequireKnown[api.ClusterQueue](p.Cluster, "")
	}
	for i := range p.sets {
		if reason := p.doubtAboutTopology(i, start); reason != "" {
			p.assume(diag.Starts, "%s", reason)
			return
		}
	}
	if now.admitted {
		p.doubtAssignedNodes(now, diag.StartsNow)
	}
	p.doubtAssignedNodes(start, diag.StartsLater)
}

// doubtAssignedNodes records that the scheduler may refuse the nodes of a topology: now, or with other pods gone.
func (p *prediction) doubtAssignedNodes(result *assignment, premise diag.Premise) {
	for i, set := range p.sets {
		reason := p.ignoredByTopology(set, result.flavors[i])
		if reason == "" {
			continue
		}
		asQueued, request := p.topologyRequest(result, result.victims), p.request(p.topologyDemands(result), result.victims)
		if p.checksOn(result).mayAddNodes() ||
			!placement.AcceptsAnyAssignment(p.Context, asQueued, request, premise == diag.StartsLater) {
			p.assume(premise, "%s", reason)
		}
		return
	}
}

// doubtAboutOrder says why it cannot be told who goes first, or returns "".
func (p *prediction) doubtAboutOrder(now *assignment) string {
	policy, q := p.preemption(), p.queue
	contends := !now.admitted || len(now.victims) > 0 ||
		now.passedInUse && p.fungibility().WhenCanPreempt == api.MayStopSearch
	mayReclaim := contends && allows(policy.ReclaimWithinCohort) && q.node.Parent != nil
	mayPreempt := mayReclaim || contends && allows(policy.WithinClusterQueue)
	inOrder := q.Spec.QueueingStrategy == api.StrictFIFO && (q.pending > 0 || !q.workloadsKnown && p.ahead() > 0)
	byUsage := q.Spec.AdmissionScope != nil && q.Spec.AdmissionScope.AdmissionMode == api.UsageBasedAdmissionFairSharing
	switch {
	case (mayPreempt || inOrder) && !p.priorityKnown:
		return "its priority decides when it starts, and the value of its class is not known"
	case (mayPreempt || inOrder && p.priority > 0) && !q.workloadsKnown:
		return "its priority may put it before other workloads, and the cluster's Workloads are not known"
	case p.usageUnknown():
		return "the cluster's Workloads are not known, and ClusterQueue " + q.Name + " shows no status"
	case inOrder && byUsage:
		return "ClusterQueue " + q.Name + " orders its workloads by their queues' past usage, which is not modelled"
	case now.admitted && slices.ContainsFunc(q.waiting[:min(p.ahead(), len(q.waiting))], isRetriedAtOnce):
		return "Kueue keeps trying an earlier workload of ClusterQueue " + q.Name + ", and may not get to this one"
	}
	return ""
}

// isRetriedAtOnce reports whether Kueue chose a Workload and then found no room for it. requeueAndUpdate puts such
// a one back at the head of its queue, and that repeats for as long as the cause lasts.
func isRetriedAtOnce(w *api.Workload) bool {
	condition := meta.FindStatusCondition(w.Status.Conditions, api.WorkloadQuotaReserved)
	return condition != nil && strings.Contains(condition.Message, "no longer fits after processing another workload")
}

// usageUnknown reports whether neither Workloads nor a status show what the queue uses.
func (p *prediction) usageUnknown() bool {
	status := &p.queue.status
	noStatus := len(status.Conditions) == 0 && len(status.FlavorsReservation) == 0
	return noStatus && p.Cluster.Hidden(kinds.For[api.Workload](), "")
}
