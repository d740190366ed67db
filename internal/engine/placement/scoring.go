package placement

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// maxScorings bounds pods times nodes times orders in which the scheduler's own choices are played.
const maxScorings = 50_000

// Scoring is a scheduler's choice among the nodes that have room for a pod.
type Scoring struct {
	Resources []corev1.ResourceName
	// Score is highest for the node that is taken. free is what that has left of each of Resources.
	Score func(set *workload.PodSet, node *cluster.Node, free []int64) int
}

// doubtPacking is for a gang of several sets that fits now. The scheduler gives each pod the node that scores best and
// never moves it, so it can miss the packing. The assumption says where it may.
func doubtPacking(ctx workload.Context, request Request) []diag.Assumption {
	request.Demands = stagesOf(request.Demands)[0]
	if request.hasOwnAlgorithm() {
		// It places the gang's minimum before any other pod.
		request.Demands = slices.Clone(request.Demands)
		for i, demand := range request.Demands {
			request.Demands[i] = demand.needed()
		}
		request.Demands = slices.DeleteFunc(request.Demands, func(d Demand) bool { return d.Count == 0 })
	}
	if len(request.Demands) < 2 || request.OtherScheduler ||
		request.hasOwnAlgorithm() && request.Scheduler.Scoring == nil {
		return nil
	}
	p := newProblem(ctx, request)
	a := p.newAttempt(p.current(), p.groups)
	if slices.ContainsFunc(a.states, (*groupState).isSteered) || a.hasNodeForEachPod() {
		return nil
	}
	candidates, scorings := a.candidates()
	if scorings*len(a.states) > maxScorings {
		return nil
	}
	for first, g := range a.states {
		a.undo(0)
		if short := a.playScheduler(slices.Concat(a.states[first:], a.states[:first]), candidates); short != nil {
			return []diag.Assumption{{
				Reason: fmt.Sprintf("its pods can fit together, but the scheduler may first put %s on %s, "+
					"and then find no room for %s", g.podName(), a.view.Nodes[g.firstNode].Name(), short.podName()),
				Help:    "give the roles node selectors that keep them apart, or use topology-aware scheduling",
				Weakens: diag.StartsNow, NoteRule: placementUnknown.Name,
			}}
		}
	}
	return nil
}

// isSteered reports whether more than scores decides where a group's pods go.
func (g *groupState) isSteered() bool {
	return g.Preassigned || g.TopologyKey != "" || g.isExclusive() || g.dependsOnOrder() || g.keptOnOneNode()
}

func (g *groupState) podName() string {
	if g.Set.Path == nil && g.Pod.Name != "" {
		return "pod " + g.Pod.Name
	}
	if g.Set.Count == 1 {
		return "the " + g.Set.Role() + "pod"
	}
	return "one of the " + g.Set.Role() + "pods"
}

// hasNodeForEachPod reports whether each group has so many nodes with room that the others cannot use them up.
func (a *attempt) hasNodeForEachPod() bool {
	pods := 0
	for _, g := range a.states {
		pods += g.Count
	}
	return !slices.ContainsFunc(a.states, func(g *groupState) bool { return len(a.nodesWithRoom(g, pods)) < pods })
}

// nodesWithRoom returns at most limit of them.
func (a *attempt) nodesWithRoom(g *groupState, limit int) (nodes []int32) {
	for _, class := range g.classes {
		for _, node := range class.Members {
			if len(nodes) == limit {
				return nodes
			}
			if a.capacity(g, node, perNode) > 0 {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

// candidates returns each group's nodes with room, and how many scores it takes to place all pods once.
func (a *attempt) candidates() (nodes map[*groupState][]int32, scorings int) {
	nodes = map[*groupState][]int32{}
	for _, g := range a.states {
		nodes[g] = a.nodesWithRoom(g, len(a.view.Nodes))
		scorings += g.Count * len(nodes[g])
	}
	return nodes, scorings
}

// playScheduler places group after group, and returns one of which too few pods then have nodes, or nil.
func (a *attempt) playScheduler(order []*groupState, candidates map[*groupState][]int32) (short *groupState) {
	for i, g := range order {
		for g.incomplete() && i < len(order)-1 {
			node, found := a.selectHost(g, candidates[g], order[i+1:])
			if !found {
				break
			}
			a.bind(g, node, 1)
		}
		// The last group's choices harm no other, and a pod that finds no free room may preempt.
		if g.incomplete() {
			a.fill(g, g.Count-g.placed)
		}
		// Of the first group's shortage the other pods are not the cause.
		if g.placed < g.needed().Count && i > 0 {
			return g
		}
	}
	return nil
}

// selectHost returns the node that scores best. A tie is broken at random, so here against the later groups.
func (a *attempt) selectHost(g *groupState, candidates []int32, later []*groupState) (int32, bool) {
	var tied []int32
	best, scoreOf := 0, a.scorer(g)
	for _, node := range candidates {
		if a.capacity(g, node, perNode) == 0 || a.capacity(g, node, perDomain) == 0 {
			continue
		}
		switch score := scoreOf(node); {
		case tied == nil || score > best:
			tied, best = []int32{node}, score
		case score == best:
			tied = append(tied, node)
		}
	}
	if tied == nil {
		return 0, false
	}
	byHarm := func(x, y int32) int { return cmp.Compare(a.harm(g, x, later), a.harm(g, y, later)) }
	return slices.MaxFunc(tied, byHarm), true
}

// scorer returns the score that the request's scheduler gives each node for a group's pods.
func (a *attempt) scorer(g *groupState) func(node int32) int {
	if request := a.problem.request; request.hasOwnAlgorithm() {
		scoring := request.Scheduler.Scoring
		scored := a.partOf(g, scoring.Resources...)
		return func(node int32) int { return scoring.Score(g.Set, a.view.Nodes[node], a.freeOn(scored, node)) }
	}
	scored := a.scoredGroup(g)
	return func(node int32) int { return a.scoreAs(scored, node) }
}

// harm returns for how many pods of other groups one pod on a node takes the room.
func (a *attempt) harm(g *groupState, node int32, others []*groupState) int {
	room := func() (pods int) {
		for _, other := range others {
			if other.mayUse(node) {
				pods += min(a.capacity(other, node, perNode), other.Count)
			}
		}
		return pods
	}
	before, mark := room(), len(a.bindings)
	a.bind(g, node, 1)
	defer a.undo(mark)
	return before - room()
}

// scoreAs follows NodeResourcesFit with leastResourceScorer, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/plugins.
// TaintToleration is left out, because a view keeps no PreferNoSchedule taints.
func (a *attempt) scoreAs(scored *groupState, node int32) int {
	const maxScore = 100
	score := 0
	for i, free := range a.freeOn(scored, node) {
		if all := scored.columns[i].Allocatable[node]; all > 0 {
			score += int(maxScore * float64(max(free-scored.requests[i].Value, 0)) / float64(all))
		}
	}
	return score / len(scored.requests)
}
