package kueuequota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/volumes"
	"github.com/willrun/willrun/internal/workload"
)

// ignoredByTopology says what the scheduler asks of a set's nodes and Kueue does not when it picks them, or returns "".
func (w *pendingWorkload) ignoredByTopology(s *podSet, flavors []*flavor) string {
	switch {
	case !slices.ContainsFunc(flavors, (*flavor).hasTopology):
	case s.volumesLimitNodes(w.Context, flavors):
		return "Kueue picks its nodes with no regard to volumes, so the scheduler may refuse them"
	case len(s.Pod.Spec.ResourceClaims) > 0:
		return "Kueue picks its nodes with no regard to DRA devices, so the scheduler may refuse them"
	case w.mayClash(s):
		return "Kueue picks its nodes with no regard to anti-affinity, spread or host ports, so the scheduler may refuse them"
	case s.Pod.Spec.Affinity != nil && s.Pod.Spec.Affinity.PodAffinity != nil &&
		len(s.Pod.Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution) > 0:
		return "Kueue picks its nodes with no regard to pod affinity, so the scheduler may refuse them"
	case w.changedAfterQueueing(s):
		return "Kueue picks its nodes before admission changes the pods, so the scheduler may refuse them"
	}
	return ""
}

// changedAfterQueueing reports whether a mutator changes what Kueue has picked a set's nodes by.
func (w *pendingWorkload) changedAfterQueueing(s *podSet) bool {
	if s.Unmutated == nil || w.workload.QueueMode == workload.QueuedAsPods {
		return false
	}
	return !slices.Equal(cluster.Requests(s.Unmutated), s.Requests) || !cluster.SameNodes(&s.Unmutated.Spec, &s.Pod.Spec)
}

// asSeenByTopology returns a set without what only the scheduler looks at, and without later mutations.
func (w *pendingWorkload) asSeenByTopology(s *podSet) *podSet {
	seen, set := *s, *s.PodSet
	if w.changedAfterQueueing(s) {
		set.Pod, set.Requests = s.Unmutated, cluster.Requests(s.Unmutated)
	}
	set.Pod, set.Unmutated, set.Exclusive = set.Pod.DeepCopy(), nil, workload.Exclusive{}
	set.Needed = set.Queued
	spec := &set.Pod.Spec
	spec.Volumes, spec.ResourceClaims = nil, nil
	for container := range workload.Containers(spec) {
		container.Ports = nil
	}
	seen.PodSet = &set
	return &seen
}

// mayClash reports whether another pod, running or of the same workload, may keep a set's pod from a node.
func (w *pendingWorkload) mayClash(s *podSet) bool {
	view, spec := w.Cluster, &s.Pod.Spec
	selectsIt := func(term cluster.AffinityTerm) bool {
		return view.Selects(&term, s.Pod.Namespace, labels.Set(s.Pod.Labels))
	}
	avoidsIt := func(pod cluster.BoundPod) bool { return slices.ContainsFunc(pod.AntiAffinity, selectsIt) }
	avoidsSome := func(term cluster.AffinityTerm) bool {
		for range view.Selected(&term) {
			return true
		}
		return term.Unresolved || len(w.sets) > 1 || s.Count > 1 && selectsIt(term)
	}
	mustSpread := func(c corev1.TopologySpreadConstraint) bool { return c.WhenUnsatisfiable == corev1.DoNotSchedule }
	return s.Exclusive.TopologyKey != "" || slices.ContainsFunc(spec.TopologySpreadConstraints, mustSpread) ||
		slices.ContainsFunc(cluster.AffinityTermsOf(s.Pod, cluster.RequiredAntiAffinity(spec)), avoidsSome) ||
		slices.ContainsFunc(view.PodsThatMayAvoid(s.Pod.Labels), avoidsIt) || w.portMayBeTaken(s)
}

func (w *pendingWorkload) portMayBeTaken(s *podSet) bool {
	ports := cluster.HostPorts(&s.Pod.Spec)
	if len(ports) == 0 || len(w.sets) > 1 || s.Count > 1 {
		return len(ports) > 0
	}
	isAsked := func(taken corev1.ContainerPort) bool {
		return slices.ContainsFunc(ports, func(port corev1.ContainerPort) bool { return port.HostPort == taken.HostPort })
	}
	for pod := range w.Cluster.Pods() {
		if slices.ContainsFunc(pod.HostPorts, isAsked) {
			return true
		}
	}
	return false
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
			claim.Driver != "" && volumes.AttachmentsOf(ctx.Cluster).Limited() ||
			slices.ContainsFunc(ctx.Cluster.Nodes, ruledOut)
	})
}
