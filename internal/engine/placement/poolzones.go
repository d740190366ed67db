package placement

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

const zoneKey = corev1.LabelTopologyZone

var inAnyZone = cluster.Exists(zoneKey)

// zonesOf returns the zones in which a pool's new nodes meet one of some alternatives, and whether there are no others.
func zonesOf(pool *cluster.Pool, ways ...[]cluster.Requirement) (zones []string, all bool) {
	if zone, fixed := pool.Labels[zoneKey]; fixed {
		return []string{zone}, true
	}
	known := pool.Match([]cluster.Requirement{inAnyZone}).Choices[zoneKey]
	for _, way := range ways {
		if match := pool.Match(append(slices.Clip(way), inAnyZone)); match.Unmet == nil {
			zones = append(zones, match.Choices[zoneKey]...)
		}
	}
	elsewhere := cluster.Requirement{Key: zoneKey, Operator: corev1.NodeSelectorOpNotIn, Values: known}
	return zones, len(known) > 0 && pool.MayHave != nil && !pool.MayHave(elsewhere)
}

// exceedsZones reports whether a group's pods each need a zone of their own, and are proved to be more than there are.
func (p *problem) exceedsZones(g *podGroup) bool {
	if !slices.Contains(p.keysApart(g), zoneKey) {
		return false
	}
	zones, ways := sets.New[string](), g.labelAlternatives()
	for o := range p.offersFor(g) {
		if o.mayTake() {
			ofPool, all := zonesOf(o.pool, ways...)
			if !all {
				return false
			}
			zones.Insert(ofPool...)
		}
	}
	for _, node := range p.Cluster.Nodes {
		if g.selector.Matches(node) {
			zones.Insert(node.Label(zoneKey))
		}
	}
	// Nodes with no zone would keep no pods apart.
	return !zones.Has("") && zones.Len() < g.Count
}

// doubtSpread reports whether the autoscaler would stop short of a group's pods, because it also spreads them over
// zones in which no pool takes them, and gives the offers that doubt. The scheduler may yet put the rest on the nodes
// that come.
func (p *problem) doubtSpread(g *podGroup) bool {
	at := slices.IndexFunc(g.spreadTerms, func(term spreadTerm) bool {
		return term.TopologyKey == zoneKey &&
			p.selectsAll([]cluster.AffinityTerm{term.pods}, g.Pod.Namespace, labels.Set(g.Pod.Labels))
	})
	if at < 0 || !p.expectsNodes(g) {
		return false
	}
	term, ways := g.spreadTerms[at], g.labelAlternatives()
	honorsTaints := ptr.Deref(term.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor
	counted, usable := sets.New[string](), sets.New[string]()
	for o := range p.offersFor(g) {
		if len(o.expected) > 0 {
			zones, all := zonesOf(o.pool, ways...)
			if !all || !o.pool.SpreadsOverPools {
				return false
			}
			usable.Insert(zones...)
		}
		if o.pool.SpreadsOverPools && (!honorsTaints || g.untolerated(o.pool.Taints) == nil) {
			zones, _ := zonesOf(o.pool, nil)
			counted.Insert(zones...)
		}
	}
	// Only the pod's own selectors narrow the zones that count, and its volumes do not.
	own := cluster.Alternatives(g.labelRequirements(), cluster.RequiredNodeAffinity(&g.Pod.Spec))
	empty := slices.DeleteFunc(sets.List(counted.Difference(usable)), func(zone string) bool {
		return slices.ContainsFunc(own, func(way []cluster.Requirement) bool { return !cluster.MeetsAll(way, zoneKey, zone) })
	})
	if len(empty) == 0 || g.Count <= usable.Len()*int(term.MaxSkew) || p.missingIn(p.current())[g] < g.Count {
		return false
	}
	for o := range p.offersFor(g) {
		if len(o.expected) > 0 {
			o.doubt = fmt.Sprintf("%s spreads the pods over %s too, where no pool takes them, so only some may get a node",
				o.pool.Autoscaler, empty[0])
		}
	}
	return true
}
