package admission

import (
	"maps"
	"slices"

	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// RequiredChecks returns the checks that a ClusterQueue demands of a Workload,
// sorted. Until quota is reserved the flavors are open, so these are then the
// checks that apply whichever flavor is chosen.
//
// Mirrors AdmissionChecksForWorkload, sigs.k8s.io/kueue@v0.19.2 pkg/workload/workload.go.
func RequiredChecks(queue *kueue.ClusterQueue, w *kueue.Workload) []kueue.AdmissionCheckReference {
	if w.Status.Admission != nil {
		return ChecksForFlavors(queue, Flavors(w))
	}
	all := queueFlavors(queue)
	return checksWhere(queue, func(on []kueue.ResourceFlavorReference) bool {
		return !slices.ContainsFunc(all, func(flavor kueue.ResourceFlavorReference) bool {
			return !slices.Contains(on, flavor)
		})
	})
}

// ChecksForFlavors returns the checks that a ClusterQueue demands of a Workload
// that is given these flavors, sorted. A check without onFlavors is on each of the
// queue's flavors, so a Workload that is given none needs no check.
func ChecksForFlavors(
	queue *kueue.ClusterQueue, flavors []kueue.ResourceFlavorReference,
) []kueue.AdmissionCheckReference {
	return checksWhere(queue, func(on []kueue.ResourceFlavorReference) bool {
		return slices.ContainsFunc(flavors, func(flavor kueue.ResourceFlavorReference) bool {
			return slices.Contains(on, flavor)
		})
	})
}

// Flavors returns the flavors in which a Workload has quota reserved, sorted.
func Flavors(w *kueue.Workload) []kueue.ResourceFlavorReference {
	if w.Status.Admission == nil {
		return nil
	}
	var flavors []kueue.ResourceFlavorReference
	for _, assignment := range w.Status.Admission.PodSetAssignments {
		flavors = slices.AppendSeq(flavors, maps.Values(assignment.Flavors))
	}
	slices.Sort(flavors)
	return slices.Compact(flavors)
}

// checksWhere selects a queue's checks by the flavors that each is on.
func checksWhere(
	queue *kueue.ClusterQueue, applies func(on []kueue.ResourceFlavorReference) bool,
) []kueue.AdmissionCheckReference {
	if queue.Spec.AdmissionChecksStrategy == nil {
		return nil
	}
	var names []kueue.AdmissionCheckReference
	for _, rule := range queue.Spec.AdmissionChecksStrategy.AdmissionChecks {
		on := rule.OnFlavors
		if len(on) == 0 {
			on = queueFlavors(queue)
		}
		if applies(on) {
			names = append(names, rule.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func queueFlavors(queue *kueue.ClusterQueue) []kueue.ResourceFlavorReference {
	var flavors []kueue.ResourceFlavorReference
	for _, group := range queue.Spec.ResourceGroups {
		for _, flavor := range group.Flavors {
			flavors = append(flavors, flavor.Name)
		}
	}
	return flavors
}
