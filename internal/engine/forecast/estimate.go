package forecast

import (
	"container/heap"
	"slices"

	"github.com/willrun/willrun/internal/diag"
)

// release is room that comes free, in copies of a shape.
type release struct {
	at     seconds
	copies float64
}

// releases is a heap, the earliest first.
type releases []release

func (r releases) Len() int           { return len(r) }
func (r releases) Less(i, j int) bool { return r[i].at < r[j].at }
func (r releases) Swap(i, j int)      { r[i], r[j] = r[j], r[i] }
func (r *releases) Push(x any)        { *r = append(*r, x.(release)) }

func (r *releases) Pop() any {
	*r = (*r)[:len(*r)-1]
	return nil
}

// estimate sets the likely start of each job of a shape. One that follows from deadlines alone is left to the bound.
func (f *Forecast) estimate(s *shape, jobs []*job, holders []*holder) {
	var restsOn basis
	s.play(jobs, s.byEstimates, (*job).likely, func(j *job, at seconds) {
		for ; len(holders) > 0 && holders[0].likely() <= at; holders = holders[1:] {
			restsOn |= holders[0].basis
		}
		if start := f.timeOf(at); j.shape == s && j.when != nil && restsOn != 0 && !start.IsZero() {
			j.when.Estimate = &Start{start, restsOn.String()}
		}
		if !j.Alone {
			restsOn |= j.basis
		}
	})
}

// play starts the waiting jobs in order as room comes free, up to the last of the shape's own.
// Where the queue allows it, those pass a job that does not fit yet.
func (s *shape) play(jobs []*job, room timeline, duration func(*job) seconds, started func(*job, seconds)) {
	var coming releases
	before := 0
	for _, step := range room {
		coming, before = append(coming, release{step.from, float64(step.copies - before)}), step.copies
	}
	var now seconds
	var free float64
	start := func(j *job, copies float64) bool {
		// Sums of fractions are not exact.
		if copies > free+1e-6 {
			return false
		}
		if started(j, now); !j.Alone {
			free -= copies
			heap.Push(&coming, release{now + duration(j), copies})
		}
		return true
	}
	others := slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.shape == s })
	for own := s.jobs; len(own) > 0; {
		var ahead *job
		if len(others) > 0 && others[0].order < own[0].order {
			ahead = others[0]
		}
		if ahead != nil && now >= s.rivalFitsAt(ahead.shape) &&
			start(ahead, min(s.rivals[ahead.shape.index].about, float64(before))) {
			others = others[1:]
			continue
		}
		if (ahead == nil || !s.rivals[ahead.shape.index].blocks) && start(own[0], 1) {
			own = own[1:]
			continue
		}
		if len(coming) == 0 || coming[0].at == forever {
			return
		}
		for now = coming[0].at; len(coming) > 0 && coming[0].at == now; heap.Pop(&coming) {
			free += coming[0].copies
		}
	}
}

// rivalFitsAt returns when a rival's own quota and nodes first have room for it, where that has been worked out.
func (s *shape) rivalFitsAt(rival *shape) seconds {
	if s.rivals[rival.index].blocks {
		return rival.byEstimates.first()
	}
	return 0
}

func (b basis) String() string {
	var parts []string
	if b&byProgress != 0 {
		parts = append(parts, "the progress of the running work")
	}
	if b&byFinishedRuns != 0 {
		parts = append(parts, "finished runs of the same jobs")
	}
	return diag.List(parts)
}
