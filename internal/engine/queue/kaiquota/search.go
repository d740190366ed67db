package kaiquota

import (
	"slices"
	"sort"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/gang"
	"github.com/willrun/willrun/internal/engine/queue/quota"
)

// eviction is victims that make room for a minimum.
type eviction struct {
	victims []victim
	placed  placement.Result
	// usage is that of the queues once the victims have gone.
	usage usage
}

func (a *attempt) adopt(e *eviction, relief string) bool {
	if e == nil {
		return false
	}
	listed := sets.New[*cluster.Pod]()
	pods := e.placed.Victims
	for _, victim := range e.victims {
		for _, pod := range victim.evicted() {
			pods = append(pods, pod.Pod)
		}
	}
	e.placed.Victims = slices.DeleteFunc(pods, func(pod *cluster.Pod) bool {
		defer listed.Insert(pod)
		return listed.Has(pod)
	})
	a.placed, a.byLargest, a.shortage, a.relief, a.mayStart = e.placed, false, nil, relief, ""
	a.usage = &e.usage
	if slices.ContainsFunc(e.victims, victim.mayBeInMinimum) {
		a.placed.Assumptions = append(slices.Clip(a.placed.Assumptions), diag.Assumption{
			Reason:  "it needs the room of a semi-preemptible group, and which of its pods KAI keeps is not known",
			Weakens: diag.StartsNow,
		})
	}
	return true
}

// lineup is victims in the order in which KAI takes them, with the place of each pod's.
type lineup struct {
	victims []victim
	places  map[*cluster.Pod]int
}

func lineUp(victims []victim) lineup {
	l := lineup{victims, make(map[*cluster.Pod]int, len(victims))}
	for i, victim := range victims {
		for _, pod := range victim.evicted() {
			l.places[pod.Pod] = i
		}
	}
	return l
}

func (l lineup) first(n int) lineup { return lineup{l.victims[:n], l.places} }

func (l lineup) has(pod *cluster.Pod) bool {
	place, found := l.places[pod]
	return found && place < len(l.victims)
}

// maxScenarios bounds the evictions that are tried for one action, once the first that makes room is found.
const maxScenarios = 12

// search takes more and more of the candidates, as PodAccumulatedScenarioBuilder does, until the part of them that is
// in the way may be evicted.
func (j *job) search(a *attempt, candidates lineup, allowed func(*eviction) bool) *eviction {
	all, fewest := len(candidates.victims), j.fewest(a, candidates)
	if fewest > all {
		return nil
	}
	try := func(some lineup) *eviction {
		if e := j.evict(a, some); e != nil && allowed(e) {
			return e
		}
		return nil
	}
	for n := fewest; n <= min(all, fewest+maxScenarios); n++ {
		if e := try(j.onLargeNodes(a, candidates.first(n))); e != nil {
			return e
		}
		for _, some := range besideLast(candidates.victims[:n]) {
			if e := try(lineUp(some)); e != nil {
				return e
			}
		}
	}
	// KAI solves a part of a gang first and keeps those victims, so it may reach one small node after another.
	if a.shortage != nil && (gang.Total(a.counts) > 1 || fewest+maxScenarios < all) &&
		try(candidates.first(fewest)) != nil {
		a.mayStart = "KAI may evict pods to get below the limit, but some are on nodes too small for these, " +
			"which it does not always try"
	}
	return nil
}

// fewest returns how many of the first candidates suffice, or more than there are. Each try places the whole gang, so
// it begins around a guess.
func (j *job) fewest(a *attempt, candidates lineup) int {
	suffice := func(n int) bool { return n > 0 && j.suffice(a, candidates.first(n)) }
	all, guess := len(candidates.victims), j.fewestByGPUs(a, candidates.victims)
	switch {
	case !suffice(guess):
		if guess == all || !suffice(all) {
			return all + 1
		}
		return guess + 1 + sort.Search(all-guess-1, func(n int) bool { return suffice(guess + 1 + n) })
	case !suffice(guess - 1):
		return guess
	}
	return sort.Search(guess-1, suffice)
}

// fewestByGPUs returns how many of the first candidates would do if only the nodes' GPUs mattered, or all of them.
func (j *job) fewestByGPUs(a *attempt, candidates []victim) int {
	free, least := j.freeRoom(), max(j.leastGPUs(a.counts), 1)
	lacking := gang.Total(a.counts) - podsByGPUs(free, least)
	for n, victim := range candidates {
		for _, pod := range victim.evicted() {
			if i, found := j.pass.Cluster.Position(pod.NodeName); found {
				lacking += podsByGPUs(free[i:i+1], least)
				free[i] = free[i].plus(pod.resources, 1)
				lacking -= podsByGPUs(free[i:i+1], least)
			}
		}
		if lacking <= 0 {
			return n + 1
		}
	}
	return len(candidates)
}

// podsByGPUs returns how many pods of some size the free GPUs of nodes hold.
func podsByGPUs(free []resources, each int64) (pods int64) {
	for _, room := range free {
		pods += max(room[gpu], 0) / each
	}
	return pods
}

// onLargeNodes returns the candidates with a pod on a node that would then have the GPUs for some pod of the minimum.
// Only a queue's limit can call for others. Mirrors sortViableCandidates, pkg/scheduler/actions/common/solvers.
func (j *job) onLargeNodes(a *attempt, candidates lineup) lineup {
	if a.shortage == nil {
		return candidates
	}
	view, freed, least := j.pass.Cluster, map[string]int64{}, j.leastGPUs(a.counts)
	for _, victim := range candidates.victims {
		for _, pod := range victim.evicted() {
			freed[pod.NodeName] += pod.resources[gpu]
		}
	}
	for pod := range j.snapshot.background {
		freed[pod.NodeName] += counted(pod.Requests)[gpu]
	}
	return lineUp(withPodOn(candidates.victims, func(node string) bool {
		i, found := view.Position(node)
		return found && (least == 0 || freeOn(view, i)[gpu]+freed[node] >= least)
	}))
}

// leastGPUs returns what the smallest of some pods counts.
func (j *job) leastGPUs(counts []int32) int64 {
	least := quota.Unlimited
	for i, demand := range j.Demands {
		if counts[i] > 0 {
			least = min(least, each(demand.Set, largestGPU(j.pass.Cluster))[gpu])
		}
	}
	return least
}

// besideLast returns the candidates on each node of the last one. Mirrors nodeLocalScenarios.
func besideLast(candidates []victim) (scenarios [][]victim) {
	nodes := sets.New[string]()
	for _, pod := range candidates[len(candidates)-1].evicted() {
		nodes.Insert(pod.NodeName)
	}
	for _, name := range sets.List(nodes)[:min(len(nodes), maxScenarios)] {
		scenarios = append(scenarios, withPodOn(candidates, func(node string) bool { return node == name }))
	}
	return scenarios
}

func withPodOn(victims []victim, node func(name string) bool) []victim {
	return slices.DeleteFunc(slices.Clone(victims), func(v victim) bool {
		return !slices.ContainsFunc(v.evicted(), func(pod runningPod) bool { return node(pod.NodeName) })
	})
}

// suffice reports whether the queues and the nodes have room for the minimum once all of some victims have gone.
func (j *job) suffice(a *attempt, candidates lineup) bool {
	if a.shortage != nil {
		if u := j.usageWithout(candidates.victims); j.shortageOf(&u, a.need) != nil {
			return false
		}
	}
	placed, _ := j.place(a.counts, a.counts, candidates)
	return placed.Outcome == placement.Fits
}

func (j *job) usageWithout(victims []victim) usage {
	freed := map[*queueNode]resources{}
	for _, victim := range victims {
		freed[victim.queue] = freed[victim.queue].plus(victim.held(), 1)
	}
	u := j.usage.Clone()
	for queue, amounts := range freed {
		u.Add(queue, charged(amounts, false), -1)
	}
	return u
}

// evict returns those of some candidates that must go for the minimum, or nil if all of them are not enough.
func (j *job) evict(a *attempt, candidates lineup) *eviction {
	placed, _ := j.place(a.counts, a.counts, candidates)
	if placed.Outcome != placement.Fits {
		return nil
	}
	e, taken, inTheWay := &eviction{placed: placed}, sets.New[victim](), make([]bool, len(candidates.victims))
	for _, pod := range placed.Victims {
		if candidates.has(pod) {
			inTheWay[candidates.places[pod]] = true
		}
	}
	for i, victim := range candidates.victims {
		if inTheWay[i] {
			e.take(victim, taken)
		}
	}
	e.usage = j.usageWithout(e.victims)
	forNodes := len(e.victims)
	for _, victim := range candidates.victims {
		s := j.shortageOf(&e.usage, a.need)
		if s == nil {
			break
		}
		if s.at.Contains(victim.queue) && victim.held()[s.resource] > 0 {
			for _, v := range e.take(victim, taken) {
				e.usage.Add(v.queue, charged(v.held(), false), -1)
			}
		}
	}
	if j.shortageOf(&e.usage, a.need) != nil {
		return nil
	}
	// KAI puts back the victims for which the limits still have room.
	for i := len(e.victims) - 1; i >= forNodes; i-- {
		v := e.victims[i]
		if v.from > 0 && taken.Has(victim{v.runningGroup, 0, v.minMember}) {
			continue
		}
		if e.usage.Add(v.queue, charged(v.held(), false), 1); j.shortageOf(&e.usage, a.need) == nil {
			e.victims = slices.Delete(e.victims, i, i+1)
			taken.Delete(v)
		} else {
			e.usage.Add(v.queue, charged(v.held(), false), -1)
		}
	}
	return e
}

// take adds a victim, and returns what that adds: a group's minimum goes only after its other pods.
func (e *eviction) take(v victim, taken sets.Set[victim]) []victim {
	before := len(e.victims)
	for i := len(v.pods) - 1; v.from == 0 && i >= v.to; i-- {
		e.take(victim{v.runningGroup, i, i + 1}, taken)
	}
	if !taken.Has(v) {
		taken.Insert(v)
		e.victims = append(e.victims, v)
	}
	return e.victims[before:]
}

// freesGPU reports whether a pod reserves a GPU of which all that share it may be evicted.
func (j *job) freesGPU(pod *cluster.Pod, evictable lineup) bool {
	if !reservesGPU(pod) {
		return false
	}
	sharesIt := func(share cluster.GPUShare) bool { return share.GPU == pod.GPUShares[0].GPU }
	node, bound := j.pass.Cluster.Position(pod.NodeName)
	return bound && !slices.ContainsFunc(j.pass.Cluster.Usages[node].Pods, func(other *cluster.Pod) bool {
		return other != pod && !evictable.has(other) && slices.ContainsFunc(other.GPUShares, sharesIt)
	})
}
