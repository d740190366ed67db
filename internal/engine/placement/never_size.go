package placement

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

func (f *funnel) explainSize(p *rules.PodPass, last *step) *diag.Finding {
	asked, at := f.piece.requests[last.index], f.pathOf(last)
	node, most := f.largest(last)
	which := "node"
	if len(last.before) < len(f.view.Nodes) {
		which = "node that suits otherwise"
	}
	if !slices.ContainsFunc(last.before, func(i int32) bool { return f.piece.columns[last.index].Allocatable[i] > 0 }) {
		finding := p.ReportAs(resourceNotOffered, at, "%s asks for %s, and no %s offers any", f.subject(), f.amountText(last.index), which)
		return f.offerResources(finding, asked.Name, last.before)
	}

	finding := p.ReportAs(noNodeLargeEnough, at, "%s asks for %s, and the largest %s has %s",
		f.subject(), f.amountText(last.index), which, most.Text())
	allocatable, capacity := most, most
	allocatable.Value, capacity.Value = node.Allocatable.Of(asked.Name), node.Capacity.Of(asked.Name)
	if allocatable.Value > most.Value {
		finding.Notef("%s can allocate %s, and DaemonSet and static pods keep the rest", node.Name(), allocatable)
	}
	if capacity.Value >= asked.Value && capacity.Value > allocatable.Value {
		finding.Notef("%s has a capacity of %s, but pods get only what is allocatable", node.Name(), capacity)
	}
	f.explainSum(finding, asked)
	if millions := asked.Value / 1e9; asked.Name == corev1.ResourceCPU && asked.Value%1e9 == 0 {
		return finding.Helpf("M means millions: did you mean %dm?", millions)
	}
	if total := asked.Value * int64(f.piece.Set.Count); cluster.IsGPU(asked.Name) && most.Value > 0 && total%most.Value == 0 {
		return finding.Helpf("use %s of %d", diag.Count(total/most.Value, "pod"), most.Value)
	}
	return finding.Helpf("ask for at most %s", most)
}

// explainSum says so when a pod's request is not a number that its author wrote.
func (f *funnel) explainSum(finding *diag.Finding, asked cluster.Amount) {
	spec, askers := &f.piece.Set.Template.Spec, 0
	for container := range workload.Containers(spec) {
		if quantity, ok := cluster.WithDefaults(container.Resources.Requests, container.Resources.Limits)[asked.Name]; ok {
			if askers++; cluster.AmountOf(asked.Name, quantity) == asked {
				return
			}
		}
	}
	if _, overhead := f.piece.Pod.Spec.Overhead[asked.Name]; overhead {
		finding.Notef("that includes the overhead of its RuntimeClass")
	} else if askers > 1 {
		finding.Notef("that is the sum of its containers and sidecars, or what an init container needs if that is more")
	} else if spec.Resources == nil && asked.Name != corev1.ResourcePods {
		finding.Notef("that includes defaults from a LimitRange of namespace %s", f.Namespace)
	}
}

// offerResources says what there is instead of a resource that the nodes in question lack.
func (f *funnel) offerResources(finding *diag.Finding, name corev1.ResourceName, nodes []int32) *diag.Finding {
	if !cluster.IsExtended(name) {
		return finding.Helpf("a node offers what its status.allocatable lists")
	}
	offered := map[string]bool{}
	for _, class := range f.view.Classes(nil) {
		for _, amount := range class.Sample.Allocatable {
			if cluster.IsExtended(amount.Name) {
				offered[string(amount.Name)] = true
			}
		}
	}
	if offered[string(name)] {
		return finding.Helpf("other nodes offer %s: check the node selector", name)
	}
	names := slices.Sorted(maps.Keys(offered))
	if len(names) > 0 {
		return finding.Helpf("the nodes offer %s", diag.List(names))
	}
	for _, node := range nodes {
		if node := f.view.Nodes[node]; missingDevices(node, name) > 0 {
			return finding.Helpf("%s has GPUs but does not offer them: check its driver and device plugin", node.Name())
		}
	}
	return finding
}
