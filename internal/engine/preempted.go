package engine

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// maxPreemptions ends the revising of workloads that take the room from each other in turn.
const maxPreemptions = 10

// started is a workload of a batch that starts, unless a later one preempts it.
type started struct {
	objects []*Revision
	// by has preempted it since it was last judged.
	by *cluster.Ref
	// preemptions counts how often that happened, and failedPods the pods that its controller saw evicted.
	preemptions, failedPods int
	// Where a queue takes a server's replicas one by one, evicted names those that are to try again.
	// admitted counts those too, and waiting the ones that have tried in vain.
	evicted           []string
	admitted, waiting int
}

// Revision is one object of such a workload.
type Revision struct {
	check *check
	// ofServer is the answer so far, for a server whose replicas a queue takes one by one.
	ofServer *Result
	// Result replaces its answer, if a later workload has preempted it. Finish sets it.
	Result *Result
}

func (b *Batch) startOf(c *check) *started {
	if b.started[c.ref()] == nil {
		b.started[c.ref()] = &started{}
	}
	return b.started[c.ref()]
}

func (b *Batch) noteStart(c *check, result Result) *Revision {
	w, object := b.startOf(c), &Revision{check: c}
	if w.admitted > 0 {
		object.ofServer = new(result)
	}
	w.objects = append(w.objects, object)
	return object
}

// notePreemptions records the earlier workloads whose pods a plan evicts.
func (b *Batch) notePreemptions(c *check, plan *Plan) {
	note := func(victim *cluster.Pod, failed int) {
		w := b.started[victim.Owner()]
		if w == nil || !victim.Planned {
			return
		}
		if name := victim.Owner().Name; w.admitted > 0 && !slices.Contains(w.evicted, name) {
			w.evicted = append(w.evicted, name)
		}
		if w.failedPods += failed; w.by == nil {
			w.by, w.preemptions, b.preempted = new(c.ref()), w.preemptions+1, append(b.preempted, w)
		}
	}
	// A queue suspends a job before its pods go, so those do not count as failed.
	byQueue := func(*cluster.Pod) bool { return false }
	if plan.Quota != nil && plan.Quota.Evicts != nil && len(b.started) > 0 {
		byQueue = plan.Quota.Evicts
		for pod := range b.sequence.View().Pods() {
			if byQueue(pod.Pod) {
				note(pod.Pod, 0)
			}
		}
	}
	for _, victim := range plan.Victims {
		if !byQueue(victim) {
			note(victim, 1)
		}
	}
}

// revisePreempted judges each preempted workload once more, after all others: its queue or its controller tries again.
// One may in turn preempt a third, also one that has been judged again already.
func (b *Batch) revisePreempted() {
	for i := 0; i < len(b.preempted); i++ {
		w := b.preempted[i]
		var running []*Revision
		for _, object := range w.objects {
			if object.ofServer != nil && len(w.evicted) < w.admitted {
				object.Result = new(b.reviseReplicas(object.check, *object.ofServer, w))
			} else if object.Result = new(b.revise(object.check, w)); w.admitted > 0 {
				object.ofServer = object.Result
			}
			if object.Result.Verdict == diag.Runs {
				running = append(running, object)
			}
		}
		w.objects, w.by, w.evicted = running, nil, nil
	}
}

// reviseReplicas is for a server that keeps some replicas, and so still runs. Only the others try again.
func (b *Batch) reviseReplicas(c *check, result Result, w *started) Result {
	for _, name := range w.evicted {
		if w.preemptions > maxPreemptions || b.takeReplica(c, name).has(diag.Waits) {
			w.admitted, w.waiting = w.admitted-1, w.waiting+1
		}
	}
	if w.waiting == 0 {
		return result
	}
	lost := c.fork(b.sequence.View())
	lost.pass.ReportAs(replicasPreempted, c.pass.Workload.Sets[0].CountPath,
		"%s %s, later in this run, preempts it: it keeps %s and loses %d",
		w.by.Kind, w.by.Name, diag.Count(w.admitted, "replica"), w.waiting)
	for _, finding := range lost.result().Findings {
		if finding.Rule == replicasPreempted.Name {
			result.Findings, result.Verdict = append(slices.Clip(result.Findings), finding), max(result.Verdict, finding.Verdict)
		}
	}
	return result
}

func (b *Batch) revise(c *check, w *started) Result {
	report := func(in *check) *diag.Finding {
		return in.pass.ReportAs(preemptedByLater, nil, "it starts, and then %s %s, later in this run, preempts it",
			w.by.Kind, w.by.Name)
	}
	if help := w.lastHelp(c); help != "" {
		// Where it would fit is of no account.
		gone := c.fork(b.sequence.View())
		report(gone).Help = help
		return gone.result()
	}
	c.ownPlannedPods()
	predicted := b.predict(c)
	if predicted.has(diag.Waits) {
		report(predicted)
	}
	if doubt := w.doubtOfRetry(c); doubt != "" {
		predicted.pass.Assume(diag.Assumption{
			Reason:  fmt.Sprintf("%s %s, later in this run, preempts it, and %s", w.by.Kind, w.by.Name, doubt),
			Help:    "submit it after the others",
			Weakens: diag.Prediction,
		})
	}
	return b.conclude(c, predicted)
}

// doubtOfRetry says why the pods that the scheduler has evicted may not be made again, or returns "".
func (w *started) doubtOfRetry(c *check) string {
	_, isJob := c.pass.Object.(*batchv1.Job)
	switch {
	case workload.JobAfterEviction(c.pass.Object, w.failedPods) == workload.JobMayFail:
		return "that failure may end the Job"
	case !isJob && w.failedPods > 0 && c.pass.Workload.Finishes:
		return "its operator may then fail it"
	}
	return ""
}

// lastHelp returns the help for an object that is not tried again, or "".
func (w *started) lastHelp(c *check) string {
	_, isPod := c.pass.Object.(*corev1.Pod)
	switch {
	case isPod:
		return "create it again, as nothing replaces a bare Pod"
	case workload.JobAfterEviction(c.pass.Object, w.failedPods) == workload.JobFails:
		return "raise its backoffLimit: a preempted pod counts as failed, and that ends the Job"
	case w.preemptions > maxPreemptions:
		return "submit it after the others, which preempt it again and again"
	}
	return ""
}
