package placement

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// explainSelector narrows the nodes requirement by requirement, and blames the one that leaves none.
func (f *funnel) explainSelector(p *rules.PodPass) *diag.Finding {
	spec := &f.piece.Pod.Spec
	if _, exists := f.view.Position(spec.NodeName); spec.NodeName != "" && !exists {
		var names []string
		for _, node := range f.view.Nodes {
			names = append(names, node.Name())
		}
		return p.ReportAs(noNodeMatches, workload.SpecPath.Child("nodeName"), "the cluster has no node %q", spec.NodeName).
			Suggest(spec.NodeName, names)
	}
	requirements := equalities(spec.NodeSelector)
	var paths []*field.Path
	for _, requirement := range requirements {
		paths = append(paths, workload.SpecPath.Child("nodeSelector").Key(requirement.Key))
	}
	termsPath := affinityPath.Child("nodeAffinity", required, "nodeSelectorTerms")
	affinity := cluster.RequiredNodeAffinity(spec)
	if affinity != nil && len(affinity.NodeSelectorTerms) > 0 {
		for i, requirement := range affinity.NodeSelectorTerms[0].MatchExpressions {
			requirements, paths = append(requirements, requirement), append(paths, termsPath.Index(0).Child("matchExpressions").Index(i))
		}
	}

	var nodes []*cluster.Node
	for _, class := range f.view.Classes(f.piece.keys) {
		nodes = append(nodes, class.Sample)
	}
	for i, requirement := range requirements {
		left := slices.DeleteFunc(slices.Clone(nodes), func(node *cluster.Node) bool { return !meets(node, requirement) })
		if len(left) == 0 {
			message := "no node has " + requirementText(requirement)
			if i > 0 && len(nodes) < len(f.view.Classes(f.piece.keys)) {
				message += " as well as " + selectorText(selectorOf(requirements[:i]...))
			}
			finding := p.ReportAs(noNodeMatches, paths[i], "%s", message)
			if i >= len(spec.NodeSelector) && len(affinity.NodeSelectorTerms) > 1 {
				finding.Notef("no node meets any of the other terms either")
			}
			return f.offerLabels(finding, requirement, nodes)
		}
		nodes = left
	}
	if affinity == nil {
		return p.ReportAs(noNodeMatches, workload.SpecPath.Child("nodeName"), "node %s does not match the node selector", spec.NodeName)
	}
	return p.ReportAs(noNodeMatches, termsPath, "no node matches the required node affinity (a term with no requirement matches none)")
}

// offerLabels shows the values that nodes have for a requirement's key, or else the nearest key.
func (f *funnel) offerLabels(finding *diag.Finding, requirement corev1.NodeSelectorRequirement, nodes []*cluster.Node) *diag.Finding {
	values := map[string]bool{}
	for _, node := range nodes {
		if value, ok := node.Object.Labels[requirement.Key]; ok {
			values[value] = true
		}
	}
	if sorted := slices.Sorted(maps.Keys(values)); len(sorted) > 0 {
		finding.Helpf("the nodes have %s", diag.List(sorted))
		if requirement.Operator == corev1.NodeSelectorOpIn && len(requirement.Values) > 0 {
			finding.Notef("%s", finding.Help).Helpf("use one of those values").Suggest(requirement.Values[0], sorted)
		}
		return finding
	}
	if len(f.view.Domains(requirement.Key).Values) > 0 {
		return finding
	}
	finding.Notef("no node has the label %s at all", requirement.Key)
	// Of the labels that have a wanted value, the first by name is offered. Too many have "true" for that to tell anything.
	keys, withValue := map[string]bool{}, ""
	for _, node := range f.view.Nodes {
		for key, value := range node.Object.Labels {
			keys[key] = true
			if value != "true" && slices.Contains(requirement.Values, value) && (withValue == "" || key < withValue) {
				withValue = key
			}
		}
	}
	if withValue != "" {
		return finding.Helpf("nodes have that value under the label %s", withValue)
	}
	return finding.Suggest(requirement.Key, slices.Collect(maps.Keys(keys)))
}
