package dra

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"
)

// Coupling says how the devices that a pod gets on one node bear on other nodes.
type Coupling int

const (
	// Independent pods take only their own node's devices.
	Independent Coupling = iota
	// OneLimit means that all nodes draw on the same devices or claim, so that filling node after node places the most.
	OneLimit
	// Entangled means that the choice of nodes may decide how many pods fit.
	Entangled
)

// Coupling is that of the pods with this demand.
func (d *Demand) Coupling() (coupling Coupling) {
	for _, r := range d.requests {
		local, remote := d.poolsMatching(r)
		somewhere := slices.ContainsFunc(remote, func(p *pool) bool { return !p.reachesAllNodes() })
		switch {
		case len(remote) > 0 && (local || somewhere):
			return Entangled
		case len(remote) > 0 || r.claim.Shared != nil:
			coupling = OneLimit
		}
	}
	return coupling
}

// poolsMatching reports whether a request matches a device of one node's own, and returns the other pools it matches.
func (d *Demand) poolsMatching(r *request) (local bool, remote []*pool) {
	if len(d.catalog.shared) == 0 {
		return true, nil
	}
	for _, p := range d.catalog.pools {
		switch {
		case !r.matchesAny(p):
		case p.node != "":
			local = true
		default:
			remote = append(remote, p)
		}
	}
	return local, remote
}

func (r *request) matchesAny(p *pool) bool {
	return p.first < p.end && slices.ContainsFunc(r.alternatives, func(a *alternative) bool {
		return slices.Max(a.results[p.first:p.end]) >= unhealthy
	})
}

func (p *pool) reachesAllNodes() bool {
	bindsToNode := func(d resourcev1.Device) bool { return ptr.Deref(d.BindsToNode, false) }
	return !slices.ContainsFunc(p.slices, func(slice *resourcev1.ResourceSlice) bool {
		return !ptr.Deref(slice.Spec.AllNodes, false) || slices.ContainsFunc(slice.Spec.Devices, bindsToNode)
	})
}

// OrderMatters reports whether pods of two demands may fit in one order and not in the other.
// The allocator gives each pod the first devices that do, which may be the only ones that a later pod could use.
func (d *Demand) OrderMatters(other *Demand) bool {
	sameSpec := func(a, b *Claim) bool { return a.Shared == b.Shared && equality.Semantic.DeepEqual(a.Spec, b.Spec) }
	if slices.EqualFunc(d.Claims, other.Claims, sameSpec) {
		return false
	}
	for _, mine := range d.requests {
		for _, theirs := range other.requests {
			if d.compete(mine, theirs) && !d.interchangeable(mine, theirs) {
				return true
			}
		}
	}
	return false
}

func (d *Demand) compete(a, b *request) bool {
	return slices.ContainsFunc(d.catalog.pools, func(p *pool) bool { return a.matchesAny(p) && b.matchesAny(p) })
}

// interchangeable reports whether two requests only ask for some number of the same whole devices.
func (d *Demand) interchangeable(a, b *request) bool {
	plain := func(r *request) bool {
		first := r.alternatives[0]
		return len(r.alternatives) == 1 && len(r.claim.Spec.Devices.Constraints) == 0 &&
			!first.wantsAll() && first.Capacity == nil
	}
	return plain(a) && plain(b) && slices.Equal(a.alternatives[0].results, b.alternatives[0].results) &&
		!slices.ContainsFunc(d.catalog.pools, func(p *pool) bool { return p.divisible && a.matchesAny(p) })
}
