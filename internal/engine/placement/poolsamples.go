package placement

import (
	"slices"

	"github.com/willrun/willrun/internal/cluster"
)

// nodesToExplain returns the nodes that the pools would add to the emptied cluster. A pool that adds none shows the
// machines that come nearest, so that its labels and size are in the tally.
func (p *problem) nodesToExplain() *newNodes {
	limited := p.limitedPools(p.groups)
	added := &newNodes{problem: p, view: withoutMembers(p.Cluster, limited), emptied: true}
	for _, g := range p.groups {
		ways := g.labelAlternatives()
		for o := range p.offersFor(g) {
			if len(o.expected) > 0 {
				added.addFor(g, o, g.Count, g.Count)
			} else if len(p.groups) == 1 || !p.expectsNodes(g) {
				added.addNearest(g, o, ways)
			}
		}
	}
	return added
}

// maxSamples bounds the machines that show which values a pool has for a label.
const maxSamples = 16

// addNearest adds machines that fail the group in as late a step as any of the pool's do.
func (n *newNodes) addNearest(g *podGroup, o *offer, ways [][]cluster.Requirement) {
	pool := o.pool
	if o.refusal != "" || pool.MaxNewNodes <= 0 {
		return
	}
	matches := g.matchesIn(pool, ways)
	if len(matches) == 0 {
		matches = append(matches, pool.Match(nil))
	}
	nearest, match := g.nearestMachine(pool, matches, true)
	switch {
	case len(pool.ListedMachines()) == 0:
		n.addStandIns(g, o, &matches[0])
	case nearest == nil:
		n.addLabelSamples(pool, &matches[0])
	default:
		// One that would do is kept away by something else, which a note tells.
		if _, doubtful := match.On(nearest.Labels); doubtful != nil ||
			g.untolerated(pool.Taints) != nil || g.podsWithin(1, nearest.Room) == 0 {
			n.addSample(pool, nearest, match, 0)
		}
	}
}

// addSample adds one node, with the value at some place of each label that is picked.
func (n *newNodes) addSample(pool *cluster.Pool, machine *cluster.Machine, match *cluster.LabelMatch, choice int) {
	origin := &cluster.Provisioned{Pool: pool, Machine: machine}
	n.add(origin, labelsOf(origin, match, func(string) int { return choice }), machine.Room, 1)
}

// addLabelSamples adds a node for each value that a pool has in place of the one that is asked for.
func (n *newNodes) addLabelSamples(pool *cluster.Pool, match *cluster.LabelMatch) {
	listed := pool.ListedMachines()
	if match.Unmet != nil {
		values := []string{pool.Labels[match.Unmet.Key]}
		if match.Choices[match.Unmet.Key] != nil {
			values, _ = pool.Choices(match.Unmet.Key, nil)
		}
		for choice := range min(len(values), maxSamples) {
			n.addSample(pool, &listed[len(listed)-1], match, choice)
		}
		return
	}
	seen := map[[2]string]bool{}
	for i := len(listed) - 1; i >= 0 && len(seen) < maxSamples; i-- {
		unmet, _ := match.On(listed[i].Labels)
		if unmet == nil {
			continue
		}
		if label := [2]string{unmet.Key, listed[i].Labels[unmet.Key]}; !seen[label] {
			seen[label] = true
			n.addSample(pool, &listed[i], match, 0)
		}
	}
}

// addStandIns is for a pool that lists no machine. Where the Never is in doubt, a made-up size would only mislead.
func (n *newNodes) addStandIns(g *podGroup, o *offer, match *cluster.LabelMatch) {
	pool := o.pool
	if pool.Unlisted == nil || n.problem.doubtful != nil {
		return
	}
	unlisted, ok := pool.Unlisted(nil)
	if !ok {
		return
	}
	machine, count := g.largestUnlisted(slices.Concat(unlisted.Ceiling, pool.Limits)), 1
	if o.unlisted {
		count = g.requests.TimesWithin(pool.Limits, int64(min(g.Count, maxNewNodes)))
	}
	for range count {
		n.addSample(pool, machine, match, 0)
	}
}

// largestUnlisted stands in for a machine whose size is not known: it has what a pod asks for, within some bounds.
func (g *podGroup) largestUnlisted(bounds cluster.Amounts) *cluster.Machine {
	size := cluster.Amounts{}.Add(g.requests...)
	for _, bound := range bounds {
		size = size.With(bound.Name, min(size.Of(bound.Name), bound.Value))
	}
	return &cluster.Machine{Capacity: size, Allocatable: size, MaxAllocatable: size}
}

// nearestMachine returns, of the machines with the right labels, the cheapest that has most of each request in turn.
func (g *podGroup) nearestMachine(
	pool *cluster.Pool, matches []cluster.LabelMatch, withinLimits bool,
) (nearest *cluster.Machine, match *cluster.LabelMatch) {
	if !slices.ContainsFunc(matches, func(m cluster.LabelMatch) bool { return m.Unmet == nil }) {
		return nil, nil
	}
	nearer := func(machine *cluster.Machine) bool {
		for _, asked := range g.requests {
			if has, had := min(machine.Room(asked.Name), asked.Value), nearest.Room(asked.Name); has != min(had, asked.Value) {
				return has > had
			} else if has < asked.Value {
				return false
			}
		}
		return false
	}
	listed := pool.ListedMachines()
	for i := range listed {
		machine := &listed[i]
		if nearest != nil && !nearer(machine) || withinLimits && !machine.Capacity.Within(pool.Limits) {
			continue
		}
		if found, _ := cluster.BestMatch(matches, machine); found != nil {
			nearest, match = machine, found
		}
	}
	return nearest, match
}
