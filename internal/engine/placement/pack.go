package placement

import (
	"cmp"
	"math"
	"slices"
)

// answer is whether pods fit. A failed search is only maybe: no takes a proof.
type answer int

const (
	no answer = iota
	maybe
	yes
)

// pack places all pods of the request. On yes, the board holds the placement.
func (p *problem) pack(t terms) (*board, answer) {
	b := p.newBoard(t, p.shapes)
	if len(b.pieces) > 1 {
		slices.SortStableFunc(b.pieces, b.hardestFirst())
	}
	placed, complete := b.fillAll()
	switch {
	case complete:
		return b, yes
	case len(b.pieces) == 1 && (placed == 0 || b.pieces[0].greedyIsBest()):
		return b, no
	}
	b.undo(0)
	if b.provedImpossible() {
		return b, no
	}
	return b, b.search()
}

// fillAll fills piece after piece, and returns to one that needs the pods of a later one.
func (b *board) fillAll() (placed int, complete bool) {
	left := make([]int, len(b.pieces))
	for i, p := range b.pieces {
		left[i] = p.Count
	}
	for {
		before := placed
		complete = true
		for i, p := range b.pieces {
			if left[i] > 0 {
				count := b.fill(p, left[i])
				if count < left[i] && (p.TopologyKey != "" || !p.dependsOnOrder() || len(b.pieces) == 1) {
					return placed + count, false
				}
				placed, left[i] = placed+count, left[i]-count
				complete = complete && left[i] == 0
			}
		}
		if complete || placed == before {
			return placed, complete
		}
	}
}

// hardestFirst puts pieces with few nodes to choose from first, and then those with large pods.
func (b *board) hardestFirst() func(x, y *piece) int {
	type difficulty struct{ perNode, nodes int }
	of := map[*piece]difficulty{}
	for _, p := range b.pieces {
		var d difficulty
		for _, class := range p.classes {
			d.nodes += len(class.Members)
			d.perNode = max(d.perNode, b.room(p, class.Members[0]), 1)
		}
		of[p] = d
	}
	return func(x, y *piece) int {
		return cmp.Or(cmp.Compare(of[x].nodes, of[y].nodes), cmp.Compare(of[x].perNode, of[y].perNode))
	}
}

// dependsOnOrder reports whether other pods can open nodes to a piece, and not only close them.
func (p *piece) dependsOnOrder() bool { return len(p.needed) > 0 || len(p.spread) > 0 }

// greedyIsBest reports whether filling places as many pods of a lone piece as any order could.
// That holds while at most one constraint ties its nodes to each other.
func (p *piece) greedyIsBest() bool {
	ties := 0
	for _, c := range p.avoided {
		if c.self && !c.domains.Distinct {
			ties++
		}
	}
	for _, c := range p.spread {
		if c.self && c.term.MaxSkew < math.MaxInt32 {
			ties++
		}
	}
	return ties <= 1
}
