package placement

import (
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
)

func createsPools(pool *cluster.Pool) bool { return pool.Creates != nil }

// poolsFor returns the cluster's pools, with those that would be created for a group in place of their creator.
func (p *problem) poolsFor(g *podGroup) (pools []*cluster.Pool) {
	if p.growth.Unproved == nil && !slices.ContainsFunc(p.growth.Pools, createsPools) {
		return p.growth.Pools
	}
	for _, pool := range p.growth.Pools {
		if createsPools(pool) {
			pools = append(pools, pool.Creates(g.Pod, g.requests)...)
		} else {
			pools = append(pools, pool)
		}
	}
	if p.growth.Unproved != nil {
		pools = append(pools, p.growth.Unproved.Creates(g.Pod, g.requests)...)
	}
	return pools
}

// isExclusiveTo reports whether each unit of a group needs a pool of this sort to itself.
func (g *podGroup) isExclusiveTo(pool *cluster.Pool) bool {
	return pool.GroupLabel != "" && g.Set.Exclusive.TopologyKey == pool.GroupLabel
}

// exceedsGroup reports whether a unit must fit one pool, and has more pods than that pool's nodes hold.
func (g *podGroup) exceedsGroup(o *offer) bool {
	holdsUnit := func(fit machineFit) bool { return fit.pods*o.pool.GroupSize >= int(g.Set.Exclusive.SetPods) }
	return g.isExclusiveTo(o.pool) && o.pool.GroupSize > 0 && g.inWholeUnits() && !o.unlisted &&
		!slices.ContainsFunc(o.possible, holdsUnit)
}

// addUnits adds a pool for each unit of an exclusive group. Peers that make up a unit together share its pool.
func (n *newNodes) addUnits(g *podGroup, o *offer, pods, maxPerNode int) (held int) {
	e := &g.Set.Exclusive
	perUnit := max(int(e.SetPods), 1)
	for unit := 0; unit*perUnit < pods; unit++ {
		first := len(n.nodes)
		added := n.addShare(o, min(perUnit, pods-unit*perUnit), maxPerNode, firstChoice)
		if added == 0 {
			break
		}
		held += added
		// A pool has one machine type, so peers on another are not in it.
		name := fmt.Sprintf("new-%s-%s-%d-%d", n.nodes[first].Provisioned.Machine.Type, exclusiveKey(g.Pod, g.Set),
			len(n.problem.Cluster.Nodes), unit)
		for _, node := range n.nodes[first:] {
			node.Object.Labels[o.pool.GroupLabel] = name
		}
	}
	return held
}
