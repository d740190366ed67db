package engine

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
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
	// running counts those too, and waiting the ones that have tried in vain.
	evicted          []string
	running, waiting int
	// isStored is set where an earlier workload of the batch has evicted the pods that the cluster had.
	isStored bool
}

// lostPod is a stored pod that a workload of the batch evicts. failed is 1 if its controller sees it fail.
type lostPod struct {
	*cluster.Pod
	by     cluster.Ref
	failed int
}

// Preempted reports whether a workload of the batch has evicted a stored pod.
func (b *Batch) Preempted(pod *cluster.Pod) bool { return b.lost[pod.Namespace][pod.Name].Pod != nil }

// storedLossOf returns what earlier workloads have evicted of the pods that the cluster has for one, or nil.
func (b *Batch) storedLossOf(c *check) (loss *started) {
	own, lost := placement.OwnPods(&c.pass), b.lost[c.pass.Namespace]
	if own == nil {
		return nil
	}
	var first string
	for name, pod := range lost {
		if !own(pod.Pod) {
			continue
		}
		if loss = cmp.Or(loss, &started{isStored: true}); loss.by == nil || name < first {
			loss.by, first = new(pod.by), name
		}
		loss.failedPods += pod.failed
	}
	return loss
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
	if w.running > 0 {
		object.ofServer = new(result)
	}
	w.objects = append(w.objects, object)
	return object
}

// notePreemptions records the pods that a plan evicts.
func (b *Batch) notePreemptions(c *check, plan *Plan) {
	note := func(victim *cluster.Pod, failed int) {
		if !victim.Planned {
			if b.lost[victim.Namespace] == nil {
				b.lost[victim.Namespace] = map[string]lostPod{}
			}
			b.lost[victim.Namespace][victim.Name] = lostPod{victim, c.ref(), failed}
			return
		}
		w := b.started[victim.Owner()]
		if w == nil {
			return
		}
		if name := victim.Owner().Name; w.running > 0 && !slices.Contains(w.evicted, name) {
			w.evicted = append(w.evicted, name)
		}
		if w.failedPods += failed; w.by == nil {
			w.by, w.preemptions, b.preempted = new(c.ref()), w.preemptions+1, append(b.preempted, w)
		}
	}
	// A queue suspends a job before its pods go, so those do not count as failed.
	byQueue := func(*cluster.Pod) bool { return false }
	if plan.Quota != nil && plan.Quota.Evicts != nil {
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
			if object.ofServer != nil && len(w.evicted) < w.running {
				object.Result = new(b.reviseReplicas(object.check, *object.ofServer, w))
			} else {
				object.check.ownPlannedPods()
				if object.Result = new(b.judgeAfterLoss(object.check, w)); w.running > 0 {
					object.ofServer = object.Result
				}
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
		if w.preemptions <= maxPreemptions {
			replica, predicted := b.predictReplica(c, name)
			if b.apply(replica, predicted, diag.Valid, nil); !predicted.has(diag.Waits) {
				continue
			}
		}
		w.running, w.waiting = w.running-1, w.waiting+1
	}
	if w.waiting == 0 {
		return result
	}
	lost := c.fork(b.sequence.View())
	lost.pass.ReportAs(replicasPreempted, c.pass.Workload.Sets[0].CountPath,
		"%s: it keeps %s and loses %d", w.preemption(), diag.Count(w.running, "replica"), w.waiting)
	for _, finding := range lost.result().Findings {
		if finding.Rule == replicasPreempted.Name {
			result.Findings, result.Verdict = append(slices.Clip(result.Findings), finding), max(result.Verdict, finding.Verdict)
		}
	}
	return result
}

// preemption is the clause that says who preempts the workload.
func (w *started) preemption() string {
	if w.isStored {
		return w.by.Kind + " " + w.by.Name + ", earlier in this run, preempts it"
	}
	return w.by.Kind + " " + w.by.Name + ", later in this run, preempts it"
}

// judgeAfterLoss predicts and concludes for a workload that has lost pods. w is nil for one that has not.
func (b *Batch) judgeAfterLoss(c *check, w *started) Result {
	if b.releaseHeldPods(c); w == nil {
		return b.conclude(c, b.predict(c))
	}
	report := func(in *check) *diag.Finding {
		if w.isStored {
			return in.pass.ReportAs(preemptedByLater, nil, "it runs now, and %s", w.preemption())
		}
		return in.pass.ReportAs(preemptedByLater, nil, "it starts, and then %s", w.preemption())
	}
	if help := w.lastHelp(c); help != "" {
		// Where it would fit is of no account.
		gone := c.fork(b.sequence.View())
		report(gone).Help = help
		return gone.result()
	}
	predicted := b.predict(c)
	if predicted.has(diag.Waits) {
		report(predicted)
	}
	if doubt := w.doubtOfRetry(c); doubt != "" {
		predicted.pass.Assume(diag.Assumption{
			Reason:  w.preemption() + ", and " + doubt,
			Help:    "let the two run one after the other",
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
