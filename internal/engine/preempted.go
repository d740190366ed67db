package engine

import (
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
}

// Revision is one object of such a workload.
type Revision struct {
	check *check
	// Result replaces its answer, if a later workload has preempted it. Finish sets it.
	Result *Result
}

func (b *Batch) noteStart(c *check) *Revision {
	if b.started[c.ref()] == nil {
		b.started[c.ref()] = &started{}
	}
	w, object := b.started[c.ref()], &Revision{check: c}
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
			if object.Result = new(b.revise(object.check, w)); object.Result.Verdict == diag.Runs {
				running = append(running, object)
			}
		}
		w.objects, w.by = running, nil
	}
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
	return b.conclude(c, predicted)
}

// lastHelp returns the help for an object that is not tried again, or "".
func (w *started) lastHelp(c *check) string {
	_, isPod := c.pass.Object.(*corev1.Pod)
	switch job, isJob := c.pass.Object.(*batchv1.Job); {
	case isPod:
		return "create it again, as nothing replaces a bare Pod"
	case isJob && workload.JobFailsBy(job, w.failedPods):
		return "raise its backoffLimit: a preempted pod counts as failed, and that ends the Job"
	case w.preemptions > maxPreemptions:
		return "submit it after the others, which preempt it again and again"
	}
	return ""
}
