package admissioncheck

import (
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/engine/placement"
)

// avoidReservedNodes changes the assessment of a waiting Workload so that it leaves alone the nodes that are reserved
// in its cohort, unless it has the higher priority.
func (r *reservations) avoidReservedNodes(w *candidate, found assessment) assessment {
	demands := found.plan.Quota.Demands
	var ahead []*nodeReservation
	var nodes []string
	for _, n := range r.nodeReservations {
		if n.priority >= w.priority() && n.cohort == r.cohortOf(w) && r.couldLand(n, demands, true) {
			ahead = append(ahead, n)
			nodes = append(nodes, n.nodes...)
		}
	}
	if len(ahead) == 0 {
		return found
	}
	reserved := diag.List(nodes) + diag.Verb(len(nodes), " is", " are") + " reserved for a Workload ahead of it"
	if found.outcome == noRoom {
		found.behindReservation = true
		found.reason = reserved + ", and " + found.reason
		return found
	}
	elsewhere := r.check(r.withoutReservedRoom(ahead), w, w.Workload)
	if elsewhere.outcome == fits && placesAllPods(elsewhere.plan) {
		if !slices.ContainsFunc(ahead, func(n *nodeReservation) bool { return r.couldLand(n, demands, false) }) {
			return elsewhere
		}
		elsewhere.updates = pinToNode(w, elsewhere.plan)
		elsewhere.pinned = elsewhere.updates != nil
		if elsewhere.pinned {
			elsewhere.reason += "; the check pins it there, as " + reserved
			return elsewhere
		}
	}
	found.outcome = noRoom
	found.behindReservation = true
	found.reason = reserved + ", and its pods could land there"
	return found
}

// couldLand reports whether one of the pods could take reserved room: now, or else once it is free.
func (r *reservations) couldLand(n *nodeReservation, demands []placement.Demand, onceFree bool) bool {
	return slices.ContainsFunc(demands, func(demand placement.Demand) bool {
		// A pod that is as large as a lone waiting one cannot starve it: room for either is room for both.
		smaller := func(need cluster.Amount) bool { return demand.Set.Requests.Of(need.Name) < need.Value }
		if demand.Count == 0 || !n.isAskedBy(demand.Set) || !n.gang && !slices.ContainsFunc(n.needs, smaller) {
			return false
		}
		demand.Count = 1
		// Affinity to other pods is left out, as the view lacks those on other nodes.
		request := placement.Request{Demands: []placement.Demand{demand}, OtherScheduler: true}
		return placement.MaxPlaceable(r.contextOf(demand, n.view), request, onceFree)[0] > 0
	})
}

// placesAllPods is false for a plan that starts the work with some pods left pending, which would take any room.
func placesAllPods(plan *engine.Plan) bool {
	if plan == nil || plan.Quota == nil || len(plan.Pods) == 0 {
		return false
	}
	wanted := 0
	for _, demand := range plan.Quota.Demands {
		if demand.Set.Stage == plan.Pods[0].Set.Stage {
			wanted += demand.Count
		}
	}
	return placement.CountPods(plan.Pods) >= int64(wanted)
}

// withoutReservedRoom returns the view in which some reservations' nodes are full.
func (r *reservations) withoutReservedRoom(by []*nodeReservation) *cluster.View {
	if !slices.Equal(r.blockedBy, by) {
		var changes []cluster.Change
		for _, n := range by {
			changes = append(changes, n.placeholders...)
		}
		r.blocked, r.blockedBy = cluster.NewSequence(r.view()), by
		r.blocked.Apply(changes...)
	}
	return r.blocked.View()
}
