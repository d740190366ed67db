package volcanoqueue

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/gang"
)

// assumeMinimumIsFound is for a minimum that fits, now or with no other job. Volcano does not search for it: it takes
// the pods in order, and gives each the node that scores best. So all that it may take must fit, wherever they go.
func (p *prediction) assumeMinimumIsFound(minimum []int32, ever bool) {
	weakens, all := diag.StartsNow, p.gang.Counts()
	if ever {
		weakens = diag.StartsLater
	}
	_, isJob := p.pass.Object.(*volcano.Job)
	inQueue := func(taken []int32) bool {
		requests := p.gang.Requests(taken)
		return p.limits.toAllocate(requests, ever) == nil &&
			(!p.group.mayNeedAll || p.group.stored != nil || p.limits.toEnqueue(requests, ever) == nil)
	}
	fits := func(taken []int32) bool {
		if p.gang.IsUniform() && gang.Total(taken) == gang.Total(minimum) {
			return inQueue(taken)
		}
		ahead := func(demand, other int) int { return p.takenAhead(taken, demand, other, isJob) }
		return inQueue(taken) && placement.FitsOnAnyNodes(p.pass.Context, p.gang.Only(taken).Request, ever, ahead)
	}
	switch {
	case p.hasStarted():
	case p.group.mayNeedAll && !inQueue(all), p.group.mayNeedAll && !slices.Equal(all, minimum) && !fits(all):
		p.assume(weakens, "the pods that it needs fit, but its operator may have Volcano wait for all of them")
	case len(all) == 1, !p.gang.Workload(minimum).Gang, !isJob && p.gang.IsUniform():
	case isJob && slices.ContainsFunc(p.takenInOrder(), fits), !isJob && fits(all):
	default:
		p.assume(weakens, "its pods can fit together, but Volcano takes them one by one, "+
			"and the first may use up the room that the others need")
	}
}

// takenAhead returns the most pods of another demand that Volcano takes before the last of one.
func (p *prediction) takenAhead(taken []int32, demand, other int, byIndex bool) int {
	switch order := cmp.Compare(p.taskPriority(other), p.taskPriority(demand)); {
	case order < 0:
		return 0
	case order == 0 && byIndex:
		return int(min(taken[other], taken[demand]))
	}
	return int(taken[other])
}

// takenInOrder returns counts for the tasks of a Job, of which one must fit for it to be sure to start.
// Volcano takes the pods by priority, and then by their index within the task. Mirrors Session.TaskOrderFn.
func (p *prediction) takenInOrder() (choices [][]int32) {
	byPriority := map[int32][]int{}
	for i := range p.gang.Demands {
		byPriority[p.taskPriority(i)] = append(byPriority[p.taskPriority(i)], i)
	}
	all, needed := p.gang.Counts(), p.gang.Needed()
	taken := make([]int32, len(all))
	isReady := func(counts []int32) bool {
		for i, count := range counts {
			if count < needed[i] {
				return false
			}
		}
		return gang.Total(counts) >= int64(p.gang.MinMember)
	}
	for _, priority := range slices.Backward(slices.Sorted(maps.Keys(byPriority))) {
		isReadyAt := func(index int) bool {
			for _, i := range byPriority[priority] {
				taken[i] = min(all[i], int32(index))
			}
			return isReady(taken)
		}
		index := sort.Search(int(slices.Max(all)), isReadyAt)
		if !isReadyAt(index) {
			continue
		}
		choices = append(choices, slices.Clone(taken))
		// Where any one more pod will do, those that do not fit are passed over.
		isReadyAt(max(index-1, 0))
		var others [][]int32
		for i := range taken {
			if oneMore := slices.Clone(taken); taken[i] < all[i] {
				oneMore[i]++
				others = append(others, oneMore)
			}
		}
		if !slices.ContainsFunc(others, func(counts []int32) bool { return !isReady(counts) }) {
			choices = append(choices, others...)
		}
		break
	}
	return choices
}

// taskPriority returns that by which a demand's pods are ordered within the job.
func (p *prediction) taskPriority(demand int) int32 {
	if plugin := p.settings.plugin(priorityPlugin); plugin == nil || !isOn(plugin.TaskOrder) {
		return 0
	}
	return ptr.Deref(p.gang.Demands[demand].Pod.Spec.Priority, 0)
}
