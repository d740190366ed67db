package kueuequota

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// assumeModeled records what is not modelled, or not known, where it could change the answer: now, or when it starts.
func (p *prediction) assumeModeled(now, start *assignment) {
	if reason := p.doubtAboutOrder(now); reason != "" {
		p.assume(diag.Starts, "%s", reason)
	}
	if p.queue.node.parent != nil {
		// A Cohort or a queue that is hidden may have quota to lend, or may have borrowed ours.
		cluster.Names[api.Cohort](p.Cluster, "")
		cluster.RequireKnown[api.ClusterQueue](p.Cluster, "")
	}
	for i, set := range p.sets {
		if reason := cmp.Or(set.ignoredByTopology(p.Context, start.flavors[i]), p.doubtAboutTopology(i, start)); reason != "" {
			p.assume(diag.Starts, "%s", reason)
			return
		}
	}
}

// doubtAboutOrder says why it cannot be told who goes first, or returns "".
func (p *prediction) doubtAboutOrder(now *assignment) string {
	policy, q := p.preemption(), p.queue
	contends := !now.admitted || len(now.victims) > 0 ||
		now.passedInUse && p.fungibility().WhenCanPreempt == api.MayStopSearch
	mayReclaim := contends && allows(policy.ReclaimWithinCohort) && q.node.parent != nil
	mayPreempt := mayReclaim || contends && allows(policy.WithinClusterQueue)
	inOrder := q.Spec.QueueingStrategy == api.StrictFIFO && (len(q.pending) > 0 || !q.workloadsKnown && p.ahead() > 0)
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
	}
	return ""
}

// usageUnknown reports whether neither Workloads nor a status show what the queue uses.
func (p *prediction) usageUnknown() bool {
	status := &p.queue.status
	noStatus := len(status.Conditions) == 0 && len(status.FlavorsReservation) == 0
	return noStatus && p.Cluster.Hidden(kinds.For[api.Workload](), "")
}

// ignoredByTopology says what the scheduler asks of a set's nodes and Kueue does not when it picks them, or returns "".
func (s *podSet) ignoredByTopology(ctx workload.Context, flavors []*flavor) string {
	view, spec := ctx.Cluster, &s.Pod.Spec
	mustSpread := func(c corev1.TopologySpreadConstraint) bool { return c.WhenUnsatisfiable == corev1.DoNotSchedule }
	avoidsIt := func(pod cluster.BoundPod) bool {
		return slices.ContainsFunc(pod.AntiAffinity, func(term cluster.AffinityTerm) bool {
			return view.Selects(&term, s.Pod.Namespace, labels.Set(s.Pod.Labels))
		})
	}
	switch {
	case !slices.ContainsFunc(flavors, (*flavor).hasTopology):
	case s.volumesLimitNodes(ctx, flavors):
		return "Kueue picks its nodes with no regard to volumes, so the scheduler may refuse them"
	case s.needsDriver(view):
		return "Kueue picks its nodes with no regard to DRA devices, so the scheduler may refuse them"
	case len(cluster.RequiredAntiAffinity(spec)) > 0 || len(cluster.HostPorts(spec)) > 0 ||
		slices.ContainsFunc(spec.TopologySpreadConstraints, mustSpread) || s.Exclusive.TopologyKey != "" ||
		slices.ContainsFunc(view.PodsWithAntiAffinity(), avoidsIt):
		return "Kueue picks its nodes with no regard to anti-affinity, spread or host ports, so the scheduler may refuse them"
	}
	return ""
}

// volumesLimitNodes reports whether a set's claims may rule out some of the nodes of its flavors.
func (s *podSet) volumesLimitNodes(ctx workload.Context, flavors []*flavor) bool {
	return slices.ContainsFunc(volumes.ClaimsOf(ctx, s.PodSet, int(s.Count)), func(claim *volumes.Claim) bool {
		ruledOut := func(node *cluster.Node) bool {
			outside := func(f *flavor) bool {
				return !labels.ValidatedSetSelector(f.Spec.NodeLabels).Matches(labels.Set(node.Object.Labels))
			}
			return !claim.MayUse(node) && !slices.ContainsFunc(flavors, outside)
		}
		return claim.Scarce() || s.Count > 1 && (claim.OneNode || claim.OnePod) ||
			slices.ContainsFunc(ctx.Cluster.Nodes, ruledOut)
	})
}
