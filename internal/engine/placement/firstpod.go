package placement

import (
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// assumeOthersCanFollow is for pods that must follow the first of them, by pod affinity or a claim that they share.
// The scheduler sees only that pod, so it may choose a domain that has no room for the rest.
func (p *problem) assumeOthersCanFollow() {
	mayLead := func(g *podGroup) bool {
		return !g.Preassigned && g.TopologyKey == "" && !g.isExclusive() &&
			(len(g.affinityTerms) > 0 || g.keptOnOneNode() || g.devices != nil) &&
			(g.needed().Count > 1 || len(p.groups) > 1)
	}
	if p.request.OtherScheduler || p.request.hasOwnAlgorithm() || !slices.ContainsFunc(p.groups, mayLead) {
		return
	}
	a := p.newAttempt(p.current(), p.groups)
	for _, g := range a.states {
		keys := a.commonTopologyKeys(g)
		if !mayLead(g.podGroup) || len(keys) == 0 {
			continue
		}
		domains := a.splitByDomains(g.classes, keys)
		for _, domain := range domains {
			if a.strandsOthers(g, domain, len(domains)*len(a.view.Nodes) <= maxScorings) {
				p.assumeThat(diag.StartsNow, diag.Assumption{
					Reason: fmt.Sprintf("its pods must follow the first, and the scheduler may put that in %s=%s, "+
						"where the rest do not fit", keys[0], a.view.Nodes[domain[0].Members[0]].Label(keys[0])),
					Help: "select nodes that have room for all of them, or use topology-aware scheduling",
				})
				return
			}
		}
	}
}

// strandsOthers reports whether a domain takes a group's first pod, and not all that must start with it.
// With followers, those include the other groups that have pod affinity.
func (a *attempt) strandsOthers(g *groupState, domain []cluster.NodeClass, followers bool) bool {
	defer a.undo(0)
	needed := g.needed().Count
	if placed := a.fillDomains(g, domain, needed); placed < needed || placed == 0 {
		return placed > 0
	}
	return followers && slices.ContainsFunc(a.states, func(other *groupState) bool {
		needed := other.needed().Count
		return other != g && len(other.affinity) > 0 && a.fill(other, needed) < needed
	})
}
