package kaiquota

import (
	"cmp"
	"math"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/queue/quota"
)

// reclaimer is a minimum that takes from other queues. Its methods mirror pkg/scheduler/plugins/proportion/reclaimable.
// Two queues are compared by their branches: the queues just below the lowest that is above both.
type reclaimer struct {
	*job
	need   resources
	shares fairShares
}

// reclaim mirrors the action in pkg/scheduler/actions/reclaim.
func (j *job) reclaim(a *attempt) bool {
	r := &reclaimer{j, a.need, j.fairShares()}
	if j.shard.UsageDBConfig != nil && !r.withinQuota(j.queue) && len(j.snapshot.groups) > len(j.queue.Value.groups) {
		j.assume(diag.Starts, "KAI's fair shares follow past usage, which is not known")
	}
	if !r.mayReclaim() {
		return false
	}
	return a.adopt(j.search(a, lineUp(r.candidates()), func(e *eviction) bool {
		if r.mayTake(e.victims) && !r.losesRace(e) {
			return true
		}
		// A victim that finds room elsewhere is not taken from its queue.
		if stranded := j.stranded(a, e); len(stranded) < len(e.victims) && r.mayTake(stranded) {
			a.mayStart = byMoving
		}
		return false
	}), ", which reclaims from queues above their quota")
}

// mayReclaim mirrors CanReclaimResources.
func (r *reclaimer) mayReclaim() bool {
	if allocated(&r.usage, r.queue).plus(r.need, 1).exceeds(r.shares[r.queue]) {
		return false
	}
	for resource := range allResources {
		room, _ := r.usage.Headroom(r.queue, key{resource, true})
		if r.preemptibility != api.Preemptible && room < r.need[resource] {
			return false
		}
	}
	return true
}

func (r *reclaimer) withinQuota(own *queueNode) bool {
	return !allocated(&r.usage, own).plus(r.need, 1).exceeds(ceilings(own, true))
}

// outranks reports whether a branch may take from another even what is within that one's quota.
func (r *reclaimer) outranks(own, other *queueNode) bool {
	return r.shard.Plugins["proportion"].Arguments.QueuePriorityInQuotaReclaim == "true" &&
		priorityOfQueue(own) > priorityOfQueue(other)
}

// candidates returns what the other queues can lose, each time from the one that is furthest above its share.
func (r *reclaimer) candidates() (ordered []victim) {
	var lists [][]victim
	all := 0
	_, minRuntime := r.shard.minRuntimes()
	for _, name := range r.leaves(nil) {
		queue := r.snapshot.queues[name]
		if queue == r.queue || !r.mayTakeFrom(queue) {
			continue
		}
		protection := inherited(queue.BranchApartFrom(r.queue),
			func(s *api.QueueSpec) *metav1.Duration { return s.ReclaimMinRuntime }, minRuntime)
		if victims := r.victimsAmong(queue.Value.groups, protection); len(victims) > 0 {
			lists, all = append(lists, victims), all+len(victims)
		}
	}
	// Among very many, several are taken at once.
	const maxTurns = 256
	u, atOnce := r.usage.Clone(), 1+all/maxTurns
	ranks := map[*queueNode]queueRank{}
	rankOf := func(queue *queueNode) queueRank {
		if _, known := ranks[queue]; !known {
			ranks[queue] = r.rank(&u, queue, resources{})
		}
		return ranks[queue]
	}
	for len(lists) > 0 {
		next := 0
		for i := 1; i < len(lists); i++ {
			x, y := lists[next][0].queue, lists[i][0].queue
			if rankOf(x.BranchApartFrom(y)).compare(rankOf(y.BranchApartFrom(x))) < 0 {
				next = i
			}
		}
		taken, held := lists[next][:min(atOnce, len(lists[next]))], resources{}
		for _, victim := range taken {
			held = held.plus(victim.held(), 1)
		}
		ordered = append(ordered, taken...)
		u.Add(taken[0].queue, charged(held, false), -1)
		for queue := taken[0].queue; queue != nil; queue = queue.Parent {
			delete(ranks, queue)
		}
		if lists[next] = lists[next][len(taken):]; len(lists[next]) == 0 {
			lists = slices.Delete(lists, next, next+1)
		}
	}
	return ordered
}

// mayTakeFrom mirrors FilterVictim.
func (r *reclaimer) mayTakeFrom(queue *queueNode) bool {
	own, other := r.queue.BranchApartFrom(queue), queue.BranchApartFrom(r.queue)
	held, quotas := allocated(&r.usage, other), ceilings(other, true)
	if !r.withinQuota(own) {
		return held.exceeds(r.shares.allocatable(other))
	}
	above, below := r.outranks(own, other), false
	for resource, amount := range r.need {
		if amount > 0 && quotas[resource] < quota.Unlimited {
			above, below = above || held[resource] > quotas[resource], below || held[resource] < quotas[resource]
		}
	}
	return above || !below
}

// mayTake mirrors Reclaimable.
func (r *reclaimer) mayTake(victims []victim) bool {
	u, involved := r.usage.Clone(), map[*queueNode]resources{}
	for _, victim := range victims {
		own, other := r.queue.BranchApartFrom(victim.queue), victim.queue.BranchApartFrom(r.queue)
		held := allocated(&u, other)
		if !held.exceeds(r.shares.allocatable(other)) &&
			(!r.withinQuota(own) || !held.exceeds(ceilings(other, true)) && !r.outranks(own, other)) {
			return false
		}
		u.Add(victim.queue, charged(victim.held(), false), -1)
		involved[other] = involved[other].plus(victim.held(), 1)
	}
	for other, taken := range involved {
		own := r.queue.BranchApartFrom(other)
		ours, theirs := allocated(&u, own).plus(r.need, 1), allocated(&u, other)
		for resource, amount := range taken.plus(r.need, 1) {
			saturation := ratio(ours[resource], r.shares[own][resource])
			if share := r.shares[other][resource]; amount > 0 && saturation > 1 && share > 0 &&
				saturation >= ratio(theirs[resource], share) {
				return false
			}
		}
	}
	return true
}

func ratio(held, share int64) float64 {
	switch {
	case held == 0:
		return 0
	case share == 0:
		return math.Inf(1)
	}
	return float64(held) / float64(share)
}

// losesRace reports whether a victim would be scheduled again before the minimum, and so take its room back.
func (r *reclaimer) losesRace(e *eviction) bool {
	// Victims of one queue and size fare alike.
	type kind struct {
		queue *queueNode
		held  resources
	}
	seen := map[kind]bool{}
	return slices.ContainsFunc(e.victims, func(v victim) bool {
		k := kind{v.queue, v.held()}
		if seen[k] {
			return false
		}
		seen[k] = true
		own, other := r.queue.BranchApartFrom(v.queue), v.queue.BranchApartFrom(r.queue)
		return v.mayReturn(&e.usage) && r.rank(&e.usage, own, r.need).compare(r.rank(&e.usage, other, k.held)) > 0
	})
}

// queueRank places a queue among its siblings.
type queueRank struct {
	keys    [6]float64
	created time.Time
}

// compare is below 0 where the first queue is served first.
func (x queueRank) compare(y queueRank) int {
	return cmp.Or(slices.Compare(x.keys[:], y.keys[:]), x.created.Compare(y.created))
}

// rank is that of a queue with a request.
// Mirrors GetQueueOrderResult, pkg/scheduler/plugins/proportion/queue_order, up to its ties.
func (r *reclaimer) rank(u *usage, queue *queueNode, asks resources) queueRank {
	held := allocated(u, queue)
	with, fair, most := held.plus(asks, 1), r.shares[queue], r.shares.allocatable(queue)
	rank := [6]float64{0: 1, 2: -float64(priorityOfQueue(queue))}
	if with.exceeds(ceilings(queue, true)) {
		rank[1] = 1
	}
	for resource, share := range most {
		if held[resource] <= fair[resource] {
			rank[0] = 0
		}
		const withoutShare = 1000
		of := func(amount int64) float64 {
			switch share {
			case 0:
				return float64(amount) * withoutShare
			case quota.Unlimited:
				return ratio(amount, r.shares[queue.Root()][resource])
			}
			return ratio(amount, share)
		}
		if share == 0 && with[resource] > 0 {
			rank[3] = 1
		}
		rank[4], rank[5] = max(rank[4], of(with[resource])), max(rank[5], of(held[resource]))
	}
	return queueRank{rank, queue.Value.CreationTimestamp.Time}
}
