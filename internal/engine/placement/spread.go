package placement

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

// sampledNodes is how many nodes with room the scheduler scores at least: its minFeasibleNodesToFind.
const sampledNodes = 100

// asScored returns the same pods on the nodes that kube-scheduler would choose, or else as they are. Filling packs
// nodes, and the scheduler takes the least allocated, which leaves less room for a large pod that comes later.
func asScored(ctx workload.Context, request Request, placed []Assignment) []Assignment {
	request.Demands = slices.Clone(request.Demands)
	pods := 0
	for i := range request.Demands {
		demand := &request.Demands[i]
		demand.Count = 0
		for _, assignment := range placed {
			if assignment.Set == demand.Set {
				demand.Count += assignment.Count
			}
		}
		pods += demand.Count
	}
	p := newProblem(ctx, request)
	if p.request.OtherScheduler || p.request.hasOwnAlgorithm() || pods*max(pods, sampledNodes) > maxScorings {
		return placed
	}
	a := p.newAttempt(p.current(), p.groups)
	if slices.ContainsFunc(a.states, (*groupState).isSteered) {
		return placed
	}
	slices.SortStableFunc(a.states, a.hardestFirst())
	for _, g := range a.states {
		if !a.spread(g) {
			return placed
		}
	}
	return a.fitting().Assignments
}

// scoredNode is a node with the share of it that is free.
type scoredNode struct {
	node int32
	// free is that of CPU and memory, in the scheduler's whole percents. devices breaks ties, which it does at random.
	free    int
	devices int64
}

// spread gives each pod of a group the least allocated of some nodes, and reports whether all have one.
func (a *attempt) spread(g *groupState) bool {
	scored := a.scoredGroup(g)
	score := func(node int32) scoredNode {
		return scoredNode{node, a.scoreAs(scored, node), a.freeOn(g, node)[0]}
	}
	var sample []scoredNode
	for _, class := range g.classes {
		// The scheduler goes on where it stopped for the last pod.
		first, taken := a.problem.request.Turn*sampledNodes%len(class.Members), 0
		for i := 0; i < len(class.Members) && taken < max(sampledNodes/len(g.classes), g.Count); i++ {
			if node := class.Members[(first+i)%len(class.Members)]; a.capacity(g, node, perNode) > 0 {
				sample, taken = append(sample, score(node)), taken+1
			}
		}
	}
	for g.incomplete() && len(sample) > 0 {
		best := 0
		for i, n := range sample {
			if cmp.Or(cmp.Compare(n.free, sample[best].free), cmp.Compare(n.devices, sample[best].devices)) > 0 {
				best = i
			}
		}
		if node := sample[best].node; a.capacity(g, node, perNode) > 0 && a.capacity(g, node, perDomain) > 0 {
			a.bind(g, node, 1)
			sample[best] = score(node)
		} else {
			sample = slices.Delete(sample, best, best+1)
		}
	}
	return !g.incomplete()
}

// scoredGroup returns the part of a group's requests that the scheduler scores nodes by.
func (a *attempt) scoredGroup(g *groupState) *groupState {
	return a.partOf(g, corev1.ResourceCPU, corev1.ResourceMemory)
}

func (a *attempt) partOf(g *groupState, names ...corev1.ResourceName) *groupState {
	scored := &groupState{podGroup: &podGroup{}}
	for _, name := range names {
		scored.requests = append(scored.requests, cluster.Amount{Name: name, Value: g.requests.Of(name)})
		scored.columns = append(scored.columns, a.view.Column(name))
	}
	return scored
}
