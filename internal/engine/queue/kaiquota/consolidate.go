package kaiquota

import (
	"cmp"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	kairules "github.com/willrun/willrun/internal/rules/kai"
)

const (
	byMoving = "KAI may make room now by moving other pods, and which nodes those could use is not known"
	// maxMoved is how many groups KAI looks at, chosen by chance.
	maxMoved = 17
)

// mayConsolidate reports whether there is room for the minimum if some pods move to other nodes. KAI's action for that
// is in pkg/scheduler/actions/consolidation.
func (j *job) mayConsolidate(a *attempt) bool {
	if !j.movesMayDo(a) {
		return false
	}
	groups := slices.DeleteFunc(slices.Clone(j.snapshot.groups), func(group *runningGroup) bool {
		return group.queue.Root() != j.queue.Root() || !group.mayLose(0)
	})
	candidates := lineUp(j.victimsAmong(groups, 0))
	// Where far more are in the way, no search for so few is made.
	const farMore = 200
	if all := j.evict(a, candidates); all == nil || len(all.victims) > farMore {
		return false
	}
	return j.search(a, candidates, func(e *eviction) bool {
		return len(e.victims) <= maxMoved && len(j.stranded(a, e)) == 0
	}) != nil
}

// movesMayDo is false where the pool has too little free, or has it in so small pieces that maxMoved groups cannot
// join enough of them.
func (j *job) movesMayDo(a *attempt) bool {
	var sum resources
	free, least := j.freeRoom(), j.leastGPUs(a.counts)
	for _, room := range free {
		sum = sum.plus(room, 1)
	}
	if a.need.exceeds(sum) {
		return false
	}
	// Background pods and the workload's own give way without a move.
	if least == 0 || j.IgnorePod != nil && !j.IgnoresOnlyPending || len(j.snapshot.background) > 0 {
		return true
	}
	// A pod that moves makes room for as many as its GPUs hold, and for one more with what was free beside it.
	byMoves := maxMoved * (j.snapshot.mostGPUs/least + int64(j.snapshot.mostPods))
	return podsByGPUs(free, least)+byMoves >= int64(slices.Max(a.counts))
}

// nodeRoom is what a node in service gives its node pool: in all, less what other schedulers' pods hold, and now.
type nodeRoom struct {
	pool        string
	total, free resources
}

func nodeRooms(view *cluster.View, settings *kairules.Settings) []nodeRoom {
	return cluster.Derived(view, func(view *cluster.View) []nodeRoom {
		rooms := make([]nodeRoom, len(view.Nodes))
		for i, node := range view.Nodes {
			if len(node.TransientTaints) > 0 {
				continue
			}
			rooms[i] = nodeRoom{node.Label(settings.NodePoolLabel), counted(node.Allocatable), freeOn(view, i)}
			for _, pod := range view.Usages[i].Pods {
				if pod.PodGroup == "" && !pod.Labels.Has(settings.QueueLabel) && !reservesGPU(pod) {
					rooms[i].total = rooms[i].total.minus(counted(pod.Requests))
				}
			}
		}
		return rooms
	})
}

// freeRoom returns what each node has free. Those that are out of service or in another pool have nothing.
func (j *job) freeRoom() []resources {
	free := make([]resources, len(j.pass.Cluster.Nodes))
	for i, room := range nodeRooms(j.pass.Cluster, j.settings) {
		if room.pool == j.pool.value {
			free[i] = room.free
		}
	}
	return free
}

// roomAfter is freeRoom once an eviction's pods have gone and the new ones come.
func (j *job) roomAfter(e *eviction) []resources {
	room := j.freeRoom()
	take := func(node string, amounts resources) {
		if i, ok := j.pass.Cluster.Position(node); ok && len(j.pass.Cluster.Nodes[i].TransientTaints) == 0 {
			room[i] = room[i].minus(amounts)
		}
	}
	for _, victim := range e.victims {
		for _, pod := range victim.evicted() {
			take(pod.NodeName, resources{}.minus(pod.resources))
		}
	}
	for _, assignment := range e.placed.Assignments {
		one := each(assignment.Set, gpuOf(assignment.Node).Memory)
		take(assignment.Node.Name(), resources{}.plus(one, int32(assignment.Count)))
	}
	return room
}

// stranded returns the victims that would find no room again. It goes by resources alone: a view does not keep the
// selectors and tolerations of pods that have a node.
func (j *job) stranded(a *attempt, e *eviction) (victims []victim) {
	room, u := j.roomAfter(e), e.usage.Clone()
	u.Add(j.queue, charged(a.need, false), 1)
	largestFirst := slices.Clone(e.victims)
	slices.SortStableFunc(largestFirst, func(x, y victim) int {
		return cmp.Compare(y.evicted()[0].resources[gpu], x.evicted()[0].resources[gpu])
	})
	// KAI tries each group once, with its minimum or with one pod above that.
	tried := map[*runningGroup]bool{}
	for _, victim := range largestFirst {
		fits := !tried[victim.runningGroup] && victim.mayReturn(&u)
		tried[victim.runningGroup] = true
		for _, pod := range victim.evicted() {
			fits = fits && takeFullest(room, pod.resources)
		}
		if fits {
			u.Add(victim.queue, charged(victim.held(), false), 1)
		} else {
			victims = append(victims, victim)
		}
	}
	return victims
}

// takeFullest takes room on the node with the fewest free GPUs that has enough.
func takeFullest(room []resources, asked resources) bool {
	best := -1
	for i, free := range room {
		if !asked.exceeds(free) && (best < 0 || free[gpu] < room[best][gpu]) {
			best = i
		}
	}
	if best >= 0 {
		room[best] = room[best].minus(asked)
	}
	return best >= 0
}
