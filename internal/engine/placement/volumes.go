package placement

import (
	"cmp"
	"encoding/binary"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/volumes"
)

// addVolumes gives a group its claims, the smallest first, which is the order in which the scheduler matches them.
func (p *problem) addVolumes(g *podGroup) {
	g.volumes = volumes.ClaimsOf(p.Context, g.Set, g.Count)
	slices.SortStableFunc(g.volumes, func(a, b *volumes.Claim) int { return cmp.Compare(a.Size, b.Size) })
	for _, claim := range g.volumes {
		g.keys = claim.AppendKeys(g.keys)
		if claim.Uncertain != "" {
			p.assume(diag.Starts, claim.Uncertain)
		}
	}
}

// volumeSelectors returns what the group's claims ask of every node.
func (g *podGroup) volumeSelectors() (selectors []*corev1.NodeSelector) {
	for _, claim := range g.volumes {
		if required := claim.Required(); required != nil && len(required.NodeSelectorTerms) > 0 {
			selectors = append(selectors, required)
		}
	}
	return selectors
}

// keptOnOneNode reports whether a claim ties all of a group's pods to the node of the first.
func (g *podGroup) keptOnOneNode() bool {
	return g.Count > 1 && slices.ContainsFunc(g.volumes, func(claim *volumes.Claim) bool { return claim.OneNode })
}

// volumeCoupling counts the constraints by which a group's claims couple its nodes to each other.
func (g *podGroup) volumeCoupling() (coupling int) {
	if g.Count == 1 || g.keptOnOneNode() {
		return 0
	}
	for _, claim := range g.volumes {
		if claim.PerPod() && claim.MaxUnbound > 0 && claim.MaxUnbound < g.Count {
			coupling++
		}
		for _, sources := range []*volumes.Sources{&claim.Volumes, claim.Capacities} {
			coupling += couplingOf(claim, sources)
		}
	}
	return coupling
}

func couplingOf(claim *volumes.Claim, sources *volumes.Sources) int {
	confined := func(source *volumes.Source) bool { return !source.Reach.Everywhere() }
	switch {
	case sources == nil || len(sources.All) == 0:
		return 0
	case !claim.PerPod() && (len(sources.All) == 1 && !claim.Provisions || !slices.ContainsFunc(sources.All, confined)):
		return 0
	case claim.PerPod() && sources.Local():
		return 0
	case claim.PerPod() && sources.Disjoint():
		return 1
	}
	// Which source the first pods take decides what is left for the others.
	return 2
}

// appendVolumeSignature encodes all that a group's claims can tell of a node.
func (a *attempt) appendVolumeSignature(out []byte, g *groupState, node int32) []byte {
	if len(g.volumes) == 0 {
		return out
	}
	out = binary.AppendVarint(out, int64(a.capacity(g, node, perDomain)))
	limited := volumeLimits{}.applies(a, g)
	for _, claim := range g.volumes {
		for _, sources := range []*volumes.Sources{&claim.Volumes, claim.Capacities} {
			if sources == nil {
				continue
			}
			for _, source := range sources.From(a.view.Nodes[node]) {
				out = append(append(out, source.Name...), 0)
			}
		}
		if limited {
			limit, _ := a.attachLimit(node, claim.Driver)
			out = binary.AppendVarint(out, int64(limit-a.countAttached(node, claim.Driver, a.stays).total()))
		}
	}
	return out
}

// addVolumeEvidence says which claim holds the count of a group's pods down, and reports whether one does.
func (d *diagnosis) addVolumeEvidence(finding *diag.Finding) bool {
	for _, claim := range d.group.volumes {
		switch {
		case claim.OnePod:
			finding.Notef("%s is ReadWriteOncePod, so one pod runs at a time", claim)
		case claim.OneNode:
			finding.Notef("the volume of %s serves one node, so all pods must be there", claim)
		case claim.PerPod() && !claim.Provisions:
			finding.Notef("each pod needs a PersistentVolume of its own for volume %q, and the cluster has %d for that",
				claim.Volume.Name, len(claim.Volumes.All))
		case claim.PerPod() && claim.Capacities != nil:
			finding.Notef("each pod takes %s of the room that StorageClass %s has", volumes.SizeText(claim.Size), claim.Class)
		default:
			continue
		}
		return true
	}
	return false
}
