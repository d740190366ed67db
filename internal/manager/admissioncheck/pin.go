package admissioncheck

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine"
)

// pinToNode returns the update that sends a Job's pods to the one node of a plan, or nil. A podSetUpdate can only add
// a nodeSelector, which cannot exclude nodes or name several. Only a Job is pinned, since isStranded undoes a pin by
// an eviction, and a Job with no running pod loses nothing by that.
func pinToNode(w *candidate, plan *engine.Plan) []kueue.PodSetUpdate {
	if w.jobName() == "" || w.hasTopologyAssignment() || len(plan.Pods) != 1 || len(plan.NewNodes) > 0 {
		return nil
	}
	only := plan.Pods[0]
	hostname := only.Node.Label(corev1.LabelHostname)
	if hostname == "" {
		return nil
	}
	return []kueue.PodSetUpdate{{
		Name:         kueue.NewPodSetReference(only.Set.Name),
		NodeSelector: map[string]string{corev1.LabelHostname: hostname},
	}}
}

// pinnedTo returns the hostname that our Ready selects, or "".
func (w *candidate) pinnedTo() string {
	if updates := w.ours[0].PodSetUpdates; len(updates) > 0 {
		return updates[0].NodeSelector[corev1.LabelHostname]
	}
	return ""
}

// isStranded reports whether a pinned Job runs nothing and cannot get onto its node, which has failed or was taken.
func (w *candidate) isStranded(now time.Time) bool {
	runs := func(pod *cluster.Pod) bool { return !pod.Terminating }
	return !slices.ContainsFunc(w.bound, runs) && slices.ContainsFunc(w.unbound, func(pod *cluster.Pod) bool {
		return pod.Unschedulable && pod.NominatedNodeName == "" &&
			now.Sub(pod.Pending.CreationTimestamp.Time) > bindTimeout
	})
}

// retryStranded sends the Jobs back to their queue that we pinned to a node which cannot take them.
func retryStranded(view *cluster.View, ready []*candidate, now time.Time) (decisions []decision) {
	pinned := slices.DeleteFunc(slices.Clone(ready), func(w *candidate) bool { return w.pinnedTo() == "" })
	if len(pinned) == 0 || len(view.Unbound) == 0 {
		return nil
	}
	findPods(view, pinned)
	for _, w := range pinned {
		if !w.isStranded(now) {
			continue
		}
		a := newAnswer(kueue.CheckStateRetry,
			"back to the queue, as %s, to which this check pinned it, cannot take its pods", w.pinnedTo())
		if next := w.toWrite(a, noRoom, now); next != nil {
			decisions = append(decisions, decision{w, a, next})
		}
	}
	return decisions
}
