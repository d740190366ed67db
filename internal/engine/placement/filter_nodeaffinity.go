package placement

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// nodeAffinity mirrors the plugins NodeName and NodeAffinity,
// k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins.
type nodeAffinity struct{ sameInBestCase }

var affinityPath = workload.SpecPath.Child("affinity")

const required = "requiredDuringSchedulingIgnoredDuringExecution"

func (nodeAffinity) applies(*attempt, *groupState) bool { return true }

func (nodeAffinity) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	return allOrNone(g.selector.Matches(a.view.Nodes[node]))
}

func (nodeAffinity) passed(_ *diagnosis, s *step) string {
	return s.verb("matches", "match") + " the selector"
}

// explainNever narrows the nodes requirement by requirement, and blames the one that leaves none.
func (nodeAffinity) explainNever(p *rules.PodPass, d *diagnosis, _ *step) *diag.Finding {
	view, spec, namePath := d.attempt.view, &d.group.Pod.Spec, workload.SpecPath.Child("nodeName")
	if _, exists := view.Position(spec.NodeName); spec.NodeName != "" && !exists {
		var names []string
		for _, node := range view.Nodes {
			names = append(names, node.Name())
		}
		return p.ReportAs(noNodeMatches, namePath, "the cluster has no node %q", spec.NodeName).Suggest(spec.NodeName, names)
	}
	var nodes []*cluster.Node
	for _, class := range view.Classes(d.group.keys) {
		nodes = append(nodes, class.Sample)
	}
	classes, affinity := len(nodes), cluster.RequiredNodeAffinity(spec)
	requirements, paths := firstTermOf(spec)
	for i, requirement := range requirements {
		left := slices.DeleteFunc(slices.Clone(nodes), func(node *cluster.Node) bool { return !meets(node, requirement) })
		if len(left) > 0 {
			nodes = left
			continue
		}
		finding := p.ReportAs(noNodeMatches, paths[i], "no node has %s", requirementText(requirement))
		if len(nodes) < classes {
			finding.Message += " together with " + selectorText(cluster.AllOf(requirements[:i]...))
		}
		if i >= len(spec.NodeSelector) && len(affinity.NodeSelectorTerms) > 1 {
			finding.Notef("no node meets any of the other terms either")
		}
		return suggestValues(finding, requirement, nodes, view)
	}
	if affinity == nil {
		return p.ReportAs(noNodeMatches, namePath, "node %s does not match the node selector", spec.NodeName)
	}
	return p.ReportAs(noNodeMatches, nodeTermsPath,
		"no node matches the required node affinity (a term with no requirement matches none)")
}

var nodeTermsPath = affinityPath.Child("nodeAffinity", required, "nodeSelectorTerms")

// firstTermOf returns the node selector and the first term of the node affinity as requirements, with their paths.
func firstTermOf(spec *corev1.PodSpec) (requirements []corev1.NodeSelectorRequirement, paths []*field.Path) {
	requirements = cluster.Equalities(spec.NodeSelector)
	for _, requirement := range requirements {
		paths = append(paths, workload.SpecPath.Child("nodeSelector").Key(requirement.Key))
	}
	if affinity := cluster.RequiredNodeAffinity(spec); affinity != nil && len(affinity.NodeSelectorTerms) > 0 {
		for i, requirement := range affinity.NodeSelectorTerms[0].MatchExpressions {
			requirements = append(requirements, requirement)
			paths = append(paths, nodeTermsPath.Index(0).Child("matchExpressions").Index(i))
		}
	}
	return requirements, paths
}

// suggestValues shows the values that nodes have for a requirement's key, or else the nearest key.
func suggestValues(
	finding *diag.Finding, requirement corev1.NodeSelectorRequirement, nodes []*cluster.Node, view *cluster.View,
) *diag.Finding {
	values := map[string]bool{}
	for _, node := range nodes {
		// A node that does not exist yet has no name to select.
		unnamed := node.Provisioned != nil && requirement.Key == corev1.LabelHostname
		if value, ok := node.Object.Labels[requirement.Key]; ok && !unnamed {
			values[value] = true
		}
	}
	if sorted := slices.Sorted(maps.Keys(values)); len(sorted) > 0 {
		finding.Helpf("the values that nodes have for this label: %s", diag.List(sorted))
		if requirement.Operator != corev1.NodeSelectorOpIn || len(requirement.Values) == 0 {
			return finding
		}
		finding.Notef("%s", finding.Help).Help = diag.Verb(len(sorted), "use that value", "use one of those values")
		wanted := requirement.Values[0]
		// A GPU's short name is far from its product's, and lies within it.
		holding := slices.DeleteFunc(slices.Clone(sorted), func(value string) bool {
			return len(wanted) < 2 || !strings.Contains(strings.ToLower(value), strings.ToLower(wanted))
		})
		if len(holding) == 1 {
			return finding.Helpf("did you mean %q?", holding[0])
		}
		return finding.Suggest(wanted, sorted)
	}
	if len(view.Domains(requirement.Key).Values) > 0 {
		return finding
	}
	if requirement.Operator != corev1.NodeSelectorOpExists {
		finding.Notef("no node has the label %s at all", requirement.Key)
	}
	return suggestKey(finding, requirement, view)
}

// suggestKey prefers a label that has a wanted value, the first by name. "true" is too common to tell anything.
func suggestKey(finding *diag.Finding, requirement corev1.NodeSelectorRequirement, view *cluster.View) *diag.Finding {
	keys, withValue := map[string]bool{}, ""
	for _, node := range view.Nodes {
		for key, value := range node.Object.Labels {
			keys[key] = true
			if value != "true" && slices.Contains(requirement.Values, value) && (withValue == "" || key < withValue) {
				withValue = key
			}
		}
	}
	if withValue != "" {
		return finding.Helpf("use the label %s, which has that value on some nodes", withValue)
	}
	return finding.Suggest(requirement.Key, slices.Collect(maps.Keys(keys)))
}
