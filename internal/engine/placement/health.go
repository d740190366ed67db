package placement

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// gpuHealth keeps GPU pods off nodes on which the node agent found a fault. The scheduler has no such plugin.
type gpuHealth struct{ offInBestCase }

func (gpuHealth) applies(a *attempt, g *groupState) bool {
	return a.problem.request.AvoidUnhealthyGPUs && !a.best && g.wantsGPU
}

func (gpuHealth) capacity(a *attempt, _ *groupState, node int32) (pods, unmet int) {
	return allOrNone(a.view.Nodes[node].GPUHealth == nil || !a.view.Nodes[node].Unhealthy(a.view.Now()))
}

func (gpuHealth) passed(_ *diagnosis, s *step) string { return s.verb("has", "have") + " healthy GPUs" }

func (gpuHealth) explainWait(_ *rules.PodPass, d *diagnosis, s *step) (*field.Path, string) {
	return workload.SpecPath, outOfService(d.node(s.before[0]), "a GPU fault")
}

var unhealthyNode = &rules.Rule{
	Name: "unhealthy-gpu-node", Severity: diag.Warning,
	Doc: "The pods could land on a node where willrun-node found a GPU fault, " +
		"as nothing keeps the scheduler from choosing it.",
	Example: "kind: Node\nstatus:\n  conditions:\n  - {type: GPUHealthy, status: \"False\", reason: RowRemapFailed}",
}

// unhealthyNodes are the nodes with a GPU fault.
type unhealthyNodes []int32

func findUnhealthyNodes(view *cluster.View) (unhealthy unhealthyNodes) {
	for i, node := range view.Nodes {
		if node.GPUHealth != nil && node.Unhealthy(view.Now()) {
			unhealthy = append(unhealthy, int32(i))
		}
	}
	return unhealthy
}

// WarnOfUnhealthyNodes reports the nodes with a GPU fault that the pods could land on, with what their queue adds.
func WarnOfUnhealthyNodes(p *rules.Pass, request Request) {
	unhealthy := cluster.DerivedFromSetup(p.Cluster, findUnhealthyNodes)
	if len(unhealthy) == 0 {
		return
	}
	problem := newProblem(p.Context, request)
	for _, g := range problem.newAttempt(problem.current(), problem.groups).states {
		gpu := g.Set.Requests.Index(cluster.IsGPU)
		if gpu < 0 || g.Set.OwnedByOther {
			continue
		}
		asked := g.Set.Requests[gpu]
		var names []string
		for _, i := range unhealthy {
			if node := p.Cluster.Nodes[i]; g.mayUse(i) && node.Allocatable.Of(asked.Name) >= asked.Value {
				names = append(names, node.Name()+" ("+node.GPUHealth.Reason+")")
			}
		}
		if len(names) > 0 {
			p.Pods(g.Set).ReportAs(unhealthyNode, g.Set.RequestPath(asked.Name),
				"it could land on a node with a GPU fault: %s", diag.List(names)).
				Helpf("add the node selector %s: \"true\"", cluster.GPUHealthLabel)
		}
	}
}
