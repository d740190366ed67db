package placement

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/willrun/willrun/internal/cluster"
)

// roomCounts has a view's *roomCount for each roomKey.
type roomCounts struct{ *sync.Map }

// roomCount is how many pods the nodes before some class and member have room for.
type roomCount struct {
	sync.Mutex
	class, member, room int
}

// reaches counts on only until there is room for the group.
func (c *roomCount) reaches(a *attempt, g *groupState) bool {
	c.Lock()
	defer c.Unlock()
	short := a.shortageFor(g)
	for ; c.class < len(g.classes); c.class, c.member = c.class+1, 0 {
		for _, node := range g.classes[c.class].Members[c.member:] {
			if c.room >= g.Count {
				return true
			}
			if c.member++; !short.rulesOut(node) {
				c.room += a.capacity(g, node, perNode)
			}
		}
	}
	return c.room >= g.Count
}

// fitsByCount tells whether pods fit now without placing them. That is possible where they are all alike, and only
// amounts decide. A forecast asks so about one view very often.
func (p *problem) fitsByCount() feasibility {
	if len(p.groups) != 1 || p.groups[0].Interacts() || p.groups[0].devices != nil {
		return maybe
	}
	a := p.newAttempt(p.current(), p.groups)
	g := a.states[0]
	// The one filter that always looks at a node's pods is that of resources.
	if bits.OnesCount32(uint32(g.filters[perNode]|g.filters[perDomain])) != 1 {
		return maybe
	}
	count := &roomCount{}
	if !p.ignoresBoundPods() && p.nominated == nil {
		counts := cluster.Derived(p.Cluster, func(*cluster.View) roomCounts { return roomCounts{&sync.Map{}} })
		known, _ := counts.LoadOrStore(g.roomKey(), count)
		count = known.(*roomCount)
	}
	switch {
	case count.reaches(a, g):
		return yes
	case len(a.preemptionSteps()) == 0:
		return no
	}
	return maybe
}

// roomKey is the same in groups with the same requests and nodes.
func (g *groupState) roomKey() string {
	var key []byte
	for _, amount := range g.requests {
		key = binary.AppendVarint(append(append(key, amount.Name...), 0), amount.Value)
	}
	for _, label := range g.keys {
		key = append(append(key, 0), label...)
	}
	for _, class := range g.classes {
		key = binary.AppendVarint(append(key, 1), int64(class.Members[0]))
	}
	return string(key)
}
