package kaiquota

import (
	"cmp"
	"slices"

	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/engine/queue/quota"
	"github.com/willrun/willrun/internal/workload"
)

// shortage is a bound of one queue that a request would break.
type shortage struct {
	key
	at *queueNode
	// forGood is set when it would even with nothing else in the queue.
	forGood bool
}

// shortageOf mirrors IsJobOverQueueCapacity, pkg/scheduler/plugins/proportion/capacity_policy.
func (j *job) shortageOf(u *usage, need resources) *shortage {
	return j.shortageIn(u, need, j.preemptibility != api.Preemptible)
}

// shortageIn returns the worst shortage: one for good, then one that no eviction cures.
func (j *job) shortageIn(u *usage, need resources, nonPreemptible bool) *shortage {
	find := func(u *usage, ofQuota bool) *shortage {
		for r := range allResources {
			if room, at := u.Headroom(j.queue, key{r, ofQuota}); need[r] > 0 && need[r] > room && (nonPreemptible || !ofQuota) {
				return &shortage{key{r, ofQuota}, at, u.Emptied}
			}
		}
		return nil
	}
	emptied := &usage{Emptied: true}
	return cmp.Or(find(emptied, false), find(emptied, true), find(u, true), find(u, false))
}

// leaveOutOwnPods frees what the workload's own pods hold.
func (j *job) leaveOutOwnPods() {
	if j.IgnorePod == nil {
		return
	}
	for _, group := range j.snapshot.groups {
		for i, pod := range group.pods {
			if j.IgnorePod(pod.Pod) {
				j.usage.Add(group.queue, group.charge(i), -1)
			}
		}
	}
}

// asked returns what some pods of each demand count at the least.
func (j *job) asked(counts []int32, among func(demand int) bool) (sum resources) {
	largest := largestGPU(j.pass.Cluster)
	for i := range j.Demands {
		if among == nil || among(i) {
			sum = sum.plus(each(j.Demands[i].Set, largest), counts[i])
		}
	}
	return sum
}

// need returns the most that the pods of a minimum count at one time.
func (j *job) need(counts []int32) (most resources) {
	w := j.Workload(counts)
	for _, together := range w.Together(func(set *workload.PodSet) int32 { return set.Needed }) {
		sum := j.asked(counts, func(demand int) bool { return slices.Contains(together, w.Sets[demand]) })
		for r := range most {
			most[r] = max(most[r], sum[r])
		}
	}
	return most
}

// withinQuota returns a minimum with as many of the other pods as the queues have room for.
func (j *job) withinQuota(minimum []int32) []int32 {
	counts, largest := slices.Clone(minimum), largestGPU(j.pass.Cluster)
	for i := range j.Demands {
		taken, one := j.asked(counts, nil), each(j.Demands[i].Set, largest)
		more := int64(j.Demands[i].Count) - int64(counts[i])
		for r := range allResources {
			room, _ := j.usage.Headroom(j.queue, key{r, false})
			if j.preemptibility == api.NonPreemptible {
				ofQuota, _ := j.usage.Headroom(j.queue, key{r, true})
				room = min(room, ofQuota)
			}
			if one[r] > 0 && room < quota.Unlimited {
				more = min(more, max(room-taken[r], 0)/one[r])
			}
		}
		counts[i] += int32(more)
	}
	return counts
}

// allocated returns what a queue and those below it hold.
func allocated(u *usage, queue *queueNode) (held resources) {
	for r := range allResources {
		held[r] = u.Used(queue, key{r, false})
	}
	return held
}

// ceilings returns a queue's limits, or its quotas.
func ceilings(queue *queueNode, ofQuota bool) (bounds resources) {
	for r := range allResources {
		bounds[r] = queue.Quota(key{r, ofQuota}).Ceiling
	}
	return bounds
}
