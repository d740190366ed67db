package placement

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// taintToleration mirrors the plugin TaintToleration, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins,
// for the taints that stay.
type taintToleration struct{ sameInBestCase }

// untolerated returns the taint that keeps the pods off a node, or nil.
func (g *podGroup) untolerated(taints []corev1.Taint) *corev1.Taint {
	if g.Pod.Spec.NodeName != "" {
		// Only the kubelet sees such a pod, and it minds NoExecute alone.
		taints = slices.DeleteFunc(slices.Clone(taints), func(taint corev1.Taint) bool {
			return taint.Effect != corev1.TaintEffectNoExecute
		})
	}
	return cluster.Untolerated(taints, g.Pod.Spec.Tolerations)
}

func (taintToleration) applies(*attempt, *groupState) bool { return true }

func (taintToleration) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	return allOrNone(g.untolerated(a.view.Nodes[node].Taints) == nil)
}

func (taintToleration) passed(_ *diagnosis, s *step) string {
	return s.verb("is", "are") + " allowed by its tolerations"
}

func (taintToleration) explainNever(p *rules.PodPass, d *diagnosis, s *step) *diag.Finding {
	// The node with the fewest taints is the easiest to get onto.
	byTaints := func(a, b int32) int { return len(d.node(a).Taints) - len(d.node(b).Taints) }
	nearest := d.node(slices.MinFunc(s.before, byTaints))
	taint := d.group.untolerated(nearest.Taints)
	finding := p.ReportAs(untoleratedTaint, workload.SpecPath.Child("tolerations"),
		"every node that could hold the pod has a taint that the pod does not tolerate, such as %s on %s",
		taint.ToString(), nodeText(nearest)).
		Helpf("if it may use those nodes, add the toleration {key: %s, operator: Exists, effect: %s}",
			taint.Key, taint.Effect)
	if d.group.requests.Of(corev1.ResourceName(taint.Key)) > 0 && p.Policy.Kubernetes.ExtendedResourceToleration == nil {
		finding.Notef("this assumes that the admission plugin ExtendedResourceToleration is off: " +
			"if it is on, set kubernetes.extendedResourceToleration in the policy")
	}
	return finding
}

// transientTaints is taintToleration for a node that is cordoned, not ready or still starting.
type transientTaints struct{ offInBestCase }

func (transientTaints) applies(a *attempt, _ *groupState) bool { return !a.best }

func (transientTaints) capacity(a *attempt, g *groupState, node int32) (pods, unmet int) {
	return allOrNone(g.untolerated(a.view.Nodes[node].TransientTaints) == nil)
}

func (transientTaints) passed(_ *diagnosis, s *step) string {
	return s.verb("is", "are") + " in service"
}

func (transientTaints) explainWait(_ *rules.PodPass, d *diagnosis, s *step) (*field.Path, string) {
	node := d.node(s.before[0])
	return workload.SpecPath, outOfService(node, "the taint "+d.group.untolerated(node.TransientTaints).Key)
}

func outOfService(node *cluster.Node, cause string) string {
	return fmt.Sprintf("the nodes with room for it are out of service: %s has %s", node.Name(), cause)
}
