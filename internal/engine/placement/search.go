package placement

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
)

// search tries each way to place the pods one by one. It gives up on large problems.
func (b *board) search() answer {
	s := searcher{board: b, budget: 100_000, order: slices.Clone(b.pieces)}
	slices.SortStableFunc(s.order, func(x, y *piece) int { return cmp.Compare(x.Count, y.Count) })
	s.anyOrder = slices.ContainsFunc(s.order, (*piece).dependsOnOrder)
	for _, p := range s.order {
		var nodes []int32
		for _, class := range p.classes {
			nodes = append(nodes, class.Members...)
		}
		s.nodes, s.left = append(s.nodes, nodes), append(s.left, p.Count)
	}
	switch {
	case s.place():
		return yes
	case s.budget > 0:
		return no
	}
	return maybe
}

type searcher struct {
	*board
	// order has the pieces, the most numerous last. nodes and left are by the same index.
	order []*piece
	nodes [][]int32
	left  []int
	// anyOrder is set when the order of placing matters, and so must be varied too.
	anyOrder bool
	// budget is how many more nodes may be looked at.
	budget int
}

// place reports whether the pods that are left find nodes. If not, it leaves the board as it was.
func (s *searcher) place() bool {
	first := slices.IndexFunc(s.left, func(left int) bool { return left > 0 })
	if first < 0 {
		return true
	}
	if p := s.order[first]; first == len(s.order)-1 && p.greedyIsBest() && (p.TopologyKey == "" || s.left[first] == p.Count) {
		// One piece is left, and counting settles it.
		s.budget -= len(s.nodes[first])
		mark := len(s.spots)
		if s.fill(p, s.left[first]) == s.left[first] {
			return true
		}
		s.undo(mark)
		return false
	}
	for i := first; i < len(s.order) && (s.anyOrder || i == first); i++ {
		if s.left[i] > 0 && s.placeOne(i) {
			return true
		}
	}
	return false
}

func (s *searcher) placeOne(i int) bool {
	p, mark, tried := s.order[i], len(s.spots), map[string]bool{}
	for _, node := range s.nodes[i] {
		if s.budget--; s.budget <= 0 {
			return false
		}
		if !s.opens(p, node) {
			continue
		}
		if state := s.state(node); !tried[state] {
			tried[state] = true
			s.put(p, node, 1)
			s.left[i]--
			if s.evictBelow = s.startingEviction(); s.place() {
				return true
			}
			s.left[i]++
			s.undo(mark)
		}
	}
	return false
}

// opens reports whether a node takes one more pod of a piece, and leaves evictBelow at what that takes.
func (s *searcher) opens(p *piece, node int32) bool {
	if p.TopologyKey != "" {
		domains := s.view.Domains(p.TopologyKey).Of
		if at := slices.IndexFunc(s.spots, func(placed spot) bool { return placed.piece == p }); domains[node] < 0 ||
			at >= 0 && domains[s.spots[at].node] != domains[node] {
			return false
		}
	}
	for _, s.evictBelow = range []int64{s.startingEviction(), s.priority} {
		if s.room(p, node) > 0 && s.allowed(p, node) > 0 {
			return true
		}
	}
	return false
}

// state describes all that pieces can tell of a node. Of nodes in the same state, one is enough to try.
func (s *searcher) state(node int32) string {
	var state []byte
	for _, p := range s.order {
		// A node that a piece cannot use may still count in its domains.
		usable := p.mayUse(node)
		if state = strconv.AppendBool(state, usable); usable {
			state = binary.AppendVarint(state, int64(s.room(p, node)))
			for _, free := range s.freeOn(p, node) {
				state = binary.AppendVarint(state, free)
			}
		}
		if p.TopologyKey != "" {
			state = binary.AppendVarint(state, int64(s.view.Domains(p.TopologyKey).Of[node]))
		}
		counters := slices.Concat(p.avoided, p.needed)
		for _, c := range p.spread {
			counters = append(counters, c.counter)
		}
		for _, c := range counters {
			near, _ := c.near(node, s.evictBelow)
			if c.counted != nil && !c.counted[node] {
				near = -1 - near
			}
			domain := c.domains.Of[node]
			if c.domains.Distinct {
				domain = min(domain, 0)
			}
			state = binary.AppendVarint(binary.AppendVarint(state, int64(near)), int64(domain))
		}
	}
	return string(state)
}
