package placement

import (
	"math"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
)

// provedImpossible looks for an easier problem that already has no solution.
func (b *board) provedImpossible() bool {
	for _, p := range b.pieces {
		for _, easier := range b.relaxations(p) {
			alone := b.newBoard(b.terms, []*shape{easier})
			piece := alone.pieces[0]
			if placed := alone.fill(piece, piece.Count); placed == 0 || placed < piece.Count && piece.greedyIsBest() {
				return true
			}
		}
	}
	b.evictBelow = b.priority
	defer func() { b.evictBelow = b.startingEviction() }()
	return b.outOfSlots()
}

// relaxations returns a piece's shape without the constraints that other pieces could help it meet,
// and then with each of those that tie its nodes together as the only one.
func (b *board) relaxations(p *piece) []*shape {
	helped := func(c *counter) bool {
		return slices.ContainsFunc(b.pieces, func(other *piece) bool { return other != p && slices.Contains(other.countedBy, c) })
	}
	base := *p.shape
	if slices.ContainsFunc(p.needed, helped) {
		base.needs = nil
	}
	base.avoids, base.spreads = nil, slices.Clone(p.spreads)
	for i := range base.spreads {
		// The constraint stays, since nodes without its key are out, but it allows any skew.
		loose := *base.spreads[i].TopologySpreadConstraint
		loose.MaxSkew = math.MaxInt32
		base.spreads[i].TopologySpreadConstraint = &loose
	}
	var tying []cluster.AffinityTerm
	for i, term := range p.avoids {
		if c := p.avoided[i]; c.self && !c.domains.Distinct {
			tying = append(tying, term)
		} else {
			base.avoids = append(base.avoids, term)
		}
	}
	shapes := []*shape{&base}
	for _, term := range tying {
		one := base
		one.avoids = append(slices.Clip(base.avoids), term)
		shapes = append(shapes, &one)
	}
	for i, c := range p.spread {
		if !helped(c.counter) {
			one := base
			one.spreads = slices.Clone(base.spreads)
			one.spreads[i] = p.spreads[i]
			shapes = append(shapes, &one)
		}
	}
	return shapes
}

// outOfSlots cuts the nodes' free room into slots of one pod's size, and reports whether the pods need more than there are.
func (b *board) outOfSlots() bool {
	tried := map[cluster.Amount]bool{}
	for _, p := range b.pieces {
		for i, asked := range p.requests {
			for _, slot := range []cluster.Amount{asked, {Name: asked.Name, Value: 1}} {
				if !tried[slot] && b.slotsNeeded(slot) > b.slotsFree(p, i, slot) {
					return true
				}
				tried[slot] = true
			}
		}
	}
	return false
}

// The sums of slots can pass what an integer holds. A float's error is far below one part in a million.
func (b *board) slotsNeeded(slot cluster.Amount) (slots float64) {
	for _, p := range b.pieces {
		slots += float64(p.requests.Of(slot.Name)/slot.Value) * float64(p.Count)
	}
	return slots * (1 - 1e-12)
}

func (b *board) slotsFree(asker *piece, request int, slot cluster.Amount) (slots float64) {
	seen := make([]bool, len(b.view.Nodes))
	for _, p := range b.pieces {
		if p.requests.Of(slot.Name) < slot.Value {
			continue
		}
		for _, class := range p.classes {
			for _, node := range class.Members {
				if !seen[node] && b.room(p, node) > 0 {
					seen[node] = true
					slots += float64(max(b.freeOn(asker, node)[request], 0) / slot.Value)
				}
			}
		}
	}
	return slots
}
