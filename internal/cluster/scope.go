package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Scopes is what a ResourceQuota's scopes ask about a pod.
type Scopes struct {
	PriorityClass string
	// Deadline is set when the pod has activeDeadlineSeconds.
	Deadline bool
	// BestEffort is set when it has no request or limit for CPU or memory.
	BestEffort bool
	// CrossNamespace is set when an affinity term names or selects namespaces.
	CrossNamespace bool
}

// ScopesOf reads a pod.
func ScopesOf(pod *corev1.Pod) Scopes {
	spec := &pod.Spec
	sized := func(resources *corev1.ResourceRequirements) bool {
		positive := func(list corev1.ResourceList, name corev1.ResourceName) bool {
			quantity := list[name]
			return quantity.Sign() > 0
		}
		return positive(resources.Requests, corev1.ResourceCPU) || positive(resources.Requests, corev1.ResourceMemory) ||
			positive(resources.Limits, corev1.ResourceCPU) || positive(resources.Limits, corev1.ResourceMemory)
	}
	bestEffort := spec.Resources == nil || !sized(spec.Resources)
	for _, containers := range [][]corev1.Container{spec.Containers, spec.InitContainers} {
		for i := range containers {
			bestEffort = bestEffort && !sized(&containers[i].Resources)
		}
	}
	return Scopes{
		intern(spec.PriorityClassName),
		spec.ActiveDeadlineSeconds != nil,
		bestEffort,
		crossesNamespaces(spec.Affinity),
	}
}

func crossesNamespaces(affinity *corev1.Affinity) bool {
	crosses := func(term corev1.PodAffinityTerm) bool {
		return len(term.Namespaces) > 0 || term.NamespaceSelector != nil
	}
	anyCrosses := func(required []corev1.PodAffinityTerm, preferred []corev1.WeightedPodAffinityTerm) bool {
		return slices.ContainsFunc(required, crosses) ||
			slices.ContainsFunc(preferred, func(w corev1.WeightedPodAffinityTerm) bool { return crosses(w.PodAffinityTerm) })
	}
	if affinity == nil {
		return false
	}
	if terms := affinity.PodAffinity; terms != nil && anyCrosses(
		terms.RequiredDuringSchedulingIgnoredDuringExecution, terms.PreferredDuringSchedulingIgnoredDuringExecution) {
		return true
	}
	terms := affinity.PodAntiAffinity
	return terms != nil && anyCrosses(
		terms.RequiredDuringSchedulingIgnoredDuringExecution, terms.PreferredDuringSchedulingIgnoredDuringExecution)
}

// InScope reports whether a ResourceQuota counts a pod.
// Mirrors podMatchesScopeFunc, k8s.io/kubernetes@v1.36.3 pkg/quota/v1/evaluator/core.
func InScope(quota *corev1.ResourceQuota, pod Scopes) bool {
	for _, scope := range quota.Spec.Scopes {
		if !pod.meet(corev1.ScopedResourceSelectorRequirement{ScopeName: scope, Operator: corev1.ScopeSelectorOpExists}) {
			return false
		}
	}
	unmet := func(r corev1.ScopedResourceSelectorRequirement) bool { return !pod.meet(r) }
	return quota.Spec.ScopeSelector == nil || !slices.ContainsFunc(quota.Spec.ScopeSelector.MatchExpressions, unmet)
}

func (s Scopes) meet(requirement corev1.ScopedResourceSelectorRequirement) bool {
	switch requirement.ScopeName {
	case corev1.ResourceQuotaScopeTerminating:
		return s.Deadline
	case corev1.ResourceQuotaScopeNotTerminating:
		return !s.Deadline
	case corev1.ResourceQuotaScopeBestEffort:
		return s.BestEffort
	case corev1.ResourceQuotaScopeNotBestEffort:
		return !s.BestEffort
	case corev1.ResourceQuotaScopeCrossNamespacePodAffinity:
		return s.CrossNamespace
	case corev1.ResourceQuotaScopePriorityClass:
		has := s.PriorityClass != ""
		listed := has && slices.Contains(requirement.Values, s.PriorityClass)
		switch requirement.Operator {
		case corev1.ScopeSelectorOpExists:
			return has
		case corev1.ScopeSelectorOpDoesNotExist:
			return !has
		case corev1.ScopeSelectorOpIn:
			return listed
		case corev1.ScopeSelectorOpNotIn:
			return !listed
		}
	}
	return false
}
