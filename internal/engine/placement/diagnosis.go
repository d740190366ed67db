package placement

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// diagnosis is how the nodes fall away, filter by filter, for one pod of a group.
type diagnosis struct {
	// besideOthers is set where the workload's other pods have taken their room.
	besideOthers bool
	attempt      *attempt
	group        *groupState
	steps        []step
	// nodes are those that pass every filter.
	nodes []int32
	// notes are evidence that a filter's explanation adds.
	notes []string
	// newNodes is how many of the view's nodes a pool has yet to add.
	newNodes int
}

// step is one condition of a filter at which nodes fell away.
type step struct {
	filter    filter
	condition int
	// before are the nodes that came this far, and left how many passed.
	before []int32
	left   int
}

func (a *attempt) diagnose(g *groupState) *diagnosis {
	d := &diagnosis{attempt: a, group: g, nodes: make([]int32, len(a.view.Nodes))}
	for i := range d.nodes {
		d.nodes[i] = int32(i)
	}
	unmet := make([]int32, len(d.nodes))
	for i, f := range filters {
		if g.filters[f.scope]&(1<<i) == 0 || len(d.nodes) == 0 {
			continue
		}
		if f.scope == perClass {
			for _, class := range a.view.Classes(g.keys) {
				ofClass := d.firstUnmet(f.filter, class.Members[0])
				for _, node := range class.Members {
					unmet[node] = ofClass
				}
			}
		} else {
			var short shortage
			if f.filter == (nodeResources{}) {
				short = a.shortageFor(g)
			}
			for _, node := range d.nodes {
				if unmet[node] = 0; !short.rulesOut(node) {
					unmet[node] = d.firstUnmet(f.filter, node)
				}
			}
		}
		d.apply(f.filter, unmet)
	}
	return d
}

// allMet stands in for the index of a condition when a node meets all.
const allMet = math.MaxInt32

func (d *diagnosis) firstUnmet(f filter, node int32) int32 {
	if pods, unmet := f.capacity(d.attempt, d.group, node); pods == 0 {
		return int32(unmet)
	}
	return allMet
}

// apply adds a step for each condition of a filter that some node fails. unmet has the first for each node.
func (d *diagnosis) apply(f filter, unmet []int32) {
	for {
		condition := int32(allMet)
		for _, node := range d.nodes {
			condition = min(condition, unmet[node])
		}
		if condition == allMet {
			return
		}
		var left []int32
		for _, node := range d.nodes {
			if unmet[node] != condition {
				left = append(left, node)
			}
		}
		d.steps = append(d.steps, step{f, int(condition), d.nodes, len(left)})
		d.nodes = left
	}
}

// last returns the step that left no node, or nil.
func (d *diagnosis) last() *step {
	if len(d.nodes) > 0 || len(d.steps) == 0 {
		return nil
	}
	return &d.steps[len(d.steps)-1]
}

func (d *diagnosis) node(index int32) *cluster.Node { return d.attempt.view.Nodes[index] }

// String tallies the steps: "of 40 nodes, 12 match the selector, and none of those has 16 nvidia.com/gpu".
func (d *diagnosis) String() string {
	nodes := diag.Count(len(d.attempt.view.Nodes), "node")
	if d.newNodes == len(d.attempt.view.Nodes) {
		nodes += " that pools can add"
	} else if d.newNodes > 0 {
		nodes += fmt.Sprintf(" (counting %d that pools can add)", d.newNodes)
	}
	switch {
	case len(d.steps) == 0:
		return "the cluster has " + nodes
	case len(d.steps) == 1 && d.last() != nil:
		return "no node " + d.last().filter.passed(d, d.last())
	}
	parts := []string{"of " + nodes}
	if d.besideOthers {
		parts[0] = "with the other pods placed, " + parts[0]
	}
	for i := range d.steps {
		s := &d.steps[i]
		left := strconv.Itoa(s.left)
		if s.left == 0 {
			left = "none"
		}
		if i > 0 {
			left += " of those"
		}
		if i > 0 && i == len(d.steps)-1 {
			left = "and " + left
		}
		parts = append(parts, left+" "+s.filter.passed(d, s))
	}
	return strings.Join(parts, ", ")
}

// verb returns the form that goes with the number of nodes that passed, or with "none".
func (s *step) verb(one, many string) string { return diag.Verb(max(s.left, 1), one, many) }

// candidates is how a message calls the nodes that came as far as a step.
func (d *diagnosis) candidates(s *step) string {
	if len(s.before) < len(d.attempt.view.Nodes) {
		return "matching node"
	}
	return "node"
}

// diagnoseShortage finds the first group that does not fit whole, alone or else after the others.
// It returns its diagnosis, and how many of its pods found room. The diagnosis is nil if greedy filling fits all.
func (p *problem) diagnoseShortage(s scenario) (d *diagnosis, placed int) {
	a := p.newAttempt(s, p.groups)
	diagnose := func(g *groupState) *diagnosis {
		if len(a.preemptionSteps()) > 0 {
			a.evictBelow = p.preemptBelow
		}
		return a.diagnose(g)
	}
	for _, g := range a.states {
		placed = a.fill(g, g.Count)
		a.undo(0)
		// A group with pod affinity may need another's pods, so it is not judged alone.
		if placed < g.Count && (len(g.affinityTerms) == 0 || len(a.states) == 1) {
			if len(a.states) > 1 {
				placed = min(placed, a.roomAfterOthers(g))
			}
			return diagnose(g), placed
		}
	}
	for _, g := range a.states {
		mark := len(a.bindings)
		placed = a.fill(g, g.Count)
		if placed < g.Count {
			a.undo(mark)
			return diagnose(g), placed
		}
	}
	return nil, 0
}

// roomAfterOthers returns how many pods of a group fit beside the other groups, and leaves the attempt empty.
func (a *attempt) roomAfterOthers(last *groupState) int {
	defer a.undo(0)
	for _, g := range a.states {
		if g != last {
			a.fill(g, g.Count)
		}
	}
	return a.fill(last, last.Count)
}
