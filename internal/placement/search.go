package placement

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// search tries each way to place all pieces but the most numerous, which is then counted. It gives up on large problems.
func (b *board) search() answer {
	s := searcher{board: b, budget: 200_000, order: slices.Clone(b.pieces), exhaustive: true}
	slices.SortStableFunc(s.order, func(x, y *piece) int { return cmp.Compare(x.Count, y.Count) })
	for i, p := range s.order {
		last := i == len(s.order)-1
		if p.Within != "" && !last {
			return maybe
		}
		s.exhaustive = s.exhaustive && !p.dependsOnOrder()
		s.nodes = append(s.nodes, nil)
		for _, class := range p.classes {
			s.nodes[i] = append(s.nodes[i], class.Members...)
		}
	}
	switch {
	case s.place(0, s.order[0].Count):
		return yes
	case s.exhaustive && s.budget > 0:
		return no
	}
	return maybe
}

type searcher struct {
	*board
	order []*piece
	nodes [][]int32
	// budget is how many more nodes may be looked at.
	budget int
	// exhaustive is false when the order of placing could matter, which the search does not vary.
	exhaustive bool
}

func (s *searcher) place(level, left int) bool {
	if left == 0 {
		return level == len(s.order)-1 || s.place(level+1, s.order[level+1].Count)
	}
	p, mark := s.order[level], len(s.spots)
	if s.budget -= len(s.nodes[level]) + 1; s.budget <= 0 {
		return false
	}
	if level == len(s.order)-1 && (p.greedyIsBest() || p.Within != "") {
		s.exhaustive = s.exhaustive && p.greedyIsBest()
		if s.fill(p, left) == left {
			return true
		}
		s.undo(mark)
		return false
	}
	tried := map[string]bool{}
	for _, node := range s.nodes[level] {
		s.evictBelow = s.priority
		if s.room(p, node) == 0 || s.allowed(p, node) == 0 {
			continue
		}
		if state := s.state(node); !tried[state] {
			tried[state] = true
			s.put(p, node, 1)
			if !s.best {
				s.evictBelow = noEviction
			}
			if s.place(level, left-1) {
				return true
			}
			s.undo(mark)
		}
	}
	return false
}

// state describes all that pieces can tell of a node. Of nodes in the same state, one is enough to try.
func (s *searcher) state(node int32) string {
	var state []byte
	for _, p := range s.order {
		if !p.mayUse(node) {
			state = append(state, 0)
			continue
		}
		state = binary.AppendVarint(append(state, 1), int64(s.room(p, node)))
		for _, free := range s.freeOn(p, node) {
			state = binary.AppendVarint(state, free)
		}
		if p.Within != "" {
			state = binary.AppendVarint(state, int64(s.view.Domains(p.Within).Of[node]))
		}
		counters := slices.Concat(p.avoided, p.needed)
		for _, c := range p.spread {
			counters = append(counters, c.counter)
		}
		for _, c := range counters {
			near, _ := c.near(node, s.evictBelow)
			domain := c.domains.Of[node]
			if c.domains.Distinct {
				domain = min(domain, 0)
			}
			state = binary.AppendVarint(binary.AppendVarint(state, int64(near)), int64(domain))
		}
	}
	return string(state)
}
