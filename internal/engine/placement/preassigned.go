package placement

import (
	"slices"

	"github.com/willrun/willrun/internal/workload"
)

// AcceptsAnyAssignment is for a queue that assigns nodes by the resources, selectors and taints of the pods as it sees
// them. It reports whether the scheduler binds the real pods wherever that puts them: now, or in the best case.
// Both requests have the same sets and counts. False is no proof.
func AcceptsAnyAssignment(ctx workload.Context, asQueued, request Request, best bool) bool {
	attemptAt := func(request Request) *attempt {
		p := newProblem(ctx, request)
		return p.newAttempt(scenario{view: p.Cluster, best: best, keepAffinityTargets: best && p.hasPodAffinity()}, p.groups)
	}
	queue, alone, crowded := attemptAt(asQueued), attemptAt(request), attemptAt(request)
	for i, g := range alone.states {
		needed := max(g.needed().Count, 1)
		onePod := len(alone.states) == 1 && needed == 1
		if g.devices != nil || g.isExclusive() ||
			!onePod && (g.isFirstOfItsKind() || len(alone.states) > 1 && g.dependsOnOrder()) {
			return false
		}
		for node := range int32(len(alone.view.Nodes)) {
			pods := min(needed, queue.capacityBy(queue.states[i], node, isSeenByQueue))
			if pods == 0 {
				continue
			}
			if alone.capacityBy(g, node, isLeftToScheduler) < pods || !g.spreadsAnyway(node, needed) ||
				crowded.capacityBy(crowded.states[i], node, onlyClosesNodes) < pods {
				return false
			}
			// What allows the most on all nodes at once allows any part of it.
			if !onePod {
				crowded.bind(crowded.states[i], node, pods)
			}
		}
	}
	return true
}

// spreadsAnyway reports whether a node's domains stay within their skew with all of the pods in them.
func (g *groupState) spreadsAnyway(node int32, pods int) bool {
	return !slices.ContainsFunc(g.spread, func(c *spreadCounter) bool { return c.withinSkew(node, noPreemption) < pods })
}

func isSeenByQueue(f filter) bool {
	return slices.Contains([]filter{nodeAffinity{}, nodeResources{}, taintToleration{}, transientTaints{}}, f)
}

// isLeftToScheduler is true of all filters but the one that the queue's choice of nodes settles.
func isLeftToScheduler(f filter) bool { return f != sameDomain{} }

// onlyClosesNodes is true of the filters that the queue does not see, and that more pods never make easier.
func onlyClosesNodes(f filter) bool {
	return !isSeenByQueue(f) && !slices.Contains([]filter{sameDomain{}, podAffinity{}, topologySpread{}}, f)
}

// capacityBy returns how many more pods of a group a node takes, by some of the filters.
func (a *attempt) capacityBy(g *groupState, node int32, selected func(filter) bool) int {
	capacity := unlimited
	for i, f := range filters {
		if capacity > 0 && g.filters[f.scope]&(1<<i) != 0 && selected(f.filter) {
			pods, _ := f.capacity(a, g, node)
			capacity = min(capacity, pods)
		}
	}
	return capacity
}
