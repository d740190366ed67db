package placement

import (
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// sickNodes are the nodes with a GPU fault.
type sickNodes []int32

var unhealthyNode = &rules.Rule{
	Name: "unhealthy-gpu-node", Severity: diag.Warning,
	Doc:     "The pods could land on a node where willrun-node found a GPU fault, as nothing keeps the scheduler from choosing it.",
	Example: "kind: Node\nstatus:\n  conditions:\n  - {type: GPUHealthy, status: \"False\", reason: RowRemapFailed}",
	CheckPods: func(p *rules.PodPass) {
		sick := cluster.Derived(p.Cluster, func(view *cluster.View) (sick sickNodes) {
			for i, node := range view.Nodes {
				if node.GPUHealth != nil && node.Unhealthy(view.Now()) {
					sick = append(sick, int32(i))
				}
			}
			return sick
		})
		gpu := p.Set.Requests.Index(cluster.IsGPU)
		if len(sick) == 0 || gpu < 0 || p.Set.Count == 0 {
			return
		}
		problem := newProblem(p.Context, newRequest(p.Pass, []Demand{{Set: p.Set, Count: 1}}))
		b := problem.newBoard(problem.asItIs(), problem.shapes)
		var names []string
		for _, i := range sick {
			if node := p.Cluster.Nodes[i]; b.pieces[0].mayUse(i) && node.Allocatable.Of(p.Set.Requests[gpu].Name) >= p.Set.Requests[gpu].Value {
				names = append(names, node.Name()+" ("+node.GPUHealth.Reason+")")
			}
		}
		if len(names) > 0 {
			p.Report(p.Set.RequestPath(p.Set.Requests[gpu].Name), "it could land on a node with a GPU fault: %s", diag.List(names)).
				Helpf("add the node selector %s: \"true\"", cluster.GPUHealthLabel)
		}
	},
}
