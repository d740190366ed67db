package forecast

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// Source is what a forecast reads.
type Source struct {
	// Cluster is as it was before any plan.
	Cluster *cluster.View
	Policy  *v1alpha1.PolicySpec
	// Private keeps the names of other namespaces' workloads out of the answers.
	Private bool
	// Entries returns what the queues have in a view.
	Entries func(*cluster.View) []queue.Entry
	// ReadJobs, if set, returns a view with the Jobs that Cluster lacks.
	ReadJobs func() *cluster.View
}

// Forecast gathers the work that waits, and then answers for all of it at once. It is for one goroutine.
type Forecast struct {
	Source
	now time.Time
	// storedJobs returns the view that has the cluster's own Jobs.
	storedJobs func() *cluster.View

	// planned are the objects that the cluster does not have yet.
	planned map[cluster.Ref]kinds.Object
	// finished has the sorted durations of each family's runs.
	finished      map[cluster.Ref][]seconds
	shapes        map[string]*shape
	shapesInOrder []*shape
	nodeSets      map[string]*nodeSet
	held          map[heldKey]*held
	// hasEstimates is set when more than deadlines tells the end of some work.
	hasEstimates bool
	jobs         []*job
}

// New starts a forecast.
func New(source Source) *Forecast {
	source.Cluster = source.Cluster.Unrecorded()
	storedJobs := source.Cluster.WithoutInputs
	if source.ReadJobs != nil {
		storedJobs = source.ReadJobs
	}
	return &Forecast{
		Source: source, now: source.Cluster.Now(), storedJobs: sync.OnceValue(storedJobs),
		planned: map[cluster.Ref]kinds.Object{}, shapes: map[string]*shape{},
		nodeSets: map[string]*nodeSet{}, held: map[heldKey]*held{},
	}
}

// Waiting is a workload of which some pods wait.
type Waiting struct {
	Ref      cluster.Ref
	Workload *workload.Workload
	// Place has no Queue once it waits only for nodes, and then Flavors are those of the quota that it holds.
	queue.Place
	Flavors []string
	// Ahead is what the queue itself counts.
	Ahead int
	// Alone is set for one that is only asked about, and takes nothing from the others.
	Alone bool
	// IsNew is set for one that is not submitted yet.
	IsNew bool
	// Judge is called for the first workload of each shape.
	Judge func() Judgement
}

// job is a Waiting in a forecast.
type job struct {
	cluster.Ref
	lifetime
	limit time.Duration
	grace uint32
	shape *shape
	Alone bool
	isNew bool
	since time.Time
	uid   string
	// priority comes before since. order is the place among all jobs that follows from them.
	priority       int32
	order          int
	behindHopeless bool
	// when is nil unless it has been asked for.
	when *When
}

// Plan tells of an object whose pods or quota a plan has added under a name.
func (f *Forecast) Plan(ref cluster.Ref, object kinds.Object) {
	f.planned[ref] = withOnlyLifetime(object)
}

// Continue tells that a planned object is an update of one that runs, so that its deadline counts from that start.
func (f *Forecast) Continue(ref cluster.Ref, stored kinds.Object) {
	switch stored := stored.(type) {
	case *batchv1.Job:
		if planned, ok := f.planned[ref].(*batchv1.Job); ok && !ptr.Deref(stored.Spec.Suspend, false) {
			planned.Status.StartTime = stored.Status.StartTime
		}
	case *corev1.Pod:
		if planned, ok := f.planned[ref].(*corev1.Pod); ok {
			planned.Status.StartTime = stored.Status.StartTime
		}
	}
}

// Add enters a workload that competes with the others.
func (f *Forecast) Add(w *Waiting) { f.add(w) }

// Ask is Add for a workload whose outlook is wanted. Run fills that in.
func (f *Forecast) Ask(w *Waiting) *When {
	j := f.add(w)
	j.when = &When{Now: f.now.Truncate(time.Second).UTC(), Queue: w.Queue, Position: w.Ahead + 1, Holders: []Holder{}}
	return j.when
}

func (f *Forecast) add(w *Waiting) *job {
	j := &job{
		Ref: w.Ref, limit: w.Limit, shape: f.shapeOf(w), Alone: w.Alone, since: w.Since, priority: w.Priority,
		uid: w.UID, isNew: w.IsNew,
	}
	for _, set := range w.Workload.Sets {
		j.grace = max(j.grace, cluster.GraceSeconds(&set.Pod.Spec))
	}
	f.jobs = append(f.jobs, j)
	return j
}

const (
	// maxPairs bounds for how many different workloads a start is worked out, as each is held against all.
	maxPairs = 2_000_000
	// looks bounds how often the engine is asked about a new time, over all shapes.
	looks = 4000
)

// Run answers what has been asked. The view is the cluster after all plans, and the entries are its own.
func (f *Forecast) Run(view *cluster.View, entries []queue.Entry) {
	view = view.Unrecorded()
	for _, j := range f.jobs {
		j.lifetime = f.lifetimeOf(f.runOf(j.Ref), time.Time{}, j.limit, j.grace)
		f.hasEstimates = f.hasEstimates || j.basis != 0
	}
	wanted := f.putInOrder()
	f.findEnough(wanted)
	f.findPreemptors(entries)
	holders := f.findHolders(view, entries)
	emptied := f.drawTimelines(withoutWaiting(view, entries), holders)
	for _, s := range wanted {
		f.answer(s, holders, emptied)
	}
}

// Abandon leaves each outlook with no time, for a reason.
func (f *Forecast) Abandon(reason string) {
	for _, j := range f.jobs {
		if j.when != nil {
			j.when.Bound, j.when.Estimate, j.when.NoTime = nil, nil, reason
		}
	}
}

// putInOrder sorts the jobs as queues and the scheduler take them, and returns the shapes whose start is wanted.
func (f *Forecast) putInOrder() (wanted []*shape) {
	queued := func(j *job) int {
		if j.shape.place == nil {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(f.jobs, func(a, b *job) int {
		return cmp.Or(cmp.Compare(queued(a), queued(b)), cmp.Compare(b.priority, a.priority), a.since.Compare(b.since),
			cmp.Compare(a.uid, b.uid))
	})
	inQueue, blocked := map[string]int{}, map[string]bool{}
	for i, j := range f.jobs {
		s := j.shape
		j.order, s.jobs = i, append(s.jobs, j)
		if j.when != nil && !s.wanted && len(wanted) < 1+maxPairs/len(f.shapesInOrder) {
			s.wanted, s.unit, wanted = true, unitOf(s.workload), append(wanted, s)
		} else if j.when != nil && !s.wanted {
			j.when.NoTime = "too many different workloads wait before it"
		}
		if s.place == nil {
			continue
		}
		if j.when != nil {
			j.when.Position = max(j.when.Position, inQueue[s.place.Queue]+1)
		}
		if j.behindHopeless = blocked[s.place.Queue]; !j.Alone {
			inQueue[s.place.Queue]++
			blocked[s.place.Queue] = j.behindHopeless || s.hopeless && s.place.Strict
		}
	}
	return wanted
}

// findEnough sets for how many copies of each shape room is looked for.
func (f *Forecast) findEnough(wanted []*shape) {
	for _, s := range wanted {
		taken := 0.0
		for _, other := range f.shapesInOrder {
			if r := s.rivalryWith(other); r.competes {
				if r.blocks {
					other.enough = max(other.enough, 1)
				}
				if r.atMost == forever {
					r.atMost = math.Ceil(r.about)
				}
				taken += r.atMost * float64(len(other.jobs))
			}
		}
		// Pods that are all alike are only counted. Any others are placed one by one.
		maxPods := 1 << 20
		if s.interacts || len(s.workload.Sets) > 1 {
			maxPods = 256
		}
		s.enough = max(1, int(min(taken, float64(maxPods)/float64(max(s.workload.Pods(), 1)))))
	}
}

// drawTimelines returns the view with all holders gone.
func (f *Forecast) drawTimelines(view *cluster.View, holders []*holder) (emptied *cluster.View) {
	shapes := slices.DeleteFunc(slices.Clone(f.shapesInOrder), func(s *shape) bool { return s.enough == 0 || s.hopeless })
	times := min(max(looks/max(len(shapes), 1), 2), 128)
	draw := func(end func(*holder) seconds, of func(*shape) *timeline) {
		emptied = releaseInOrder(view, holders, end, times, func(at seconds, view *cluster.View) {
			for _, s := range shapes {
				*of(s) = s.extended(*of(s), at, view)
			}
		})
	}
	draw(func(h *holder) seconds { return h.atMost }, func(s *shape) *timeline { return &s.byDeadlines })
	if slices.ContainsFunc(holders, func(h *holder) bool { return h.basis != 0 }) {
		f.hasEstimates = true
		draw((*holder).likely, func(s *shape) *timeline { return &s.byEstimates })
		return emptied
	}
	for _, s := range shapes {
		s.byEstimates = s.byDeadlines
	}
	return emptied
}

// answer fills in the outlook of each job of a shape.
func (f *Forecast) answer(s *shape, all []*holder, emptied *cluster.View) {
	s.rivals = make([]rivalry, len(f.shapesInOrder))
	defer func() { s.rivals = nil }()
	var rivalShapes int
	for i, other := range f.shapesInOrder {
		if s.rivals[i] = s.rivalryWith(other); s.rivals[i].competes {
			rivalShapes++
			s.hasPreemptingRival = s.hasPreemptingRival || other.preempts
		}
	}
	s.hasOneRival = rivalShapes == 1
	rivals := slices.DeleteFunc(slices.Clone(f.jobs), func(j *job) bool { return !s.rivals[j.shape.index].competes })
	held := f.heldFrom(s, all)
	holders := held.holders
	waitsForRoom := len(s.byEstimates) > 0 || s.starts(emptied, 1)
	if !waitsForRoom {
		holders = nil
	}
	f.bound(s, rivals, held.deadlines)
	if f.hasEstimates {
		f.estimate(s, rivals, holders)
	}
	ahead := 0
	for _, j := range rivals {
		if w := j.when; w != nil && j.shape == s {
			if waitsForRoom {
				f.nameHolders(j, held)
			}
			if s.place == nil && waitsForRoom {
				w.Position = ahead + 1
			} else if s.place == nil {
				w.Position = 0
			}
			f.settle(j, waitsForRoom)
		}
		if !j.Alone {
			ahead++
		}
	}
}

// settle takes back the times that cannot be, and says why if none is left.
func (f *Forecast) settle(j *job, waitsForRoom bool) {
	w, s := j.when, j.shape
	if w.Bound != nil && w.Estimate != nil && w.Estimate.Time.After(w.Bound.Time) {
		w.Estimate = nil
	}
	expires := false
	if end := f.timeOf(f.patienceOf(f.runOf(j.Ref))); s.place == nil && !end.IsZero() {
		for _, start := range []**Start{&w.Bound, &w.Estimate} {
			if *start != nil && (*start).Time.After(end) {
				*start, expires = nil, true
			}
		}
	}
	switch {
	case w.Bound != nil || w.Estimate != nil:
	case expires:
		w.NoTime = "its own activeDeadlineSeconds counts while its pods wait, and may end it first"
	case !waitsForRoom:
		w.NoTime = "it would still wait after all the work that runs now has ended"
	case j.behindHopeless:
		w.NoTime = "its queue admits strictly in order, and a workload ahead of it can never start"
	case len(s.byDeadlines) > 0 && s.workload.Scheduler != "":
		w.NoTime = "the scheduler " + s.workload.Scheduler + " decides who gets the room that comes free"
	case len(s.byDeadlines) > 0 && s.hasPreemptingRival:
		w.NoTime = "waiting work may preempt other work, which then starts again from the beginning"
	default:
		w.NoTime = "the work ahead of it has no deadline, and no progress or past runs to estimate from"
	}
}
