package placement

import (
	"slices"

	"github.com/willrun/willrun/internal/workload"
)

// AcceptsAnyAssignment is for a queue that assigns nodes by resources, selectors and taints alone. It reports whether
// the scheduler's other filters pass wherever that puts the pods: now, or in the best case. False is no proof.
func AcceptsAnyAssignment(ctx workload.Context, request Request, best bool) bool {
	p := newProblem(ctx, request)
	s := scenario{view: p.Cluster, best: best, keepAffinityTargets: best && p.hasPodAffinity()}
	a, room := p.newAttempt(s, p.groups), p.newAttempt(s, p.groups)
	onePod := len(a.states) == 1 && a.states[0].Count == 1
	for i, g := range a.states {
		if g.devices != nil || g.isExclusive() || !onePod && g.dependsOnOrder() {
			return false
		}
		for node := range int32(len(s.view.Nodes)) {
			pods := min(g.Count, room.capacityBy(room.states[i], node, isSeenByQueue))
			if pods == 0 {
				continue
			}
			if a.capacityBy(g, node, isSchedulersOwn) < pods {
				return false
			}
			// These filters only close nodes. So if they allow the most on all nodes at once, they allow any part of it.
			if !onePod {
				a.bind(g, node, pods)
			}
		}
	}
	return true
}

func isSeenByQueue(f filter) bool {
	return slices.Contains([]filter{nodeAffinity{}, nodeResources{}, taintToleration{}, transientTaints{}}, f)
}

// isSchedulersOwn leaves out sameDomain too, which the queue keeps to.
func isSchedulersOwn(f filter) bool { return !isSeenByQueue(f) && f != sameDomain{} }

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
