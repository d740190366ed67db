package kueuequota

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
)

// slot is one resource in one flavor. Quota is counted for each slot apart.
type slot struct {
	flavor   api.ResourceFlavorReference
	resource corev1.ResourceName
}

// unlimited stands for a limit that is not set. Sums are held at it, so none overflows.
const unlimited = int64(1) << 60

func plus(a, b int64) int64 { return min(a+b, unlimited) }

func times(each int64, count int32) int64 {
	if count > 0 && each > unlimited/int64(count) {
		return unlimited
	}
	return each * int64(count)
}

// share is what one node of a tree has in one slot.
type share struct {
	// total is the node's own nominal quota and what its children lend it.
	total int64
	// kept is the part of total that the node does not lend.
	kept int64
	// ceiling is total and the most that the node may borrow.
	ceiling int64
	// used is all that a queue has reserved. For a cohort it is what its children use beyond what they keep.
	used int64
}

// node is a cohort or a ClusterQueue, in a tree of cohorts.
type node struct {
	parent   *node
	children []*node
	// height is 0 for a queue, and grows by one with each cohort above it.
	height int
	groups []api.ResourceGroup
	shares map[slot]share
	// queue is nil for a cohort.
	queue *queue
}

func (n *node) share(s slot) share {
	if found, ok := n.shares[s]; ok {
		return found
	}
	return share{ceiling: unlimited}
}

// sum works out the shares of a node and of all below it. A queue's usage must be in its shares already.
func (n *node) sum() {
	update := func(s slot, edit func(*share)) {
		value := n.share(s)
		edit(&value)
		n.shares[s] = value
	}
	for _, child := range n.children {
		child.sum()
		n.height = max(n.height, child.height+1)
		for s, theirs := range child.shares {
			update(s, func(ours *share) {
				ours.total, ours.used = plus(ours.total, theirs.total-theirs.kept), plus(ours.used, max(0, theirs.used-theirs.kept))
			})
		}
	}
	for _, group := range n.groups {
		for _, flavor := range group.Flavors {
			for _, quota := range flavor.Resources {
				update(slot{flavor.Name, quota.Name}, func(ours *share) {
					ours.total = plus(ours.total, max(0, cluster.AmountOf(quota.Name, quota.NominalQuota).Value))
					if quota.LendingLimit != nil {
						ours.kept = max(0, ours.total-max(0, cluster.AmountOf(quota.Name, *quota.LendingLimit).Value))
					}
					if quota.BorrowingLimit != nil {
						ours.ceiling = plus(ours.total, max(0, cluster.AmountOf(quota.Name, *quota.BorrowingLimit).Value))
					}
				})
			}
		}
	}
}

// most returns the most that a node can ever get.
func (n *node) most(s slot) int64 {
	own := n.share(s)
	if n.parent == nil {
		return own.total
	}
	return min(plus(own.kept, n.parent.most(s)), own.ceiling)
}

func (n *node) root() *node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

// queues appends the queues at and below a node.
func (n *node) queues(list []*queue) []*queue {
	if n.queue != nil {
		return append(list, n.queue)
	}
	for _, child := range n.children {
		list = child.queues(list)
	}
	return list
}

// books are a tree's usage, with changes that one judgement tries out. The tree itself is shared and never changes.
type books struct {
	// emptied leaves out all usage, as if every workload had finished.
	emptied bool
	changes map[entry]int64
}

type entry struct {
	node *node
	slot slot
}

func (b *books) clone() *books { return &books{b.emptied, maps.Clone(b.changes)} }

func (b *books) used(n *node, s slot) int64 {
	if b.emptied {
		return 0
	}
	return n.share(s).used + b.changes[entry{n, s}]
}

// charge adds usage to a node, or with a sign of -1 takes it away. Only what is above the kept part reaches the parent.
func (b *books) charge(n *node, usage map[slot]int64, sign int64) {
	if b.changes == nil {
		b.changes = map[entry]int64{}
	}
	for s, amount := range usage {
		amount *= sign
		for at := n; at != nil && amount != 0; at = at.parent {
			above := b.used(at, s) - at.share(s).kept
			b.changes[entry{at, s}] += amount
			amount = max(0, above+amount) - max(0, above)
		}
	}
}

// spare returns what is unused of the part that a node keeps.
func (b *books) spare(n *node, s slot) int64 { return max(0, n.share(s).kept-b.used(n, s)) }

// free returns what a node can get now. It is negative where quota has been cut below usage.
func (b *books) free(n *node, s slot) int64 {
	own, used := n.share(s), b.used(n, s)
	if n.parent == nil {
		return own.total - used
	}
	return min(b.spare(n, s)+b.free(n.parent, s), own.ceiling-used)
}

// borrows reports whether a node would be above its own quota with this much more.
func (b *books) borrows(n *node, s slot, more int64) bool {
	return b.used(n, s)+more > n.share(s).total
}

// reach says how far up the tree a queue must go for an amount: the height of the lowest node whose own quota holds it.
// It also reports whether that node has a parent, as only then can others have borrowed what it needs.
func (b *books) reach(n *node, s slot, amount int64) (height int, lentOut bool) {
	for ; n.parent != nil; n = n.parent {
		if !b.borrows(n, s, amount) {
			return n.height, true
		}
		amount -= b.spare(n, s)
	}
	return n.height, false
}
