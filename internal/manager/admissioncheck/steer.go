package admissioncheck

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/autoscaler"
	"github.com/willrun/willrun/internal/engine/placement"
)

// steerToHealthyNodes returns the updates that keep a Workload's GPU pods on healthy nodes, where that can do no harm.
func (r *reservations) steerToHealthyNodes(w *candidate, found assessment) (updates []kueue.PodSetUpdate) {
	if !ptr.Deref(r.state.Policy.GPUHealth.Steer, true) || w.hasTopologyAssignment() {
		return nil
	}
	// A node that an autoscaler simulates lacks the label, so it would add none.
	if autoscaler.GrowthOf(r.state.View, r.state.Policy).MayAddNodes() {
		return nil
	}
	unlabeled := func(class cluster.NodeClass) bool { return class.Sample.Label(cluster.GPUHealthLabel) == "" }
	someUnlabeled := false
	for _, demand := range found.plan.Quota.Demands {
		// Kueue fails a job for good if two sources give one key different values.
		_, chosen := demand.Pod.Spec.NodeSelector[cluster.GPUHealthLabel]
		if chosen || !demand.Set.Requests.Any(cluster.IsGPU) {
			continue
		}
		classes := placement.Eligible(r.contextOf(demand, r.state.View), demand, cluster.GPUHealthLabel)
		if len(slices.DeleteFunc(slices.Clone(classes), unlabeled)) == 0 {
			continue
		}
		someUnlabeled = someUnlabeled || slices.ContainsFunc(classes, unlabeled)
		updates = append(updates, kueue.PodSetUpdate{
			Name:         kueue.NewPodSetReference(demand.Set.Name),
			NodeSelector: map[string]string{cluster.GPUHealthLabel: "true"},
		})
	}
	// The selector must not take away room that was counted on: that of nodes with no monitor, or with an old result.
	if len(updates) == 0 || found.outcome == noRoom && someUnlabeled ||
		found.outcome == fits && !r.runsWith(w, updates) {
		return nil
	}
	return updates
}

// runsWith reports whether a Workload would start now if a Ready check added these updates.
func (r *reservations) runsWith(w *candidate, updates []kueue.PodSetUpdate) bool {
	steered := *w.Workload
	steered.Status.AdmissionChecks = append(slices.Clip(w.Status.AdmissionChecks),
		kueue.AdmissionCheckState{State: kueue.CheckStateReady, PodSetUpdates: updates})
	return r.check(r.view(), w, &steered).startsNow()
}

// hasTopologyAssignment reports whether Kueue has chosen the nodes already.
func (w *candidate) hasTopologyAssignment() bool {
	return slices.ContainsFunc(w.Status.Admission.PodSetAssignments, func(set kueue.PodSetAssignment) bool {
		return set.TopologyAssignment != nil
	})
}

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
