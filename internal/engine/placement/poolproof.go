package placement

import (
	"maps"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// assumeNoOtherNodes records why nodes may yet be added that hold the request.
func (p *problem) assumeNoOtherNodes() {
	if p.doubtful = p.doubtfulOffer(); p.doubtful != nil {
		p.assumeThat(diag.KnownNodes, p.doubtful.assumption())
	} else if len(p.growth.Assumptions) > 0 && !slices.ContainsFunc(p.groups, p.exceedsCloud) {
		p.assumeThat(diag.KnownNodes, p.growth.Assumptions[0])
	}
}

func (p *problem) exceedsCloud(g *podGroup) bool {
	return p.growth.ExceedsCloud != nil && p.growth.ExceedsCloud(g.Pod, g.requests)
}

// doubtfulOffer returns nil if the known pools cannot hold the request even at the most that each may be.
func (p *problem) doubtfulOffer() (doubtful *offer) {
	for _, g := range p.groups {
		for o := range p.offersFor(g) {
			if o.mayTake() && (doubtful == nil || o.weight() > doubtful.weight()) {
				doubtful = o
			}
		}
	}
	if doubtful == nil || slices.ContainsFunc(p.groups, p.exceedsZones) || p.exceedsPools(p.groups) {
		return nil
	}
	for _, g := range p.groups {
		if len(p.groups) > 1 && p.exceedsPools([]*podGroup{p.withLargerPods(g)}) {
			return nil
		}
	}
	return doubtful
}

// weight is highest for the doubt that is most likely to decide: that of a pool from which no node is expected.
func (o *offer) weight() int {
	switch {
	case o.doubt == "":
		return 0
	case len(o.expected) > 0:
		return 1
	}
	return 2
}

// withLargerPods returns a group that also has, at its own size, the pods of the groups which need at least as much of
// the same nodes. It shows when a leader and its workers each fit a pool's limits, and together do not.
func (p *problem) withLargerPods(g *podGroup) *podGroup {
	merged := *g
	for _, other := range p.groups {
		a, b := &g.Pod.Spec, &other.Pod.Spec
		smaller := func(asked cluster.Amount) bool { return other.requests.Of(asked.Name) < asked.Value }
		if other != g && !slices.ContainsFunc(g.requests, smaller) && a.NodeName == b.NodeName && cluster.SameNodes(a, b) {
			merged.Count += other.Count
		}
	}
	if merged.Count > g.Count {
		set := *g.Set
		set.Exclusive.TopologyKey = ""
		merged.Demand = Demand{Set: &set, Pod: g.Pod, Count: merged.Count}
		merged.antiAffinityTerms, merged.spreadTerms, merged.ports, merged.volumes = nil, nil, nil, nil
		merged = *merged.withoutDevices()
	}
	merged.affinityTerms = nil
	return &merged
}

// exceedsPools reports whether some groups are proved not to fit. A pool of one machine adds its nodes at their
// largest. Any other takes as many pods as it might, and the pods that are left must fit the rest.
func (p *problem) exceedsPools(groups []*podGroup) bool {
	rest := *p
	rest.groups, rest.assumptions = nil, nil
	added := &newNodes{problem: p, view: p.Cluster, emptied: true}
	// For a lone group, a pool's nodes are among what its limits allow. Another group may need those very nodes.
	var limited []*cluster.Pool
	if len(groups) == 1 {
		limited = p.limitedPools(groups)
		added.view = withoutMembers(p.Cluster, limited)
	}
	counted := false
	for _, g := range groups {
		left := *g
		for o := range p.offersFor(g) {
			switch {
			case !o.mayTake():
			case o.exact && len(o.pool.Limits) == 0 && len(added.nodes)+min(o.pool.MaxNewNodes, g.Count) <= maxNewNodes:
				added.addLargest(g, o)
			default:
				counted = true
				left.Count -= p.mostPods(g, o, slices.Contains(limited, o.pool))
			}
		}
		if left.Count > 0 {
			rest.groups = append(rest.groups, &left)
		}
	}
	if counted {
		// The pods that were counted off could have met these.
		for _, g := range rest.groups {
			g.affinityTerms, g.spreadTerms, g.Slices = nil, nil, nil
		}
	}
	return len(rest.groups) > 0 && rest.fitsEver(added.inView()) == no
}

// addLargest adds a node for each pod that could use an exact offer.
func (n *newNodes) addLargest(g *podGroup, o *offer) {
	left, fit := n.allowanceOf(o.pool), o.possible[0]
	count, origin := min(left.nodes, g.Count), &cluster.Provisioned{Pool: o.pool, Machine: fit.machine}
	left.nodes -= count
	room := func(name corev1.ResourceName) int64 { return maxRoom(o.pool, fit.machine, name) }
	n.add(origin, labelsOf(origin, fit.match, firstChoice), room, count)
}

// mostPods returns an upper bound on the pods of a group that a pool holds, with its present nodes or without.
func (p *problem) mostPods(g *podGroup, o *offer, withMembers bool) int {
	fits, onMembers := slices.Clip(o.possible), 0
	if withMembers {
		for _, node := range o.pool.Members {
			pods := g.podsWithin(p.maxPerNode(g), func(name corev1.ResourceName) int64 {
				return node.Allocatable.Of(name) + missingDevices(node, name)
			})
			if pods > 0 && g.selector.Matches(node) {
				fits = append(fits, machineFit{machine: &cluster.Machine{Capacity: node.CapacityInPool()}, pods: pods})
				onMembers += pods
			}
		}
	}
	if o.unlisted {
		return max(g.requests.TimesWithin(o.pool.Limits, int64(g.Count)), onMembers)
	}
	largest := slices.MaxFunc(o.possible, func(a, b machineFit) int { return a.pods - b.pods }).pods
	most := min(g.Count, onMembers+largest*min(o.pool.MaxNewNodes, g.Count))
	for _, limit := range o.pool.Limits {
		if limit.Name != cluster.ResourceNodes || !o.pool.MayExceedNodes {
			most = podsWithinLimit(fits, limit, most)
		}
	}
	return max(most, onMembers)
}

// podsWithinLimit returns how many pods, up to a number, the best mix of machines holds within one limit.
func podsWithinLimit(fits []machineFit, limit cluster.Amount, most int) int {
	// cost has the least that a machine for some number of pods counts against the limit.
	cost := map[int]int64{}
	for _, fit := range fits {
		each := fit.machine.Capacity.Of(limit.Name)
		if each == 0 && cluster.IsGPU(limit.Name) {
			// An autoscaler that knows of a GPU counts it too.
			each = fit.machine.MaxAllocatable.Of(limit.Name)
		}
		if least, ok := cost[fit.pods]; !ok || each < least {
			cost[fit.pods] = each
		}
	}
	// No mix holds more than the machine with the most pods for its share would, if it came in fractions.
	densest := 0.0
	for pods, each := range cost {
		densest = max(densest, float64(pods)/float64(each))
	}
	if bound := math.Ceil(densest * float64(limit.Value)); len(cost) > 0 && bound < float64(most) {
		most = max(int(bound), 0)
	}
	const maxSteps = 2_000_000
	if len(cost) == 0 || most*len(cost) > maxSteps {
		return most
	}
	sizes, needed := slices.Collect(maps.Keys(cost)), make([]int64, most+1)
	costs := make([]int64, len(sizes))
	for i, size := range sizes {
		costs[i] = cost[size]
	}
	for pods := 1; pods <= most; pods++ {
		needed[pods] = cluster.Unbounded
		for i, size := range sizes {
			needed[pods] = min(needed[pods], costs[i]+needed[max(pods-size, 0)])
		}
		if needed[pods] > limit.Value {
			return pods - 1
		}
	}
	return most
}
