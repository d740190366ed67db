package kueuequota

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
)

// flavorResource is one resource in one flavor. Quota is counted for each apart.
type flavorResource struct {
	flavor   api.ResourceFlavorReference
	resource corev1.ResourceName
}

// quantities is an amount for each flavor and resource.
type quantities map[flavorResource]int64

// unlimited stands for a limit that is not set. Sums saturate at it, so none overflows.
const unlimited = int64(1) << 60

func plus(a, b int64) int64 { return min(a+b, unlimited) }

func times(each int64, count int32) int64 {
	if count > 0 && each > unlimited/int64(count) {
		return unlimited
	}
	return each * int64(count)
}

// resourceQuota is what one node of a tree has of one flavorResource.
type resourceQuota struct {
	// subtree is the node's own nominal quota and what its children lend it.
	subtree int64
	// local is the part of subtree that the node does not lend.
	local int64
	// ceiling is subtree and the most that the node may borrow.
	ceiling int64
	// used is all that a queue has reserved. For a cohort it is what its children use beyond their local quota.
	used int64
}

// cohortNode is a cohort or a ClusterQueue, in a tree of cohorts.
// Mirrors resourceNode, sigs.k8s.io/kueue@v0.19.2 pkg/cache/scheduler.
type cohortNode struct {
	parent   *cohortNode
	children []*cohortNode
	// height is 0 for a queue, and grows by one with each cohort above it.
	height int
	// weight divides its share under fair sharing.
	weight float64
	groups []api.ResourceGroup
	quotas map[flavorResource]resourceQuota
	// queue is nil for a cohort.
	queue *clusterQueue
}

func (n *cohortNode) quota(fr flavorResource) resourceQuota {
	if found, ok := n.quotas[fr]; ok {
		return found
	}
	return resourceQuota{ceiling: unlimited}
}

// accumulate works out the quotas of a node and of all below it. A queue's usage must be entered already.
// Mirrors updateCohortResourceNode and accumulateFromChild.
func (n *cohortNode) accumulate() {
	for _, child := range n.children {
		child.accumulate()
		n.height = max(n.height, child.height+1)
		for fr, theirs := range child.quotas {
			ours := n.quota(fr)
			ours.subtree = plus(ours.subtree, theirs.subtree-theirs.local)
			ours.used = plus(ours.used, max(0, theirs.used-theirs.local))
			n.quotas[fr] = ours
		}
	}
	for _, group := range n.groups {
		for _, flavor := range group.Flavors {
			for i := range flavor.Resources {
				n.addNominal(flavor.Name, &flavor.Resources[i])
			}
		}
	}
}

func (n *cohortNode) addNominal(flavor api.ResourceFlavorReference, written *api.ResourceQuota) {
	fr := flavorResource{flavor, written.Name}
	ours := n.quota(fr)
	ours.subtree = plus(ours.subtree, valueOf(written.Name, written.NominalQuota))
	if written.LendingLimit != nil {
		ours.local = max(0, ours.subtree-valueOf(written.Name, *written.LendingLimit))
	}
	if written.BorrowingLimit != nil {
		ours.ceiling = plus(ours.subtree, valueOf(written.Name, *written.BorrowingLimit))
	}
	n.quotas[fr] = ours
}

// valueOf converts a quantity, and takes a negative one as 0.
func valueOf(name corev1.ResourceName, quantity resource.Quantity) int64 {
	return max(0, cluster.AmountOf(name, quantity).Value)
}

// potentialAvailable returns the most that a node can ever get. Mirrors the function of that name.
func (n *cohortNode) potentialAvailable(fr flavorResource) int64 {
	own := n.quota(fr)
	if n.parent == nil {
		return own.subtree
	}
	return min(plus(own.local, n.parent.potentialAvailable(fr)), own.ceiling)
}

func (n *cohortNode) root() *cohortNode {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

// appendQueues appends the queues at and below a node.
func (n *cohortNode) appendQueues(list []*clusterQueue) []*clusterQueue {
	if n.queue != nil {
		return append(list, n.queue)
	}
	for _, child := range n.children {
		list = child.appendQueues(list)
	}
	return list
}

// usageOverlay is a tree's usage, with the changes that one prediction tries. The tree is shared and never changes.
type usageOverlay struct {
	// emptied leaves out all usage, as if every workload had finished.
	emptied bool
	changes map[overlayKey]int64
}

type overlayKey struct {
	node *cohortNode
	flavorResource
}

func emptiedUsage() *usageOverlay { return &usageOverlay{emptied: true} }

func (u *usageOverlay) clone() *usageOverlay { return &usageOverlay{u.emptied, maps.Clone(u.changes)} }

func (u *usageOverlay) used(n *cohortNode, fr flavorResource) int64 {
	if u.emptied {
		return 0
	}
	return n.quota(fr).used + u.changes[overlayKey{n, fr}]
}

// add adds usage to a node, or with a sign of -1 removes it. Only what is above the local quota reaches the parent.
// Mirrors addUsage and removeUsage.
func (u *usageOverlay) add(n *cohortNode, usage quantities, sign int64) {
	if u.changes == nil {
		u.changes = map[overlayKey]int64{}
	}
	for fr, amount := range usage {
		amount *= sign
		for at := n; at != nil && amount != 0; at = at.parent {
			above := u.used(at, fr) - at.quota(fr).local
			u.changes[overlayKey{at, fr}] += amount
			amount = max(0, above+amount) - max(0, above)
		}
	}
}

// localAvailable returns what is unused of a node's local quota.
func (u *usageOverlay) localAvailable(n *cohortNode, fr flavorResource) int64 {
	return max(0, n.quota(fr).local-u.used(n, fr))
}

// available returns what a node can get now. It is negative where quota has been cut below usage.
// Mirrors the function of that name.
func (u *usageOverlay) available(n *cohortNode, fr flavorResource) int64 {
	own, used := n.quota(fr), u.used(n, fr)
	if n.parent == nil {
		return own.subtree - used
	}
	return min(u.localAvailable(n, fr)+u.available(n.parent, fr), own.ceiling-used)
}

// borrowsWith reports whether a node would be above its own quota with this much more.
func (u *usageOverlay) borrowsWith(n *cohortNode, fr flavorResource, more int64) bool {
	return u.used(n, fr)+more > n.quota(fr).subtree
}

// borrowingHeight returns the height of the lowest node, from a queue upwards, whose own quota holds an amount.
// mayReclaim is set when that node has a parent, as only then can others have borrowed what it needs.
// Mirrors FindHeightOfLowestSubtreeThatFits, pkg/scheduler/preemption/classical.
func (u *usageOverlay) borrowingHeight(n *cohortNode, fr flavorResource, amount int64) (height int, mayReclaim bool) {
	for ; n.parent != nil; n = n.parent {
		if !u.borrowsWith(n, fr, amount) {
			return n.height, true
		}
		amount -= u.localAvailable(n, fr)
	}
	return n.height, false
}
