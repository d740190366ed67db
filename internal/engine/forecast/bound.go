package forecast

import (
	"fmt"
	"slices"
	"sort"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/queue"
)

// load is what some waiting workloads can take from a shape, in its copies.
type load struct {
	workloads int
	// copies is what they take if all run at once, and kept the part of it that has no deadline.
	copies, kept float64
	// area is copies times seconds, and duration the seconds alone.
	area, duration float64
}

func (l load) plus(copies float64, duration seconds, sign float64) load {
	l.workloads += int(sign)
	l.copies += sign * copies
	if duration == forever {
		l.kept += sign * copies
	} else {
		l.area += sign * copies * duration
		l.duration += sign * duration
	}
	return l
}

// latestStart rests on one fact: a workload is held back only while others have taken every copy that fits.
// So it starts once more copies fit than they can take, or once the copies have lasted longer than they can run.
func (t timeline) latestStart(others load) seconds {
	area := others.area
	for i, s := range t {
		spare, until := float64(s.copies)-others.kept, forever
		if i+1 < len(t) {
			until = t[i+1].from
		}
		switch {
		case spare < 1:
			continue
		case others.copies < float64(s.copies):
			return s.from
		case s.from+area/spare <= until:
			return s.from + area/spare
		}
		area -= spare * (until - s.from)
	}
	return forever
}

// contest is the waiting work that may start before a job of one shape.
type contest struct {
	*shape
	others load
	// blocked is set when some of it can hold the job back just by waiting, and room is when there is room for all such.
	blocked bool
	room    seconds
}

func (c *contest) with(j *job, sign float64) load {
	if j.Alone {
		return c.others
	}
	return c.others.plus(min(c.rivals[j.shape.index].atMost, float64(c.byDeadlines.most())), j.atMost, sign)
}

func (c *contest) mayPass(j *job) bool { return c.rivals[j.shape.index].passes || c.waitsAdmitted }

// enter adds those of some jobs that may pass, or else those that may not.
func (c *contest) enter(jobs []*job, passing bool) {
	for _, j := range jobs {
		if c.mayPass(j) != passing {
			continue
		}
		if c.others = c.with(j, 1); c.rivals[j.shape.index].blocks && !j.Alone {
			c.blocked, c.room = true, max(c.room, j.shape.byDeadlines.first())
		}
	}
}

// latestStart is for one job of the shape, given what the others take.
func (c *contest) latestStart(others load) seconds {
	switch {
	case !c.blocked:
		return c.byDeadlines.latestStart(others)
	case others.kept > 0:
		return forever
	}
	// Any one of the others may then be enough to hold it back.
	return max(c.room, c.byDeadlines.first()) + others.duration
}

// bound sets the latest start of each job of a shape. jobs has all that compete with it, in order.
func (f *Forecast) bound(s *shape, jobs []*job, deadlines []seconds) {
	if s.workload.Scheduler != "" || len(s.byDeadlines) == 0 || s.hasPreemptingRival {
		return
	}
	c := &contest{shape: s}
	c.enter(jobs, true)
	// Where like workloads only take turns, none starts later because another ends early, so playing the queue is exact.
	turns := map[*job]seconds{}
	if s.hasOneRival && !s.interacts && !c.mayPass(s.jobs[0]) {
		s.play(jobs, s.byDeadlines, func(j *job) seconds { return j.atMost }, func(j *job, at seconds) { turns[j] = at })
	}
	for len(jobs) > 0 {
		tied := jobs[:tiedWithFirst(jobs)]
		jobs = jobs[len(tied):]
		c.enter(tied, false)
		inTurn, played := turns[tied[len(tied)-1]]
		if !played || slices.ContainsFunc(tied, func(j *job) bool { return j.atMost != tied[0].atMost }) {
			// The turns from here on depend on the order of the tied jobs.
			inTurn, turns = forever, nil
		}
		for _, j := range tied {
			if j.shape != s || j.when == nil {
				continue
			}
			others := c.with(j, -1)
			start := min(c.latestStart(others), inTurn)
			if at := f.timeOf(start + controllerLag); !at.IsZero() {
				j.when.Bound = &Start{at, boundBasis(deadlines, start, others)}
			}
		}
	}
}

// tiedWithFirst returns how many jobs may take the first place. A queue keeps times in whole seconds, so it has no
// order for jobs of one priority that are submitted together.
func tiedWithFirst(jobs []*job) (count int) {
	isTied := func(j *job) bool { return j.isNew && !j.Alone && j.priority == jobs[0].priority }
	for count < len(jobs) && isTied(jobs[count]) {
		count++
	}
	return max(count, 1)
}

// findPreemptors marks the shapes that could evict something that runs or waits.
func (f *Forecast) findPreemptors(entries []queue.Entry) {
	places := map[queue.Place]bool{}
	for _, entry := range entries {
		places[queue.Place{Queue: entry.Queue, Tree: entry.Tree, Priority: entry.Priority}] = true
	}
	for _, s := range f.shapesInOrder {
		if s.place == nil || s.place.MayPreempt == nil || s.hopeless {
			continue
		}
		for other := range places {
			s.preempts = s.preempts || other.Tree == s.place.Tree && s.place.MayPreempt(other)
		}
	}
}

func boundBasis(deadlines []seconds, start seconds, others load) string {
	ended := sort.Search(len(deadlines), func(i int) bool { return deadlines[i] > start })
	if ended == 0 && others.workloads == 0 {
		return "the time that the pods in its way have to stop"
	}
	if others.workloads == 0 {
		return "the " + diag.Verb(ended, "deadline", "deadlines") + " of " + diag.Count(ended, "running workload")
	}
	return fmt.Sprintf("the deadlines of %d running and %s", ended, diag.Count(others.workloads, "waiting workload"))
}
