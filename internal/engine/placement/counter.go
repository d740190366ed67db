package placement

import (
	"math"

	"github.com/willrun/willrun/internal/cluster"
)

// counter counts some pods in each domain of one node label.
type counter struct {
	domains *cluster.Domains
	counts  []int32
	total   int
	// counted, unless nil, tells the nodes whose pods count.
	counted []bool
	// self is set when the pods that the counter constrains add to it too.
	self bool
	// evictable are the running pods among them that the request outranks, by node.
	evictable map[int32][]*cluster.Pod
	// example is one of the running pods, for messages.
	example *cluster.Pod
	// least is a spread's smallest count, which atLeast domains have. With none, it must be found again.
	least, atLeast int32
}

func newCounter(domains *cluster.Domains) *counter {
	return &counter{domains: domains, counts: make([]int32, len(domains.Values))}
}

// add reports whether pods on that node count.
func (c *counter) add(node int32, pods int) bool {
	domain := c.domains.Of[node]
	if domain < 0 || c.counted != nil && !c.counted[node] {
		return false
	}
	if pods < 0 {
		c.atLeast = 0
	} else if c.counts[domain] == c.least {
		c.atLeast--
	}
	c.counts[domain] += int32(pods)
	c.total += pods
	return true
}

func (c *counter) addRunning(pod cluster.BoundPod, priority int64) {
	if !c.add(pod.Node, 1) {
		return
	}
	c.example = pod.Pod
	if int64(pod.Priority) < priority {
		if c.evictable == nil {
			c.evictable = map[int32][]*cluster.Pod{}
		}
		c.evictable[pod.Node] = append(c.evictable[pod.Node], pod.Pod)
	}
}

// near returns the count in a node's domain, and whether the node has the label at all.
// The scheduler evicts only from the node that it chooses, so pods elsewhere in the domain still count.
func (c *counter) near(node int32, evictBelow int64) (int, bool) {
	domain := c.domains.Of[node]
	if domain < 0 {
		return 0, false
	}
	count := int(c.counts[domain])
	if count > 0 && evictBelow != noEviction {
		for _, pod := range c.evictable[node] {
			if int64(pod.Priority) < evictBelow {
				count--
			}
		}
	}
	return count, true
}

// spreadCounter is the state of a topology spread constraint.
type spreadCounter struct {
	*counter
	term *spreadTerm
	// open tells the domains that have a node which counts.
	open []bool
	// few is set when there are fewer of them than minDomains.
	few bool
}

// smallest returns the count that skew is measured from.
func (c *spreadCounter) smallest() int {
	if c.atLeast <= 0 {
		domains := int32(0)
		c.least, c.atLeast = math.MaxInt32, 0
		for domain, open := range c.open {
			if !open {
				continue
			}
			domains++
			if count := c.counts[domain]; count < c.least {
				c.least, c.atLeast = count, 1
			} else if count == c.least {
				c.atLeast++
			}
		}
		c.few = domains == 0 || c.term.MinDomains != nil && domains < *c.term.MinDomains
	}
	if c.few {
		return 0
	}
	return int(c.least)
}

// allowed returns how many pods a node can take within the skew.
func (c *spreadCounter) allowed(node int32, evictBelow int64) int {
	count, keyed := c.near(node, evictBelow)
	slack := int(c.term.MaxSkew) - max(count-c.smallest(), 0)
	switch {
	case !keyed || slack < 0:
		return 0
	case c.self && c.counted[node]:
		return slack
	}
	return math.MaxInt32
}
