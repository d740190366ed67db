package placement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// hurdle is one test that nodes must pass for a pod.
type hurdle int

const (
	selectorHurdle hurdle = iota
	resourceHurdle
	volumeHurdle
	taintHurdle
	downHurdle
	portHurdle
	avoidHurdle
	needHurdle
	spreadHurdle
	withinHurdle
)

// step is a hurdle at which nodes fell away.
type step struct {
	hurdle hurdle
	// index tells which request, term or constraint.
	index int
	// before are the nodes that came this far, and left how many passed.
	before []int32
	left   int
}

// funnel is how the nodes fall away for one pod. Size comes before taints, so that the blame falls on
// the taint of the nodes that would do, and not on the size of those that happen to be tolerated.
type funnel struct {
	*board
	piece *piece
	steps []step
	nodes []int32
}

func (b *board) funnel(p *piece) *funnel {
	f := &funnel{board: b, piece: p, nodes: make([]int32, len(b.view.Nodes))}
	for i := range f.nodes {
		f.nodes[i] = int32(i)
	}
	classes := b.view.Classes(p.keys)
	classOf := make([]int32, len(f.nodes))
	for i, class := range classes {
		for _, node := range class.Members {
			classOf[node] = int32(i)
		}
	}
	byClass := func(h hurdle, passes func(*cluster.Node) bool) {
		passing := make([]bool, len(classes))
		for i, class := range classes {
			passing[i] = passes(class.Sample)
		}
		if slices.Contains(passing, false) {
			f.sift(h, 0, func(node int32) bool { return passing[classOf[node]] })
		}
	}

	byClass(selectorHurdle, p.selector.Matches)
	for _, devices := range []bool{true, false} {
		for i, asked := range p.requests {
			if cluster.IsExtended(asked.Name) == devices {
				f.sift(resourceHurdle, i, func(node int32) bool { return b.freeOn(p, node)[i] >= asked.Value })
			}
		}
	}
	byClass(volumeHurdle, func(node *cluster.Node) bool { return p.strandedVolume(node) == nil })
	byClass(taintHurdle, func(node *cluster.Node) bool { return p.tolerates(node, true) })
	if !b.best {
		f.sift(downHurdle, 0, func(node int32) bool {
			return p.untolerated(b.view.Nodes[node].TransientTaints) == nil && !b.unwell(p, node)
		})
	}
	if len(p.ports) > 0 {
		f.sift(portHurdle, 0, func(node int32) bool { return !b.portsTaken(p, node) })
	}
	for i, c := range p.avoided {
		f.sift(avoidHurdle, i, func(node int32) bool { near, _ := c.near(node, b.evictBelow); return near == 0 })
	}
	if len(p.needed) > 0 {
		f.sift(needHurdle, 0, func(node int32) bool { return b.hasNeeded(p, node) })
	}
	for i, c := range p.spread {
		f.sift(spreadHurdle, i, func(node int32) bool { return c.allowed(node, b.evictBelow) > 0 })
	}
	if p.TopologyKey != "" {
		domains := b.view.Domains(p.TopologyKey)
		f.sift(withinHurdle, 0, func(node int32) bool { return domains.Of[node] >= 0 })
	}
	return f
}

func (f *funnel) sift(h hurdle, index int, passes func(node int32) bool) {
	first := slices.IndexFunc(f.nodes, func(node int32) bool { return !passes(node) })
	if first < 0 {
		return
	}
	left := slices.Clone(f.nodes[:first])
	for _, node := range f.nodes[first+1:] {
		if passes(node) {
			left = append(left, node)
		}
	}
	f.steps, f.nodes = append(f.steps, step{h, index, f.nodes, len(left)}), left
}

// last returns the step that left no node, or nil.
func (f *funnel) last() *step {
	if len(f.nodes) > 0 || len(f.steps) == 0 {
		return nil
	}
	return &f.steps[len(f.steps)-1]
}

// String tells the story: "40 nodes, 12 match the selector, 0 have 16 nvidia.com/gpu".
func (f *funnel) String() string {
	parts := []string{diag.Count(len(f.view.Nodes), "node")}
	for _, step := range f.steps {
		verb := func(one, many string) string { return diag.Verb(step.left, one, many) }
		has, is := verb("has", "have"), verb("is", "are")
		var passed string
		switch step.hurdle {
		case selectorHurdle:
			passed = verb("matches", "match") + " the selector"
		case resourceHurdle:
			passed = has + " " + f.amountText(step.index)
			if !f.best {
				passed += " free"
			}
		case volumeHurdle:
			passed = "can reach the volumes"
		case taintHurdle:
			passed = has + " only tolerated taints"
		case downHurdle:
			passed = is + " in service"
		case portHurdle:
			passed = has + " the host ports free"
		case avoidHurdle:
			passed = is + " clear of anti-affinity"
		case needHurdle:
			passed = is + " near the pods it needs"
		case spreadHurdle:
			passed = verb("keeps", "keep") + " the spread even"
		case withinHurdle:
			passed = has + " the label " + f.piece.TopologyKey
		}
		parts = append(parts, fmt.Sprintf("%d %s", step.left, passed))
	}
	return strings.Join(parts, ", ")
}

func (f *funnel) amountText(request int) string {
	if asked := f.piece.requests[request]; asked.Name != "pods" {
		return asked.String()
	}
	return "a pod slot"
}

// largest returns the node of a step that has most of its resource, and how much.
func (f *funnel) largest(s *step) (*cluster.Node, cluster.Amount) {
	at, most := s.before[0], cluster.Amount{Name: f.piece.requests[s.index].Name}
	for _, node := range s.before {
		if free := f.freeOn(f.piece, node)[s.index]; free > most.Value {
			at, most.Value = node, free
		}
	}
	return f.view.Nodes[at], most
}

// shortfall finds the first piece that does not fit whole, alone or else after the others.
// It returns its funnel, and how many of its pods found room.
func (p *problem) shortfall(t terms) (f *funnel, placed int) {
	b := p.newBoard(t, p.shapes)
	for _, together := range []bool{false, true} {
		for _, piece := range b.pieces {
			mark := len(b.spots)
			if placed = b.fill(piece, piece.Count); placed < piece.Count && (together || len(piece.needs) == 0 || len(b.pieces) == 1) {
				if b.undo(mark); !together {
					placed = min(placed, b.roomAfterOthers(piece))
				}
				b.evictBelow = p.priority
				return b.funnel(piece), placed
			}
			if !together {
				b.undo(0)
			}
		}
	}
	return nil, 0
}

// roomAfterOthers returns how many pods of a piece fit beside the other pieces, and leaves the board empty.
func (b *board) roomAfterOthers(last *piece) int {
	defer b.undo(0)
	for _, piece := range b.pieces {
		if piece != last {
			b.fill(piece, piece.Count)
		}
	}
	return b.fill(last, last.Count)
}
