package kaiquota

import (
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
)

// attempt is one way to make up the gang's minimum, and what comes of it.
type attempt struct {
	counts []int32
	// need is the most that the minimum counts in the queue at one time.
	need resources
	// usage is that of the queues, less what is evicted.
	usage *usage
	// shortage is nil where the queues have room now.
	shortage *shortage
	placed   placement.Result
	// byLargest is set where placed is that of the largestPods.
	byLargest bool
	// relief says how KAI makes room, and mayStart how it might.
	relief, mayStart string
}

func (a *attempt) verdict() diag.Verdict {
	switch {
	case a.placed.Outcome == placement.Never || a.shortage != nil && a.shortage.forGood:
		return diag.Never
	case a.placed.Outcome == placement.Undecided:
		return diag.Unknown
	case a.placed.Outcome == placement.Fits && a.shortage == nil:
		return diag.Runs
	}
	return diag.Waits
}

// tryMinimums returns the attempt that stands. Where several sets of pods could make up the minimum, KAI takes one in
// an order of its own, and tries no other.
func (j *job) tryMinimums() *attempt {
	minimums, all := j.Minimums()
	a := j.try(minimums[0])
	fails := func(counts []int32) bool { return j.try(counts).verdict() != diag.Runs }
	if len(minimums) == 1 || j.IsUniform() ||
		all && a.verdict() == diag.Runs && !slices.ContainsFunc(minimums[1:], fails) {
		return a
	}
	if a = j.try(j.Needed()); a.verdict() != diag.Never {
		j.assume(diag.Starts, "which of its pods KAI takes as the minimum of %d is not modelled", j.MinMember)
	}
	return a
}

func (j *job) decide() queue.Decision {
	j.leaveOutOwnPods()
	a := j.tryMinimums()
	j.doubt(a)
	decision := j.Decision(a.placed, a.counts)
	j.pass.Workload = decision.Workload
	j.explain(a)
	if a.shortage != nil || a.byLargest {
		decision.Placement = nil
	}
	if a.verdict() == diag.Runs {
		// The placed pods are all that the queue holds.
		decision.Reservation = &queue.Reservation{Changes: func() []cluster.Change { return nil }}
	}
	return decision
}

// try follows the actions in KAI's order, but for consolidation, which is the least certain.
func (j *job) try(counts []int32) *attempt {
	a := &attempt{counts: counts, need: j.need(counts), usage: &j.usage}
	a.shortage = j.shortageOf(&j.usage, a.need)
	a.placed, a.byLargest = j.place(j.withinQuota(counts), counts, lineup{})
	if a.verdict() == diag.Waits && (a.shortage == nil || !a.shortage.nonPreemptible) {
		j.makeRoom(a)
	}
	return a
}

// place finds nodes for some pods of each demand, of which the minimum must have them, beside what may not be evicted.
func (j *job) place(pods, minimum []int32, evictable lineup) (_ placement.Result, byLargest bool) {
	g := j.Only(pods)
	g.Scheduler = &placement.Scheduler{}
	if len(evictable.victims) == 0 {
		g.Scheduler.Scoring = j.shard.scoring()
	}
	if len(evictable.victims)+len(j.snapshot.background) > 0 {
		g.Scheduler.MayEvict = func(pod *cluster.Pod) bool {
			return evictable.has(pod) || j.snapshot.background[pod] || j.freesGPU(pod, evictable)
		}
	}
	result := g.PlaceMinimum(j.pass.Context, minimum)
	if largest := j.largestPods(minimum); largest != nil && result.Outcome < placement.Undecided {
		g.Demands = []placement.Demand{*largest}
		counted := placement.Place(j.pass.Context, g.Request)
		if counted.Outcome > result.Outcome {
			return counted, true
		}
		if len(counted.Victims) > len(result.Victims) {
			result.Victims = append(result.Victims, counted.Victims...)
			if len(evictable.victims) > 0 {
				result.Assumptions = append(slices.Clip(result.Assumptions), diag.Assumption{
					Reason: "to find a topology domain, KAI counts every pod as the largest, " +
						"and it may put back the victims that only this count needs",
					Weakens: diag.StartsNow,
				})
			}
		}
	}
	return result, false
}
