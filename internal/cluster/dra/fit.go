package dra

import (
	"encoding/binary"
	"maps"
	"slices"
	"unique"

	resourcev1 "k8s.io/api/resource/v1"

	"github.com/willrun/willrun/internal/cluster"
)

// Conditions that a node can fail, in the order in which they are checked.
// From firstRequest on there is one for each request, and then one for all together.
const (
	outOfReach = iota
	tooManyUsers
	tooManyDevices
	firstRequest
)

func (d *Demand) together() int { return firstRequest + len(d.requests) }

// Fit returns how many more pods get their devices on a node, up to limit. With 0, unmet is the condition that fails.
func (s *State) Fit(d *Demand, node *cluster.Node, limit int) (pods, unmet int) {
	for _, claim := range d.Claims {
		nodes, users, allocated := s.allocationOf(claim)
		switch {
		case allocated && !selects(nodes, node):
			return 0, outOfReach
		case users >= resourcev1.ResourceClaimReservedForMaxSize:
			return 0, tooManyUsers
		case claim.Shared != nil:
			limit = min(limit, resourcev1.ResourceClaimReservedForMaxSize-users)
		}
	}
	if unmet, ok := s.count(d, node); !ok {
		return 0, unmet
	}
	found := s.answerFor(d, node, limit)
	if found.endless {
		return limit, 0
	}
	return min(len(found.pods), limit), d.together()
}

// count looks for a request that has fewer free devices than it needs.
func (s *State) count(d *Demand, node *cluster.Node) (unmet int, ok bool) {
	at := d.siteOf(node)
	s.load(at)
	for _, claim := range d.Claims {
		if claim.minCount() > resourcev1.AllocationResultsMaxSize && s.isPending(claim, node) {
			return tooManyDevices, false
		}
	}
	for i, r := range d.requests {
		enough := func(a *alternative) bool { return s.free(a, at) >= a.minCount() }
		if s.isPending(r.claim, node) && !slices.ContainsFunc(r.alternatives, enough) {
			return firstRequest + i, false
		}
	}
	return 0, true
}

func (c *Claim) minCount() (devices int) {
	for _, r := range c.requests {
		devices += r.minCount()
	}
	return devices
}

// usable reports whether an alternative could get a device, as far as that alone tells.
func (s *State) usable(a *alternative, i int32) bool {
	if s.best {
		return a.results[i] >= unhealthy && (!s.taken[i] || a.isAdmin())
	}
	return a.results[i] == match && (!s.taken[i] || a.isAdmin()) && !s.catalog.devices[i].pool.incomplete
}

func (s *State) free(a *alternative, at *site) (devices int) {
	for _, i := range at.devices {
		if s.usable(a, i) {
			devices++
		}
	}
	return devices
}

// answer is how pod after pod gets devices on nodes with one signature.
type answer struct {
	pods [][]grant
	// full is set once one more pod has found no devices, and endless once further pods need none.
	full, endless bool
}

// answerFor returns an answer that is full, or that has at least limit pods.
func (s *State) answerFor(d *Demand, node *cluster.Node, limit int) *answer {
	s.signature = s.AppendSignature(s.signature[:0], d, node)
	found := d.answers[string(s.signature)]
	if found == nil {
		found = &answer{}
		d.answers[string(s.signature)] = found
	}
	if found.full || found.endless || len(found.pods) >= limit {
		return found
	}
	defer s.Undo(len(s.pods))
	for _, grants := range found.pods {
		s.push(boundPod{d, node, grants})
	}
	for len(found.pods) < limit {
		pending := slices.DeleteFunc(slices.Clone(d.Claims), func(c *Claim) bool { return !s.isPending(c, node) })
		if len(pending) == 0 {
			found.endless = true
			break
		}
		grants := s.allocate(d, node, pending)
		if grants == nil {
			found.full = true
			break
		}
		found.pods = append(found.pods, grants)
		s.push(boundPod{d, node, grants})
	}
	return found
}

// AppendSignature encodes all that a demand can tell of a node's devices.
func (s *State) AppendSignature(out []byte, d *Demand, node *cluster.Node) []byte {
	at := d.siteOf(node)
	s.load(at)
	out = appendBit(out, s.best)
	for _, claim := range d.Claims {
		nodes, _, _ := s.allocationOf(claim)
		out = appendBit(appendBit(out, s.isPending(claim, node)), selects(nodes, node))
	}
	out = binary.AppendUvarint(out, uint64(len(at.pools)))
	for _, p := range at.pools {
		out = s.appendPool(out, d, p)
	}
	for _, i := range at.devices {
		out = binary.AppendUvarint(out, uint64(i-s.catalog.devices[i].pool.first))
		for _, r := range d.requests {
			for _, a := range r.alternatives {
				out = append(out, byte(a.results[i]))
			}
		}
	}
	for _, values := range d.constrained {
		out = s.appendEqualities(out, values, at)
	}
	return out
}

func appendBit(out []byte, set bool) []byte {
	if set {
		return append(out, 1)
	}
	return append(out, 0)
}

func (s *State) appendPool(out []byte, d *Demand, p *pool) []byte {
	// A pool that several nodes reach is like no other.
	identity, shape := -1, 0
	if p.node == "" {
		identity = p.index
	}
	if p.divisible || d.asksCapacity {
		shape = d.numberOf(p.shape())
	}
	for _, number := range [...]int{identity, shape, int(p.end - p.first)} {
		out = binary.AppendVarint(out, int64(number))
	}
	out = appendBit(out, p.incomplete)
	for i := p.first; i < p.end; i++ {
		// The allocator tries pools with binding conditions last.
		out = appendBit(appendBit(out, s.taken[i]), s.catalog.devices[i].BindingConditions != nil)
		if !p.divisible {
			continue
		}
		out = binary.AppendUvarint(out, uint64(len(s.shares[i])))
		for _, share := range s.shares[i] {
			for _, name := range slices.Sorted(maps.Keys(share.ConsumedCapacity)) {
				consumed := share.ConsumedCapacity[name]
				out = append(append(append(append(out, name...), '='), consumed.String()...), 0)
			}
			out = append(out, 0)
		}
	}
	return out
}

// numberOf numbers the shapes of pools, from 1.
func (d *Demand) numberOf(shape unique.Handle[string]) int {
	if d.shapes[shape] == 0 {
		d.shapes[shape] = len(d.shapes) + 1
	}
	return d.shapes[shape]
}

// appendEqualities encodes which devices agree in an attribute. The values themselves, such as UUIDs, do not matter.
func (s *State) appendEqualities(out []byte, values []int32, at *site) []byte {
	s.values = append(s.values[:0], 0)
	for _, i := range at.devices {
		same := slices.Index(s.values, values[i])
		if same < 0 {
			same = len(s.values)
			s.values = append(s.values, values[i])
		}
		out = binary.AppendUvarint(out, uint64(same))
	}
	return out
}
