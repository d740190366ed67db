package admit

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

const queueAdds = "its queue adds to the pods"

// applyQueue gives a pod what Kueue adds before the pod is made, whichever flavors it chooses, and doubts the rest.
// It returns the patterns of the values that depend on the choice.
func (s *subject) applyQueue(pod *corev1.Pod) (unknown []string) {
	p := s.request.Unrecorded()
	name, managed := kueuerules.QueueOf(p)
	if !managed && p.Workload.Queue == "" {
		return nil
	}
	s.doubt(queueAdds, "spec schedulingGates +",
		"metadata labels +"+workload.KueuePrefix, "metadata annotations +"+workload.KueuePrefix)
	// Pods that are queued one by one get their flavors after they are made.
	if p.Workload.QueueMode == workload.QueuedAsPods {
		return nil
	}
	queue, groups := kueuerules.FlavorsOf(p.Cluster, p.Namespace, name)
	// Admission checks may add to the pods too.
	if !managed || queue == nil || queue.Spec.AdmissionChecksStrategy != nil {
		s.doubt(queueAdds, "spec nodeSelector +", "spec tolerations +")
		s.selectorMayGrow = true
		return nil
	}
	s.flavorSelector = labels.Set{}
	for _, group := range groups {
		if s.set.Requests.Any(func(name corev1.ResourceName) bool { return slices.Contains(group.Covers, name) }) {
			maps.Copy(s.flavorSelector, commonLabels(group.Flavors))
		}
	}
	for key, value := range s.flavorSelector {
		if _, written := pod.Spec.NodeSelector[key]; written {
			delete(s.flavorSelector, key)
		} else if value == workload.GeneratedValue {
			unknown = append(unknown, "spec nodeSelector "+key)
		}
	}
	workload.Constrain(&pod.Spec, s.flavorSelector, nil)
	for _, group := range groups {
		for _, flavor := range group.Flavors {
			s.doubtFlavor(flavor, pod)
		}
	}
	return unknown
}

// doubtFlavor records what a flavor adds that the pod does not have yet.
func (s *subject) doubtFlavor(flavor *kueue.ResourceFlavor, pod *corev1.Pod) {
	var fields []string
	for key := range flavor.Spec.NodeLabels {
		if _, has := pod.Spec.NodeSelector[key]; !has {
			fields, s.selectorMayGrow = append(fields, "spec nodeSelector +"+key), true
		}
	}
	if len(flavor.Spec.Tolerations) > 0 {
		fields = append(fields, "spec tolerations +")
	}
	s.doubt(queueAdds, fields...)
}

// commonLabels returns the node labels that all flavors have, with a stand-in where their values differ.
func commonLabels(flavors []*kueue.ResourceFlavor) labels.Set {
	if len(flavors) == 0 {
		return nil
	}
	common := maps.Clone(flavors[0].Spec.NodeLabels)
	for _, flavor := range flavors[1:] {
		for key, value := range common {
			if other, has := flavor.Spec.NodeLabels[key]; !has {
				delete(common, key)
			} else if other != value {
				common[key] = workload.GeneratedValue
			}
		}
	}
	return common
}

// withoutFlavorSelector takes what applyQueue added out of a pod before and after its mutation, as the queue's stage
// adds the real values. It records the keys that the mutation drops, which the flavor then cannot set.
func (s *subject) withoutFlavorSelector(before, after *corev1.PodSpec) {
	for key := range before.NodeSelector {
		if _, kept := after.NodeSelector[key]; !kept && s.flavorSelector != nil {
			s.set.DroppedSelectors = append(s.set.DroppedSelectors, key)
		}
	}
	for key, value := range s.flavorSelector {
		if after.NodeSelector[key] == value {
			delete(before.NodeSelector, key)
			delete(after.NodeSelector, key)
		}
	}
}
