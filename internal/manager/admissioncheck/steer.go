package admissioncheck

import (
	"slices"

	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/workload"
)

// steering returns the updates that keep a Workload's GPU pods on healthy nodes, where that can do no harm.
func steering(ctx workload.Context, w *kueue.Workload, found assessment) []kueue.PodSetUpdate {
	// A node that an autoscaler imagines lacks the label, so it would add none.
	growth := ctx.Cluster.Growth(ctx.Policy)
	if !ptr.Deref(ctx.Policy.GPUHealth.Steer, true) || len(growth.Pools) > 0 || growth.UnknownAutoscaler != "" {
		return nil
	}
	// With a topology, Kueue has chosen the nodes already.
	if slices.ContainsFunc(w.Status.Admission.PodSetAssignments, func(set kueue.PodSetAssignment) bool { return set.TopologyAssignment != nil }) {
		return nil
	}

	var updates []kueue.PodSetUpdate
	healthy := map[string]string{cluster.GPUHealthLabel: "true"}
	steered, someUnlabelled := found.request, false
	steered.Demands = slices.Clone(steered.Demands)
	for i, demand := range steered.Demands {
		// Kueue fails a job for good if two sources give one key different values.
		_, chosen := demand.Pod.Spec.NodeSelector[cluster.GPUHealthLabel]
		if chosen || !demand.Set.Requests.Any(cluster.IsGPU) {
			continue
		}
		classes := ctx.Cluster.Eligible(demand.Pod, cluster.GPUHealthLabel)
		labelled := func(class cluster.NodeClass) bool { return class.Sample.Label(cluster.GPUHealthLabel) != "" }
		if !slices.ContainsFunc(classes, labelled) {
			continue
		}
		someUnlabelled = someUnlabelled || slices.ContainsFunc(classes, func(class cluster.NodeClass) bool { return !labelled(class) })
		pod := *demand.Pod
		workload.Constrain(&pod.Spec, healthy, nil)
		steered.Demands[i].Pod = &pod
		updates = append(updates, kueue.PodSetUpdate{Name: kueue.NewPodSetReference(demand.Set.Name), NodeSelector: healthy})
	}
	// The selector must not take away room that was counted on: that of nodes which no monitor watches, or whose result is old.
	switch {
	case len(updates) == 0:
	case found.outcome == fits && placement.Place(ctx, steered).Outcome == placement.Fits, found.outcome == noRoom && !someUnlabelled:
		return updates
	}
	return nil
}
