package placement

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/willrun/willrun/internal/cluster"
)

// labelRequirements returns the node selector, and the topology keys that a node must have, as requirements.
func (g *podGroup) labelRequirements() []corev1.NodeSelectorRequirement {
	requirements := cluster.Equalities(g.Pod.Spec.NodeSelector)
	keys := g.domainKeys()
	for _, term := range g.affinityTerms {
		keys = append(keys, term.TopologyKey)
	}
	for _, term := range g.spreadTerms {
		keys = append(keys, term.TopologyKey)
	}
	for _, key := range keys {
		if key != "" && key != corev1.LabelHostname {
			requirements = append(requirements, cluster.Exists(key))
		}
	}
	return requirements
}

func meets(node *cluster.Node, requirement corev1.NodeSelectorRequirement) bool {
	matches, _ := nodeaffinity.NewLazyErrorNodeSelector(cluster.AllOf(requirement)).Match(node.Object)
	return matches
}

func requirementText(r corev1.NodeSelectorRequirement) string {
	switch {
	case r.Operator == corev1.NodeSelectorOpIn && len(r.Values) == 1:
		return r.Key + "=" + r.Values[0]
	case r.Operator == corev1.NodeSelectorOpExists:
		return "the label " + r.Key
	case r.Operator == corev1.NodeSelectorOpDoesNotExist:
		return "no label " + r.Key
	}
	return fmt.Sprintf("%s %s (%s)", r.Key, r.Operator, strings.Join(r.Values, ", "))
}

func selectorText(selector *corev1.NodeSelector) string {
	var terms []string
	for _, term := range selector.NodeSelectorTerms {
		var parts []string
		for _, requirement := range slices.Concat(term.MatchExpressions, term.MatchFields) {
			parts = append(parts, requirementText(requirement))
		}
		terms = append(terms, strings.Join(parts, " and "))
	}
	return strings.Join(terms, ", or ")
}
