package kaiquota

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/queue/quota"
)

// fairShares are what each queue of a node pool is due, with the workload's pods among the demand.
// The root's is all that the pool has.
type fairShares map[*queueNode]resources

// fairShares mirrors setFairShare, pkg/scheduler/plugins/proportion.
func (j *job) fairShares() fairShares {
	requested := map[*queueNode]resources{}
	request := func(queue *queueNode, amounts resources) {
		for ; queue != nil; queue = queue.Parent {
			requested[queue] = requested[queue].plus(amounts, 1)
		}
	}
	for _, queue := range j.snapshot.queues {
		request(queue, queue.Value.pending)
	}
	for _, pod := range j.pass.Cluster.Unbound {
		if j.IgnorePod != nil && j.IgnorePod(pod) && pod.PodGroup != "" {
			request(j.queue, resources{}.minus(askedBy(pod, j.pass.Cluster)))
		}
	}
	request(j.queue, j.asked(j.Counts(), nil))

	root := j.queue.Root()
	shares := fairShares{root: j.total()}
	for parents := []*queueNode{root}; len(parents) > 0; parents = append(parents[1:], parents[0].Children...) {
		for r := range allResources {
			claims := make([]*claim, len(parents[0].Children))
			for i, queue := range parents[0].Children {
				asked := max(requested[queue][r], 0) + allocated(&j.usage, queue)[r]
				claims[i] = &claim{
					queue: queue, weight: settingsFor(queue.Value.Queue, r).OverQuotaWeight,
					wanted: min(asked, ceilings(queue, false)[r]), quota: ceilings(queue, true)[r],
				}
			}
			divide(shares[parents[0]][r], r.unit(), claims)
			for _, c := range claims {
				share := shares[c.queue]
				share[r] = c.share
				shares[c.queue] = share
			}
		}
	}
	return shares
}

// total mirrors getNodeResources: the nodes in service, less what the pods of other schedulers hold.
func (j *job) total() (total resources) {
	for _, room := range nodeRooms(j.pass.Cluster, j.settings) {
		if room.pool == j.pool.value {
			total = total.plus(room.total, 1)
		}
	}
	return total
}

// reservesGPU tells the pod by which KAI keeps a GPU for those that share it.
func reservesGPU(pod *cluster.Pod) bool {
	return len(pod.GPUShares) == 1 && pod.GPUShares[0].ShareSize == cluster.ShareSize{}
}

// claim is one queue's part in dividing one resource.
type claim struct {
	queue                *queueNode
	weight               float64
	wanted, quota, share int64
	// remainder is the part of a unit that it was due in the last round, and did not get.
	remainder float64
}

func priorityOfQueue(queue *queueNode) int {
	const shipped = 100
	return ptr.Deref(queue.Value.Spec.Priority, shipped)
}

// divide gives each queue its quota, and the rest by priority and then by weight, in whole units.
// Mirrors Divide, pkg/fairshare, without past usage.
func divide(total, unit int64, claims []*claim) {
	left, byPriority := total, map[int][]*claim{}
	for _, c := range claims {
		c.share = min(c.quota, c.wanted)
		if c.quota == quota.Unlimited {
			c.share = min(total, c.wanted)
		}
		left -= c.share
		priority := priorityOfQueue(c.queue)
		byPriority[priority] = append(byPriority[priority], c)
	}
	for _, priority := range slices.Backward(slices.Sorted(maps.Keys(byPriority))) {
		if left <= 0 {
			return
		}
		left = divideByWeight(left, unit, byPriority[priority])
		left = divideRemainder(left, unit, byPriority[priority])
	}
}

func divideByWeight(left, unit int64, claims []*claim) int64 {
	for again := true; again && left > 0; {
		again = false
		open := slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool { return c.share >= c.wanted || c.weight <= 0 })
		round, weights := float64(left), 0.
		for _, c := range open {
			weights += c.weight
		}
		for _, c := range open {
			due, given := round*c.weight/weights, c.wanted-c.share
			if float64(given) <= due {
				again, c.remainder = again || float64(given) < due, 0
			} else {
				given = int64(math.Floor(due/float64(unit))) * unit
				c.remainder = cmp.Or(due-float64(given), c.remainder)
			}
			c.share, left = c.share+given, left-given
		}
	}
	return left
}

func divideRemainder(left, unit int64, claims []*claim) int64 {
	slices.SortFunc(claims, func(a, b *claim) int {
		x, y := a.queue.Value, b.queue.Value
		return cmp.Or(cmp.Compare(b.remainder, a.remainder),
			x.CreationTimestamp.Compare(y.CreationTimestamp.Time), cmp.Compare(x.Name, y.Name))
	})
	for _, c := range claims {
		if c.remainder > 0 && left > 0 {
			given := min(unit, left)
			c.share, left = c.share+given, left-given
		}
	}
	return left
}

// allocatable mirrors GetAllocatableShare: a queue that holds more can lose it to any that is below its fair share.
func (s fairShares) allocatable(queue *queueNode) (most resources) {
	limits, quotas := ceilings(queue, false), ceilings(queue, true)
	for r := range most {
		most[r] = min(limits[r], max(quotas[r], s[queue][r]))
	}
	return most
}
