package kaiquota

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	api "github.com/willrun/willrun/internal/apis/kai"
)

// victim is pods of one group that are evicted at once: one above the minimum, or the whole minimum.
type victim struct {
	*runningGroup
	from, to int
}

func (v victim) evicted() []runningPod { return v.pods[v.from:v.to] }

func (v victim) held() (sum resources) {
	for _, pod := range v.evicted() {
		sum = sum.plus(pod.resources, 1)
	}
	return sum
}

// mayBeInMinimum reports whether KAI may keep this pod in place of one on another node. It orders pods of the same age
// by their UIDs.
func (v victim) mayBeInMinimum() bool {
	pod := v.pods[v.from]
	ties := func(kept runningPod) bool { return kept.StartTime == pod.StartTime && kept.NodeName != pod.NodeName }
	return v.preemptibility == api.SemiPreemptible && slices.ContainsFunc(v.pods[:v.minMember], ties)
}

// mayReturn reports whether the limits of a victim's queues let it start again.
func (v victim) mayReturn(u *usage) bool {
	for r, amount := range v.held() {
		if room, _ := u.Headroom(v.queue, key{resource(r), false}); amount > 0 && amount > room {
			return false
		}
	}
	return true
}

// victimsAmong lists what some groups can lose, in KAI's order: the lowest priority and then the youngest first, and
// of each group the pods above its minimum. Mirrors GetTasksToEvict, pkg/scheduler/api/podgroup_info.
func (j *job) victimsAmong(groups []*runningGroup, minRuntime time.Duration) (victims []victim) {
	groups = slices.Clone(groups)
	slices.Reverse(groups)
	slices.SortStableFunc(groups, func(a, b *runningGroup) int {
		return cmp.Or(cmp.Compare(a.value, b.value), b.started.Compare(a.started))
	})
	for _, group := range groups {
		if len(group.pods) == 0 || j.IgnorePod != nil && j.IgnorePod(group.pods[0].Pod) {
			continue
		}
		for i := len(group.pods) - 1; i >= group.minMember && group.mayLose(i); i-- {
			victims = append(victims, victim{group, i, i + 1})
		}
		protected := j.shard.uses("minruntime") && minRuntime > 0 &&
			j.pass.Cluster.Now().Before(group.started.Add(minRuntime))
		if group.mayLose(0) && !protected {
			victims = append(victims, victim{group, 0, group.minMember})
		}
	}
	return victims
}

// inherited returns the first duration that is set, from a queue upwards.
func inherited(queue *queueNode, of func(*api.QueueSpec) *metav1.Duration, otherwise time.Duration) time.Duration {
	for ; queue.Parent != nil; queue = queue.Parent {
		if duration := of(&queue.Value.Spec); duration != nil {
			return duration.Duration
		}
	}
	return otherwise
}

// makeRoom turns an attempt that waits into one that runs, where KAI would evict for it.
func (j *job) makeRoom(a *attempt) {
	if j.preemptionDelay > 0 && (j.pass.Old == nil ||
		j.pass.Cluster.Now().Before(j.pass.Old.GetCreationTimestamp().Add(j.preemptionDelay))) {
		return
	}
	if j.shard.has("reclaim") && j.reclaim(a) || j.shard.has("preempt") && j.preempt(a) {
		return
	}
	if j.shard.has("consolidation") && j.preemptibility != api.NonPreemptible && a.shortage == nil &&
		a.mayStart == "" && j.mayConsolidate(a) {
		a.mayStart = byMoving
	}
}

// preempt mirrors the action in pkg/scheduler/actions/preempt.
func (j *job) preempt(a *attempt) bool {
	notLower := func(g *runningGroup) bool { return g.value >= j.value }
	lower := slices.DeleteFunc(slices.Clone(j.queue.Value.groups), notLower)
	minRuntime, _ := j.shard.minRuntimes()
	minRuntime = inherited(j.queue, func(s *api.QueueSpec) *metav1.Duration { return s.PreemptMinRuntime }, minRuntime)
	found := j.search(a, lineUp(j.victimsAmong(lower, minRuntime)), func(*eviction) bool { return true })
	return a.adopt(found, ", where it preempts pods of lower priority")
}
