package admit

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// match is the answer to "is it called?". The least of several answers is that of them all.
type match int

const (
	noMatch match = iota
	mayMatch
	fullMatch
)

// matcher is what a webhook, or a policy and its binding, ask of a request.
type matcher struct {
	// Each of these must match, and so must each selector.
	resources           []*admissionv1.MatchResources
	namespaces, objects []labels.Requirement
}

func (m matcher) narrowedTo(resources *admissionv1.MatchResources) matcher {
	if resources != nil {
		m.resources = append(slices.Clip(m.resources), resources)
		m.addSelectors(resources.NamespaceSelector, resources.ObjectSelector)
	}
	return m
}

func (m *matcher) addSelectors(namespaces, objects *metav1.LabelSelector) {
	m.namespaces = slices.Concat(m.namespaces, requirementsOf(namespaces))
	m.objects = slices.Concat(m.objects, requirementsOf(objects))
}

// requirementsOf returns none for a selector that matches everything, or that does not parse.
func requirementsOf(written *metav1.LabelSelector) []labels.Requirement {
	selector, err := metav1.LabelSelectorAsSelector(written)
	if err != nil {
		return nil
	}
	requirements, _ := selector.Requirements()
	return requirements
}

// matches mirrors Matcher.Matches, k8s.io/apiserver@v0.37.2 pkg/admission/plugin/policy/matching, which needs a
// clientset. A webhook's rules and selectors mean the same.
func (m *matcher) matches(s *subject) match {
	// The first are the policy's or the webhook's own, which match nothing without a rule.
	if len(m.resources) == 0 || len(m.resources[0].ResourceRules) == 0 {
		return noMatch
	}
	result := fullMatch
	for _, resources := range m.resources {
		equivalent := ptr.Deref(resources.MatchPolicy, admissionv1.Equivalent) == admissionv1.Equivalent
		if len(resources.ResourceRules) > 0 {
			result = min(result, s.matchesRules(resources.ResourceRules, equivalent))
		}
		result = min(result, fullMatch-s.matchesRules(resources.ExcludeResourceRules, equivalent))
	}
	if result == noMatch {
		return noMatch
	}
	return min(result, m.matchesNamespace(s), m.matchesLabels(s))
}

func (s *subject) matchesRules(rules []admissionv1.NamedRuleWithOperations, equivalent bool) (best match) {
	for i := range rules {
		best = max(best, s.matchesRule(&rules[i], equivalent))
	}
	return best
}

func (s *subject) matchesRule(rule *admissionv1.NamedRuleWithOperations, equivalent bool) match {
	coversResource := func(pattern string) bool {
		resource, subresource, _ := strings.Cut(pattern, "/")
		return (resource == "*" || resource == s.kind.Resource) && (subresource == "" || subresource == "*")
	}
	scope := ptr.Deref(rule.Scope, admissionv1.AllScopes)
	if !listed(rule.Operations, s.operation()) || !listed(rule.APIGroups, s.kind.Group) ||
		!slices.ContainsFunc(rule.Resources, coversResource) ||
		scope != admissionv1.AllScopes && (scope == admissionv1.ClusterScope) != s.kind.Is(kinds.ClusterScoped) {
		return noMatch
	}
	result := fullMatch
	if len(rule.ResourceNames) > 0 && s.name == "" {
		result = mayMatch
	} else if len(rule.ResourceNames) > 0 && !slices.Contains(rule.ResourceNames, s.name) {
		return noMatch
	}
	switch {
	case listed(rule.APIVersions, s.kind.Version):
		return result
	case equivalent && !s.isBuiltinWorkload():
		// The API server would convert the object to that version first, if it serves it.
		return mayMatch
	}
	return noMatch
}

func listed[T ~string](patterns []T, value T) bool {
	return slices.Contains(patterns, "*") || slices.Contains(patterns, value)
}

func (m *matcher) matchesNamespace(s *subject) match {
	name, namespace := s.request.Namespace, s.namespace
	if own, ok := s.request.Object.(*corev1.Namespace); ok {
		name, namespace = own.Name, own
	}
	result := fullMatch
	for i := 0; name != "" && i < len(m.namespaces); i++ {
		switch requirement := &m.namespaces[i]; {
		case requirement.Key() == corev1.LabelMetadataName:
			if !requirement.Matches(labels.Set{corev1.LabelMetadataName: name}) {
				return noMatch
			}
		case namespace == nil:
			result = mayMatch
		case !requirement.Matches(labels.Set(namespace.Labels)):
			return noMatch
		}
	}
	return result
}

// matchesLabels tests the object, and on an update the stored one too.
func (m *matcher) matchesLabels(s *subject) match {
	test := func(set labels.Set) match {
		result := fullMatch
		for i := range m.objects {
			requirement := &m.objects[i]
			if set[requirement.Key()] == workload.GeneratedValue && requirement.Values().Len() > 0 {
				result = mayMatch
			} else if !requirement.Matches(set) {
				return noMatch
			}
		}
		return result
	}
	if len(m.objects) == 0 {
		return fullMatch
	}
	if s.old != nil {
		return max(test(s.labels()), test(s.old.GetLabels()))
	}
	return test(s.labels())
}
