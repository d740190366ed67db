package placement

import (
	"math"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
)

// provedInfeasible looks for an easier problem that already has no solution.
func (a *attempt) provedInfeasible() bool {
	for _, g := range a.states {
		for _, easier := range a.relaxations(g) {
			alone := a.problem.newAttempt(a.scenario, []*podGroup{easier})
			only := alone.states[0]
			placed := alone.fill(only, only.Count)
			if placed == 0 && len(only.Slices) == 0 || placed < only.Count && only.greedyIsOptimal() {
				return true
			}
		}
	}
	a.evictBelow = a.problem.preemptBelow
	defer func() { a.evictBelow = a.initialEvictBelow() }()
	return a.outOfSlots() || a.outOfDomains()
}

// relaxations returns a group without the constraints that other groups could help it meet or that couple its nodes,
// and then with each of the coupling ones as the only one.
func (a *attempt) relaxations(g *groupState) []*podGroup {
	helped := func(c *counter) bool {
		return slices.ContainsFunc(a.states, func(other *groupState) bool {
			return other != g && slices.Contains(other.countedBy, c)
		})
	}
	base := *g.podGroup
	if slices.ContainsFunc(g.affinity, helped) {
		base.affinityTerms = nil
	}
	base.antiAffinityTerms = nil
	base.spreadTerms = slices.Clone(g.spreadTerms)
	for i := range base.spreadTerms {
		// The constraint stays, since nodes without its key are out, but it allows any skew.
		loose := *base.spreadTerms[i].TopologySpreadConstraint
		loose.MaxSkew = math.MaxInt32
		base.spreadTerms[i].TopologySpreadConstraint = &loose
	}
	var coupling []cluster.AffinityTerm
	for i, term := range g.antiAffinityTerms {
		if c := g.antiAffinity[i]; c.countsSelf && !c.domains.Distinct {
			coupling = append(coupling, term)
		} else {
			base.antiAffinityTerms = append(base.antiAffinityTerms, term)
		}
	}
	groups := []*podGroup{&base}
	for _, term := range coupling {
		one := base
		one.antiAffinityTerms = append(slices.Clip(base.antiAffinityTerms), term)
		groups = append(groups, &one)
	}
	for i, c := range g.spread {
		if !helped(c.counter) {
			one := base
			one.spreadTerms = slices.Clone(base.spreadTerms)
			one.spreadTerms[i] = g.spreadTerms[i]
			groups = append(groups, &one)
		}
	}
	return groups
}

// outOfSlots cuts the nodes' free room into slots of one pod's size, and reports whether the pods need more of them.
func (a *attempt) outOfSlots() bool {
	tried := map[cluster.Amount]bool{}
	for _, g := range a.states {
		for i, asked := range g.requests {
			for _, slot := range []cluster.Amount{asked, {Name: asked.Name, Value: 1}} {
				if !tried[slot] && a.slotsNeeded(slot) > a.slotsFree(g, i, slot) {
					return true
				}
				tried[slot] = true
			}
		}
	}
	return false
}

// slotsNeeded sums floats, since the sum can pass what an integer holds. It rounds down by more than their error.
func (a *attempt) slotsNeeded(slot cluster.Amount) (slots float64) {
	for _, g := range a.states {
		slots += float64(g.requests.Of(slot.Name)/slot.Value) * float64(g.Count)
	}
	return slots * (1 - 1e-12)
}

func (a *attempt) slotsFree(asker *groupState, request int, slot cluster.Amount) (slots float64) {
	seen := make([]bool, len(a.view.Nodes))
	for _, g := range a.states {
		if g.requests.Of(slot.Name) < slot.Value {
			continue
		}
		for _, class := range g.classes {
			for _, node := range class.Members {
				if !seen[node] && a.capacity(g, node, perNode) > 0 {
					seen[node] = true
					slots += float64(max(a.freeOn(asker, node)[request], 0) / slot.Value)
				}
			}
		}
	}
	return slots
}
