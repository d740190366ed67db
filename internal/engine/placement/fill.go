package placement

import (
	"encoding/binary"

	"github.com/willrun/willrun/internal/cluster"
)

// fill places up to want pods of a piece, and returns how many it placed.
func (b *board) fill(p *piece, want int) int {
	keys := p.anchorKeys()
	if len(keys) == 0 {
		return b.fillEvicting(p, p.classes, want)
	}
	// The first pod's node decides where the rest may go, so each choice is tried.
	mark, most, bestGroup := len(b.spots), 0, []cluster.NodeClass(nil)
	for _, group := range b.groupByDomains(p, keys) {
		placed := b.fillEvicting(p, group, want)
		if placed == want {
			return placed
		}
		if placed > most {
			most, bestGroup = placed, group
		}
		b.undo(mark)
	}
	return b.fillEvicting(p, bestGroup, want)
}

// anchorKeys returns the labels in which all of a piece's nodes must agree.
func (p *piece) anchorKeys() []string {
	var keys []string
	if p.TopologyKey != "" {
		keys = append(keys, p.TopologyKey)
	}
	if p.startsAnywhere() {
		for _, term := range p.needs {
			keys = append(keys, term.TopologyKey)
		}
	}
	return keys
}

// groupByDomains splits a piece's nodes by their values of some labels, and leaves out nodes that lack one.
func (b *board) groupByDomains(p *piece, keys []string) [][]cluster.NodeClass {
	domains := make([]*cluster.Domains, len(keys))
	for i, key := range keys {
		domains[i] = b.view.Domains(key)
	}
	var groups [][]cluster.NodeClass
	var signature []byte
	seen := map[string]int{}
	for _, class := range p.classes {
	nodes:
		for _, node := range class.Members {
			signature = signature[:0]
			for _, domain := range domains {
				if domain.Of[node] < 0 {
					continue nodes
				}
				signature = binary.AppendVarint(signature, int64(domain.Of[node]))
			}
			at, ok := seen[string(signature)]
			if !ok {
				at, seen[string(signature)] = len(groups), len(groups)
				groups = append(groups, make([]cluster.NodeClass, 1))
			}
			groups[at][0].Members = append(groups[at][0].Members, node)
		}
	}
	return groups
}

// fillEvicting uses free room first, and then that of ever higher priorities, as the scheduler prefers.
func (b *board) fillEvicting(p *piece, classes []cluster.NodeClass, want int) int {
	if b.best {
		return b.fillNodes(p, classes, want)
	}
	placed := b.fillNodes(p, classes, want)
	for _, b.evictBelow = range b.evictionSteps() {
		if placed < want {
			placed += b.fillNodes(p, classes, want-placed)
		}
	}
	b.evictBelow = noEviction
	return placed
}

// evictionSteps returns the priorities below which to evict, one attempt after another.
func (b *board) evictionSteps() []int64 {
	const most = 4
	var steps []int64
	for _, lowest := range b.view.LowestPriorities() {
		if int64(lowest) < b.priority && len(steps) < most {
			steps = append(steps, int64(lowest)+1)
		}
	}
	if len(steps) > 0 && steps[len(steps)-1] < b.priority {
		steps = append(steps, b.priority)
	}
	return steps
}

// fillNodes places by counting. Only pods that constrain each other go one at a time.
func (b *board) fillNodes(p *piece, classes []cluster.NodeClass, want int) int {
	type opening struct {
		node int32
		room int
	}
	var open []opening
	placed := 0
	take := func(o *opening) bool {
		count := min(o.room, want-placed, b.allowed(p, o.node))
		if count > 0 {
			b.put(p, o.node, count)
			placed, o.room = placed+count, o.room-count
		}
		return count > 0
	}
	for _, class := range classes {
		for _, node := range class.Members {
			if placed == want {
				return placed
			}
			if o := (opening{node, b.room(p, node)}); o.room > 0 {
				if take(&o); o.room > 0 && len(p.spread) > 0 {
					open = append(open, o)
				}
			}
		}
	}
	// Each pod placed can even out a spread, and so open nodes that were closed before.
	for progress := placed > 0; progress && placed < want; {
		progress = false
		still := open[:0]
		for _, o := range open {
			if placed == want {
				return placed
			}
			progress = take(&o) || progress
			if o.room > 0 {
				still = append(still, o)
			}
		}
		open = still
	}
	return placed
}
