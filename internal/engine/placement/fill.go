package placement

import (
	"encoding/binary"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
)

// fill places up to want pods of a group, and returns how many it placed.
func (a *attempt) fill(g *groupState, want int) int {
	keys := a.commonTopologyKeys(g)
	if len(keys) == 0 {
		return a.fillDomains(g, g.classes, want)
	}
	// The first pod's node decides where the rest may go, so each domain is tried.
	mark, maxPlaced := len(a.bindings), 0
	var best []cluster.NodeClass
	for _, domain := range a.splitByDomains(g.classes, keys) {
		placed := a.fillDomains(g, domain, want)
		if placed == want {
			return placed
		}
		if placed > maxPlaced {
			maxPlaced, best = placed, domain
		}
		a.undo(mark)
	}
	return a.fillDomains(g, best, want)
}

// fillDomains fills some of a group's nodes, in the units or slices that its pods come in.
func (a *attempt) fillDomains(g *groupState, classes []cluster.NodeClass, want int) int {
	if g.exclusive != nil && len(g.Slices) == 0 {
		return a.fillExclusive(g, classes, want)
	}
	return a.fillSlices(g, classes, g.Slices, want)
}

// commonTopologyKeys returns the labels in which all of a group's nodes must agree.
func (a *attempt) commonTopologyKeys(g *groupState) (keys []string) {
	if g.TopologyKey != "" {
		keys = append(append(keys, g.TopologyKey), g.ParentKeys...)
	}
	if g.keptOnOneNode() || g.devices != nil && a.devices.NeedsOneNode(g.devices) {
		keys = append(keys, corev1.LabelHostname)
	}
	if g.isFirstOfItsKind() {
		for _, term := range g.affinityTerms {
			keys = append(keys, term.TopologyKey)
		}
	}
	return keys
}

// splitByDomains splits nodes by their values of some labels, and leaves out nodes that lack one.
func (a *attempt) splitByDomains(classes []cluster.NodeClass, keys []string) (parts [][]cluster.NodeClass) {
	domains := make([]*cluster.Domains, len(keys))
	for i, key := range keys {
		domains[i] = a.domains(key)
	}
	var signature []byte
	seen := map[string]int{}
	for _, class := range classes {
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
				at = len(parts)
				seen[string(signature)] = at
				parts = append(parts, make([]cluster.NodeClass, 1))
			}
			parts[at][0].Members = append(parts[at][0].Members, node)
		}
	}
	return parts
}

// fillWithPreemption uses free room first, and then that of ever higher priorities, as the scheduler prefers.
func (a *attempt) fillWithPreemption(g *groupState, classes []cluster.NodeClass, want int) int {
	placed := a.fillNodes(g, classes, want)
	if a.best {
		return placed
	}
	if placed < want {
		for _, evictBelow := range a.preemptionSteps() {
			a.evictBelow = evictBelow
			placed += a.fillNodes(g, classes, want-placed)
		}
	}
	a.evictBelow = noPreemption
	return placed
}

// preemptionSteps returns the priorities below which to preempt, one try after another.
func (a *attempt) preemptionSteps() (steps []int64) {
	const maxSteps = 4
	preemptBelow := a.problem.preemptBelow
	for _, lowest := range a.view.LowestPriorities() {
		if int64(lowest) < preemptBelow && len(steps) < maxSteps {
			steps = append(steps, int64(lowest)+1)
		}
	}
	if len(steps) > 0 && steps[len(steps)-1] < preemptBelow {
		steps = append(steps, preemptBelow)
	}
	return steps
}

// openNode is a node with room for more of a group's pods.
type openNode struct {
	node int32
	room int
}

// fillNodes places by counting. Only pods that constrain each other go one at a time.
func (a *attempt) fillNodes(g *groupState, classes []cluster.NodeClass, want int) int {
	var open []openNode
	placed, short := 0, a.shortageFor(g)
	for _, class := range classes {
		for _, node := range class.Members {
			if placed == want {
				return placed
			} else if short.rulesOut(node) {
				continue
			}
			o := openNode{node, a.capacity(g, node, perNode)}
			if o.room == 0 {
				continue
			}
			placed += a.fillNode(g, &o, want-placed)
			if o.room > 0 && len(g.spread) > 0 {
				open = append(open, o)
			}
		}
	}
	// Each pod placed can even out a spread, and so open nodes that were closed before.
	for before := 0; before < placed && placed < want; {
		before = placed
		for i := 0; i < len(open) && placed < want; i++ {
			placed += a.fillNode(g, &open[i], want-placed)
		}
		open = slices.DeleteFunc(open, func(o openNode) bool { return o.room == 0 })
	}
	return placed
}

func (a *attempt) fillNode(g *groupState, o *openNode, want int) int {
	count := min(o.room, want, a.capacity(g, o.node, perDomain))
	if count > 0 {
		a.bind(g, o.node, count)
		o.room -= count
	}
	return count
}
