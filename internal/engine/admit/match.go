package admit

import (
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// target is what a mutator's rules and object selector are matched against.
type target struct {
	kind      *kinds.Kind
	labels    labels.Set
	operation admissionregistrationv1.OperationType
}

// matches mirrors ShouldCallHook, k8s.io/apiserver@v0.36.3 pkg/admission/plugin/webhook/generic, but for
// matchConditions, which are taken to hold, and versions, any of which is taken to be equivalent.
func (m *mutator) matches(t target) bool {
	for _, rules := range m.rules {
		if !slices.ContainsFunc(rules, t.matchesRule) {
			return false
		}
	}
	for _, selector := range m.objects {
		if !selector.Matches(t.labels) {
			return false
		}
	}
	return true
}

func (m *mutator) matchesPod(set *workload.PodSet) bool {
	return m.matches(target{kinds.For[corev1.Pod](), set.Pod.Labels, admissionregistrationv1.Create})
}

func (t target) matchesRule(rule admissionregistrationv1.RuleWithOperations) bool {
	coversResource := func(pattern string) bool {
		resource, subresource, _ := strings.Cut(pattern, "/")
		return (resource == "*" || resource == t.kind.Resource) && (subresource == "" || subresource == "*")
	}
	return listed(rule.Operations, t.operation) && listed(rule.APIGroups, t.kind.Group) &&
		slices.ContainsFunc(rule.Resources, coversResource)
}

func listed[T ~string](patterns []T, value T) bool {
	return slices.Contains(patterns, "*") || slices.Contains(patterns, value)
}

// mayMatchNamespace takes a requirement on a label of a namespace that is not known to hold.
func mayMatchNamespace(selectors []labels.Selector, name string, namespace *corev1.Namespace) bool {
	for _, selector := range selectors {
		requirements, _ := selector.Requirements()
		for _, requirement := range requirements {
			switch {
			case requirement.Key() == corev1.LabelMetadataName:
				if !requirement.Matches(labels.Set{corev1.LabelMetadataName: name}) {
					return false
				}
			case namespace != nil && !requirement.Matches(labels.Set(namespace.Labels)):
				return false
			}
		}
	}
	return true
}

// compile returns no selector for one that matches everything, or that does not parse.
func compile(written *metav1.LabelSelector) []labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(written)
	if written == nil || err != nil || selector.Empty() {
		return nil
	}
	return []labels.Selector{selector}
}
