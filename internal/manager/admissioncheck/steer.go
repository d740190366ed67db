package admissioncheck

import (
	"slices"

	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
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
