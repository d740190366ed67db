package placement

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/autoscaler"
	"github.com/willrun/willrun/internal/rules"
)

// readGrowth finds the cluster's pools. Pods that fit now never need them.
func (p *problem) readGrowth() {
	if p.offers == nil {
		p.growth, p.offers = autoscaler.GrowthOf(p.Cluster, p.Policy), map[*podGroup]*groupOffers{}
	}
}

// scaleUp reports whether new nodes would let the request start. They are tried beside the cluster as it is. When the
// nodes that exist can never hold the request, they are tried beside its best case too, and in place of empty nodes.
func (p *problem) scaleUp(alsoBest bool) (result Result, ok bool) {
	p.readGrowth()
	if !slices.ContainsFunc(p.groups, p.expectsNodes) || slices.ContainsFunc(p.groups, p.doubtSpread) {
		return result, false
	}
	a := p.packWithNewNodes(p.current(), false)
	best := scenario{view: p.Cluster, best: true, keepAffinityTargets: p.hasPodAffinity()}
	if a == nil && alsoBest {
		a = p.packWithNewNodes(best, false)
	}
	if a == nil && alsoBest {
		if limited := p.limitedPools(p.groups); len(limited) > 0 {
			best.view = withoutMembers(p.Cluster, limited)
			a = p.packWithNewNodes(best, true)
		}
	}
	if a == nil {
		return result, false
	}
	if !a.best {
		result = a.fitting()
	}
	result.Outcome = NeedsScaleUp
	for i, node := range a.view.Nodes {
		if _, exists := p.Cluster.Position(node.Name()); !exists && len(a.onNode[int32(i)]) > 0 {
			result.NewNodes = append(result.NewNodes, node)
			p.assumeUnread(node.Provisioned.Pool)
		}
	}
	return result, len(result.NewNodes) > 0
}

func (p *problem) assumeUnread(pool *cluster.Pool) {
	for _, kind := range pool.Unread {
		p.assumeThat(diag.StartsLater, diag.Assumption{
			Reason: fmt.Sprintf("the cluster's %s are not known, and they decide what a new node of %s holds",
				kind.Resource, pool.Name),
			Help: p.Cluster.Coverage(kind).ListError,
		})
	}
}

// expectsNodes reports whether some pool would start a node for a pod of a group.
func (p *problem) expectsNodes(g *podGroup) bool {
	for o := range p.offersFor(g) {
		if len(o.expected) > 0 {
			return true
		}
	}
	return false
}

// limitedPools returns the pools that may take some of the pods, and whose nodes use up a part of their limits.
func (p *problem) limitedPools(groups []*podGroup) (pools []*cluster.Pool) {
	for _, g := range groups {
		for o := range p.offersFor(g) {
			if len(o.pool.Limits) > 0 && len(o.pool.Used) > 0 && o.mayTake() && !slices.Contains(pools, o.pool) {
				pools = append(pools, o.pool)
			}
		}
	}
	return pools
}

// maxRotations bounds the zones, or other picked values, that are tried for pods which depend on each other.
const maxRotations = 6

// packWithNewNodes returns an attempt that holds all pods, or nil. It first adds just the nodes that the missing pods
// need. For pods that constrain each other, it then lets every pool offer room for all of them.
func (p *problem) packWithNewNodes(s scenario, emptied bool) *attempt {
	missing, rotations, independent := p.missingIn(s), 1, len(p.groups) == 1
	for _, g := range p.groups {
		if g.isCoupled() {
			independent, rotations = false, max(rotations, p.choicesFor(g))
		}
	}
	for _, everyPool := range []bool{false, true} {
		for rotation := range min(rotations, maxRotations) {
			added := &newNodes{problem: p, view: s.view, emptied: emptied, rotation: rotation}
			added.addForAll(missing, everyPool)
			if len(added.nodes) == 0 {
				return nil
			}
			grown := s
			grown.view = added.inView()
			if a, fits := p.pack(grown); fits == yes {
				return a
			} else if independent {
				return nil
			}
		}
	}
	return nil
}

// isCoupled reports whether it matters to a pod where other pods are.
func (g *podGroup) isCoupled() bool {
	return len(g.affinityTerms)+len(g.antiAffinityTerms)+len(g.spreadTerms)+len(g.domainKeys())+len(g.volumes) > 0
}

// choicesFor returns the most values among which a pool picks one of the labels that a group reads.
func (p *problem) choicesFor(g *podGroup) (most int) {
	for o := range p.offersFor(g) {
		for _, fit := range o.expected[:min(len(o.expected), 1)] {
			for _, values := range fit.match.Choices {
				most = max(most, len(values))
			}
		}
	}
	return most
}

// missingIn returns how many pods of each group find no room in a scenario.
func (p *problem) missingIn(s scenario) map[*podGroup]int {
	missing, a := map[*podGroup]int{}, p.newAttempt(s, p.groups)
	for _, g := range a.states {
		missing[g.podGroup] = g.Count - a.fill(g, g.Count)
	}
	return missing
}

// addForAll adds nodes for the missing pods, each group's from the first pools that take them.
func (n *newNodes) addForAll(missing map[*podGroup]int, everyPool bool) {
	// Small pods can have the room that large ones leave, should the limits run out.
	largestFirst := func(x, y *podGroup) int {
		return slices.CompareFunc(y.requests, x.requests, func(a, b cluster.Amount) int {
			return cmp.Or(cmp.Compare(isDevice(a), isDevice(b)), cmp.Compare(a.Value, b.Value))
		})
	}
	for _, g := range slices.SortedStableFunc(slices.Values(n.problem.groups), largestFirst) {
		want := missing[g]
		for o := range n.problem.offersFor(g) {
			switch {
			case everyPool && o.exact:
				n.addFor(g, o, g.Count, 1)
			case everyPool:
				n.addFor(g, o, g.Count, g.Count)
			default:
				want -= n.addFor(g, o, want, want)
			}
			if want <= 0 && !everyPool {
				break
			}
		}
	}
}

func isDevice(amount cluster.Amount) int {
	if cluster.IsExtended(amount.Name) {
		return 1
	}
	return 0
}

// reportScaleUp says who will start how many of which machines, and in which pool.
func reportScaleUp(p *rules.Pass, result Result) *diag.Finding {
	type batch struct {
		*cluster.Provisioned
		count int
	}
	var batches []batch
	for _, node := range result.NewNodes {
		at := slices.IndexFunc(batches, func(b batch) bool { return b.Machine == node.Provisioned.Machine })
		if at < 0 {
			at, batches = len(batches), append(batches, batch{Provisioned: node.Provisioned})
		}
		batches[at].count++
	}
	var parts, notes []string
	for i, b := range batches {
		part := diag.Count(b.count, "node")
		if b.Machine.Type != "" {
			part = diag.Count(b.count, b.Machine.Type+" node")
		}
		if i == 0 || b.Pool.Autoscaler != batches[i-1].Pool.Autoscaler {
			part = b.Pool.Autoscaler + " will start " + part
		}
		if i == len(batches)-1 || b.Pool.Name != batches[i+1].Pool.Name {
			part += " in " + b.Pool.Name
		}
		parts = append(parts, part)
		if b.OtherTypes > 0 && i == 0 {
			notes = append(notes, fmt.Sprintf("%s would also fit: price and availability decide",
				diag.Count(b.OtherTypes, "other machine type")))
		}
		if delay := b.Pool.Name + " may be slow: " + b.Pool.Delay; b.Pool.Delay != "" && !slices.Contains(notes, delay) {
			notes = append(notes, delay)
		}
		if assumed := b.Pool.Assumes; assumed != "" && !slices.Contains(notes, assumed) {
			notes = append(notes, assumed)
		}
	}
	when := "no node has room now, and"
	if len(result.Assignments) == 0 {
		when = "no node has room now, and once other pods finish,"
	}
	finding := p.ReportAs(waitsForPool, nil, "%s %s", when, diag.List(parts))
	finding.Notes = notes
	if d, _ := result.problem.diagnoseShortage(result.problem.current()); d != nil && len(d.steps) > 0 {
		finding.Notef("%s", d)
	}
	return finding
}

// PredictsScaleUp reports whether a finding says that an autoscaler will start nodes.
func PredictsScaleUp(finding diag.Finding) bool { return finding.Rule == waitsForPool.Name }
