package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/forecast"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/plugins"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// outlook tells a forecast of a batch's workloads and of the cluster's own, and answers its questions.
type outlook struct {
	*forecast.Forecast
	engine Engine
	asked  bool
	// entered are the entries, and ownPods the tests for the pods by namespace, of stored work that it has already.
	entered map[kinds.Object]bool
	ownPods map[string][]func(*cluster.Pod) bool
}

func newOutlook(e Engine) outlook {
	e.Cluster, e.Policy, e.DryRun = cmp.Or(e.Cluster, cluster.None()), cmp.Or(e.Policy, noPolicy), nil
	return outlook{
		Forecast: forecast.New(forecast.Source{
			Cluster: e.Cluster, Policy: e.Policy, Private: e.isPrivate(), Entries: entriesOf, ReadJobs: e.ReadJobs,
		}), engine: e,
		entered: map[kinds.Object]bool{}, ownPods: map[string][]func(*cluster.Pod) bool{},
	}
}

func entriesOf(view *cluster.View) (entries []queue.Entry) {
	for _, q := range plugins.Queues {
		entries = append(entries, q.Entries(view)...)
	}
	return entries
}

// Releases returns what runs in the engine's cluster, with the times at which it ends.
func (e Engine) Releases() []forecast.Release { return newOutlook(e).Releases() }

// ask enters a workload that waits. alone is set for one that takes nothing from the others.
func (o *outlook) ask(c, predicted *check, alone bool) *forecast.When {
	w := predicted.pass.Workload
	if w.Suspended != "" || w.Scheduled || predicted.isAdmittedInVain() {
		return nil
	}
	if c.request.Operation == Submit || c.request.Operation == Apply {
		o.Plan(c.ref(), c.pass.Object)
	}
	if pending := predicted.decision.Pending; pending != nil && !alone {
		for _, own := range pending.Own {
			o.entered[own] = true
		}
	}
	if own := placement.OwnPods(&c.pass); own != nil && !alone {
		o.ownPods[c.pass.Namespace] = append(o.ownPods[c.pass.Namespace], own)
	}
	waiting := o.waiting(c, predicted)
	waiting.Alone, o.asked = alone, true
	return o.Ask(waiting)
}

// planned enters a workload that has taken quota or room, or with no plan a place in its queue.
// Those of its pods that have no node compete for what comes free.
func (o *outlook) planned(c, predicted *check, verdict diag.Verdict, plan *Plan) {
	if o.Plan(c.ref(), c.pass.Object); plan != nil && len(plan.Pods) > 0 {
		o.Continue(c.ref(), c.pass.Old)
	}
	isAsked := verdict == diag.Waits && !predicted.isAdmittedInVain()
	if !isAsked && (plan == nil || plan.unplaced && placement.CountPods(plan.Pods) < predicted.pass.Workload.Pods()) {
		o.Add(o.waiting(c, predicted))
	}
}

func (c *check) isAdmittedInVain() bool {
	return c.decision.Pending != nil && c.decision.Pending.InVain != nil
}

func (o *outlook) waiting(c, predicted *check) *forecast.Waiting {
	p, decision := &predicted.pass, &predicted.decision
	w := &forecast.Waiting{Ref: c.ref(), Workload: p.Workload, IsNew: p.Old == nil}
	w.Judge = func() forecast.Judgement { return o.judgement(c, predicted, w.Queue != "") }
	switch {
	case decision.Pending != nil && decision.Reservation == nil:
		w.Place, w.Ahead = decision.Pending.Place, decision.Pending.Ahead
		return w
	case decision.Reservation != nil:
		w.Flavors = decision.Reservation.Flavors
	}
	if decision.Pending != nil {
		w.Limit = decision.Pending.Limit
	}
	if w.Since = p.Object.GetCreationTimestamp().Time; p.Old == nil {
		w.Since = p.Cluster.Now()
	}
	if len(p.Workload.Sets) > 0 && p.Workload.Sets[0].Pod.Spec.Priority != nil {
		w.Priority = *p.Workload.Sets[0].Pod.Spec.Priority
	}
	return w
}

func (o *outlook) judgement(c, predicted *check, queued bool) forecast.Judgement {
	decision := &predicted.decision
	// One that never starts may still take quota, or nodes for some of its pods.
	judged := forecast.Judgement{Workload: predicted.pass.Workload}
	judged.Hopeless = judged.Workload.Pods() == 1 && len(predicted.provedNever()) > 0
	switch {
	case queued && decision.Pending != nil:
		judged.Pending, judged.Demands = decision.Pending, decision.Pending.Demands()
		judged.Hopeless = !decision.Pending.Admissible
	case decision.Reservation != nil:
		judged.Demands = decision.Reservation.Demands
	default:
		judged.Demands = placement.RequestFor(&predicted.pass, placement.Options{}).Demands
	}
	c = c.fork(o.engine.Cluster)
	// The forecast keeps c to the end of the run, and the parsed text is most of it.
	c.onlyNow, c.turn, c.request.source = true, 0, nil
	if decision.Placement != nil && c.pass.Workload.Owns == nil && len(predicted.atOnce().Assignments) > 0 {
		c.ownPlannedPods()
	}
	judged.Starts = func(view *cluster.View, copies int) (starts, admitted bool) {
		trial := c.fork(view)
		trial.pass.Workload = copiesOf(c.pass.Workload, int64(copies))
		trial.pass.Clear()
		trial = trial.predictIn(view)
		return trial.isUnhindered(), trial.decision.Reservation != nil
	}
	return judged
}

// copiesOf returns a workload that starts when all pods of some copies have nodes, and the last copy can begin.
func copiesOf(w *workload.Workload, copies int64) *workload.Workload {
	if copies == 1 {
		return w
	}
	w = w.Clone()
	w.Gang, w.Groups = true, 0
	for _, set := range w.Sets {
		more := func(count *int32, each int32) {
			*count = int32(min(int64(*count)+(copies-1)*int64(each), math.MaxInt32))
		}
		more(&set.Needed, set.Count)
		more(&set.Count, set.Count)
		more(&set.Queued, set.Queued)
		set.MinQueued = 0
	}
	return w
}

// isUnhindered reports whether nothing holds the workload back, or may.
func (c *check) isUnhindered() bool {
	return c.has(diag.Runs) && !c.has(diag.Waits) && !c.has(diag.Unknown) && !c.has(diag.Never) &&
		!diag.Weakened(c.pass.Assumptions()).Overlaps(diag.StartsNow)
}

// finish enters the work that waits in the cluster itself, and runs the forecast.
func (o *outlook) finish(view *cluster.View) {
	if !o.asked {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			o.Abandon(fmt.Sprint("a fault in willrun stopped the forecast: ", cause))
		}
	}()
	entries := entriesOf(view)
	for i := range entries {
		if entry := &entries[i]; entry.State == queue.Queued && !entry.Planned && !o.entered[entry.Object] {
			o.addStored(view, entry.Object, &forecast.Waiting{Ref: entry.Owner, Place: entry.Place}, 1)
		}
	}
	queued, admitted := queue.NewIndex(entries, queue.Queued), queue.NewIndex(entries, queue.Admitted)
	var owners []cluster.Ref
	pods := map[cluster.Ref][]*cluster.Pod{}
	for _, pod := range view.Unbound {
		isOwn := func(own func(*cluster.Pod) bool) bool { return own(pod) }
		if pod.Terminating || pod.Permanent || queued.Of(pod) != nil || slices.ContainsFunc(o.ownPods[pod.Namespace], isOwn) {
			continue
		}
		if pods[pod.Owner()] = append(pods[pod.Owner()], pod); len(pods[pod.Owner()]) == 1 {
			owners = append(owners, pod.Owner())
		}
	}
	for _, owner := range owners {
		first := pods[owner][0]
		w := &forecast.Waiting{Ref: owner, Place: queue.Place{
			Priority: first.Priority, Since: first.Pending.CreationTimestamp.Time,
		}}
		if entry := admitted.Of(first); entry != nil {
			w.Ref, w.Limit = entry.Owner, entry.Limit
		}
		o.addStored(view, first.Pending, w, len(pods[owner]))
	}
	o.Run(view, entries)
}

// addStored enters a stored object that waits, or so many like it.
func (o *outlook) addStored(view *cluster.View, object kinds.Object, w *forecast.Waiting, count int) {
	c := o.engine.begin(Request{Object: object, Operation: Stripped, KeepOwnPods: true})
	if !c.awaitsPrediction {
		return
	}
	if count > 1 {
		c.pass.Workload = c.pass.Workload.Clone()
		for _, set := range c.pass.Workload.Sets {
			set.Count = int32(count)
		}
	}
	w.Workload = c.pass.Workload
	w.Judge = func() forecast.Judgement { return o.judgement(c, c.predictIn(view), w.Queue != "") }
	o.Add(w)
}
