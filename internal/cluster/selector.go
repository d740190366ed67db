package cluster

import (
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// Selector is a pod's nodeName, node selector and required node affinity.
type Selector struct {
	name     string
	affinity nodeaffinity.RequiredNodeAffinity
	// Keys are the labels that it reads, for NodeIndex.Classes.
	Keys []string
}

// SelectorOf compiles what a pod asks of a node's name and labels.
func SelectorOf(spec *corev1.PodSpec) Selector {
	selector := Selector{
		name:     spec.NodeName,
		affinity: nodeaffinity.NewRequiredNodeAffinity(spec.NodeSelector, spec.Affinity),
	}
	if spec.NodeName != "" {
		selector.Keys = append(selector.Keys, ByName)
	}
	for key := range spec.NodeSelector {
		selector.Keys = append(selector.Keys, key)
	}
	selector.Keys = AppendKeys(selector.Keys, RequiredNodeAffinity(spec))
	return selector
}

// Matches reports whether the pod asks for a node like this one.
func (s *Selector) Matches(node *Node) bool {
	if s.name != "" && s.name != node.Name() {
		return false
	}
	// The scheduler too takes a term that does not parse as one that does not match.
	matches, _ := s.affinity.Match(node.Object)
	return matches
}

// RequiredNodeAffinity returns a pod's required node affinity, or nil.
func RequiredNodeAffinity(spec *corev1.PodSpec) *corev1.NodeSelector {
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil {
		return nil
	}
	return spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

// SameNodes reports whether two pods have the same node selector, required node affinity and tolerations.
func SameNodes(a, b *corev1.PodSpec) bool {
	same := equality.Semantic.DeepEqual
	return same(a.NodeSelector, b.NodeSelector) && same(a.Tolerations, b.Tolerations) &&
		same(RequiredNodeAffinity(a), RequiredNodeAffinity(b))
}

// AppendKeys appends the labels that a node selector reads. The selector may be nil.
func AppendKeys(keys []string, selector *corev1.NodeSelector) []string {
	if selector == nil {
		return keys
	}
	for _, term := range selector.NodeSelectorTerms {
		for _, expression := range term.MatchExpressions {
			keys = append(keys, expression.Key)
		}
		if len(term.MatchFields) > 0 {
			keys = append(keys, ByName)
		}
	}
	return keys
}

// Untolerated returns the first of the taints that keeps a pod away, or nil.
func Untolerated(taints []corev1.Taint, tolerations []corev1.Toleration) *corev1.Taint {
next:
	for i := range taints {
		if taints[i].Effect == corev1.TaintEffectPreferNoSchedule {
			continue
		}
		for j := range tolerations {
			if tolerations[j].ToleratesTaint(logr.Discard(), &taints[i], true) {
				continue next
			}
		}
		return &taints[i]
	}
	return nil
}
