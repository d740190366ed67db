package cluster

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"
)

// Requests returns what the scheduler counts for a pod, one of "pods" included.
func Requests(pod *corev1.Pod) Amounts {
	one := Amount{corev1.ResourcePods, 1}
	if isPlain(&pod.Spec) {
		return AmountsOf(pod.Spec.Containers[0].Resources.Requests).Add(one)
	}
	return AmountsOf(podresource.PodRequests(pod, podresource.PodResourcesOptions{})).Add(one)
}

// Limits returns the pod's limits that a ResourceQuota can count.
func Limits(pod *corev1.Pod) Amounts {
	var limits corev1.ResourceList
	if isPlain(&pod.Spec) {
		limits = pod.Spec.Containers[0].Resources.Limits
	} else {
		limits = podresource.PodLimits(pod, podresource.PodResourcesOptions{})
	}
	var amounts Amounts
	counted := [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceEphemeralStorage, corev1.ResourceMemory}
	for _, name := range counted {
		if quantity, ok := limits[name]; ok {
			amounts = append(amounts, AmountOf(name, quantity))
		}
	}
	return amounts
}

// isPlain reports whether a pod's resources are those of its one container, so that there is nothing to add up.
func isPlain(spec *corev1.PodSpec) bool {
	return len(spec.Containers) == 1 && len(spec.InitContainers) == 0 && spec.Overhead == nil && spec.Resources == nil
}

// DefaultRequests fills each container's missing requests from its limits, as the API server does for a Pod.
// It copies what it changes, so the spec may share its lists and maps with another.
func DefaultRequests(spec *corev1.PodSpec) {
	for _, list := range []*[]corev1.Container{&spec.InitContainers, &spec.Containers} {
		shared := true
		for i := range *list {
			written := &(*list)[i].Resources
			requests := WithDefaults(written.Requests, written.Limits)
			if len(requests) == len(written.Requests) {
				continue
			}
			if shared {
				*list, shared = slices.Clone(*list), false
			}
			(*list)[i].Resources.Requests = requests
		}
	}
}

// WithDefaults returns list with the entries of defaults that it lacks. It never changes list.
func WithDefaults(list, defaults corev1.ResourceList) corev1.ResourceList {
	for name := range defaults {
		if _, ok := list[name]; !ok {
			filled := maps.Clone(defaults)
			maps.Copy(filled, list)
			return filled
		}
	}
	return list
}
