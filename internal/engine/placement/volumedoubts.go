package placement

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/volumes"
)

// weighVolumes records what an outcome takes for granted of the claims.
func (p *problem) weighVolumes(outcome Outcome) {
	if !slices.ContainsFunc(p.groups, func(g *podGroup) bool { return len(g.volumes) > 0 }) {
		return
	}
	switch outcome {
	case Never:
		p.doubtVolumeProof()
	case Fits, NeedsScaleUp, WaitsForCapacity:
		p.doubtImmediateBinding(outcome)
	case Undecided:
	}
}

// withClaims returns the problem with other claims for each group.
func (p *problem) withClaims(claimsOf func(*podGroup) []*volumes.Claim) *problem {
	other := *p
	other.groups, other.assumptions = nil, nil
	for _, g := range p.groups {
		changed := *g
		changed.volumes, changed.keys = claimsOf(g), slices.Clone(g.keys)
		for _, claim := range changed.volumes {
			changed.keys = claim.AppendKeys(changed.keys)
		}
		other.groups = append(other.groups, &changed)
	}
	return &other
}

// doubtVolumeProof solves again without what is not certain of the claims. A Never that needs it is no proof.
func (p *problem) doubtVolumeProof() {
	p.readGrowth()
	var reasons []string
	relaxed := p.withClaims(func(g *podGroup) (claims []*volumes.Claim) {
		for _, claim := range g.volumes {
			if doubt := cmp.Or(claim.Doubt, p.doubtOfNewNodes(g, claim)); doubt != "" {
				reasons = append(reasons, doubt)
				continue
			}
			if claim.OneNodeUnproved {
				reasons = append(reasons, "the driver of "+claim.String()+" is not known, and some do not enforce ReadWriteOnce")
				claim = new(*claim)
				claim.OneNode = false
			}
			if claim.Capacities != nil {
				reasons = append(reasons, "a volume of StorageClass "+claim.Class+" may take less room than its size")
			}
			claims = append(claims, claim)
		}
		return claims
	})
	relaxed.thinVolumes = true
	if len(reasons) > 0 && relaxed.solve().Outcome != Never {
		p.assume(diag.KnownNodes, reasons[0])
	}
}

// doubtOfNewNodes says why a pool's new node may serve a claim although its template does not, or returns "".
func (p *problem) doubtOfNewNodes(g *podGroup, claim *volumes.Claim) string {
	without := *g
	without.volumes = nil
	for o := range p.offersFor(&without) {
		pool := o.pool
		if !o.mayTake() {
			continue
		}
		unbound := !claim.Bound && claim.MaxUnbound > 0 && claim.SelectedNode == ""
		if unbound && (!claim.Provisions || claim.Capacities != nil) {
			return fmt.Sprintf("a new node of %s may bring storage for %s", pool.Name, claim)
		}
		// A CSI driver adds its labels once it runs on the node.
		for _, key := range cluster.AppendKeys(nil, claim.Required()) {
			match := pool.Match([]cluster.Requirement{cluster.Exists(key)})
			if len(match.OnMachine) > 0 && key != cluster.ByName {
				return fmt.Sprintf("a new node of %s may get the label %s, which %s asks for", pool.Name, key, claim)
			}
		}
	}
	return ""
}

// maxOutcomes bounds the places that are tried for a volume that binds at once.
const maxOutcomes = 8

// doubtImmediateBinding checks that an outcome holds wherever a claim that binds at once gets its volume.
func (p *problem) doubtImmediateBinding(outcome Outcome) {
	var open []*volumes.Claim
	for _, g := range p.groups {
		for _, claim := range g.volumes {
			same := func(other *volumes.Claim) bool { return !claim.PerPod() && other.Name == claim.Name }
			if len(claim.Outcomes) > 0 && !slices.ContainsFunc(open, same) {
				open = append(open, claim)
			}
		}
	}
	undecided := 0
	for _, claim := range open {
		if len(claim.Outcomes) > 1 {
			undecided++
		}
		differs := func(reach volumes.Reach) bool { return p.confined(claim, reach).solve().Outcome != outcome }
		if undecided > 1 || len(claim.Outcomes) > maxOutcomes || slices.ContainsFunc(claim.Outcomes, differs) {
			p.assume(diag.Starts, fmt.Sprintf("%s gets its volume before the pod has a node, "+
				"and maybe where the pod cannot go: volumeBindingMode WaitForFirstConsumer avoids that", claim))
			return
		}
	}
}

// confined returns the problem in which the pods of a claim must be within some reach.
func (p *problem) confined(claim *volumes.Claim, reach volumes.Reach) *problem {
	fence := &volumes.Claim{Volume: claim.Volume, Index: -1, Bound: true, Reach: reach}
	return p.withClaims(func(g *podGroup) []*volumes.Claim {
		mounts := func(other *volumes.Claim) bool { return other == claim || !claim.PerPod() && other.Name == claim.Name }
		if slices.ContainsFunc(g.volumes, mounts) {
			return append(slices.Clip(g.volumes), fence)
		}
		return g.volumes
	})
}
