package engine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// started is a workload of a batch that starts, unless a later one preempts it.
type started struct {
	check *check
	// revised is its answer after a preemption.
	revised *Result
}

// preemption is a workload of a batch that has lost pods to a later one.
type preemption struct{ victim, by cluster.Ref }

func (p preemption) String() string {
	return "it starts, and then " + p.by.Kind + " " + p.by.Name + ", later in this run, preempts it"
}

// IsFinal reports whether the answer is complete before its batch is finished.
func (r Result) IsFinal() bool { return r.When == nil && r.started == nil }

// Final returns the answer that holds once its batch is finished.
func (r Result) Final() Result {
	if r.started != nil && r.started.revised != nil {
		return *r.started.revised
	}
	return r
}

// notePreemptions records the earlier workloads whose pods a plan evicts.
func (b *Batch) notePreemptions(c *check, plan *Plan) {
	victims := slices.Clone(plan.Victims)
	if plan.Quota != nil && plan.Quota.Evicts != nil && len(b.started) > 0 {
		for pod := range b.sequence.View().Pods() {
			if plan.Quota.Evicts(pod.Pod) {
				victims = append(victims, pod.Pod)
			}
		}
	}
	for _, victim := range victims {
		if owner := victim.Owner(); victim.Planned && b.started[owner] != nil {
			b.preemptions = append(b.preemptions, preemption{owner, c.ref()})
		}
	}
}

// revisePreempted judges each preempted workload once more, after all others: its queue or its controller tries again.
// One may in turn preempt a third.
func (b *Batch) revisePreempted() {
	for i := 0; i < len(b.preemptions); i++ {
		lost := b.preemptions[i]
		objects := b.started[lost.victim]
		delete(b.started, lost.victim)
		for _, object := range objects {
			c := object.check
			if _, bare := c.pass.Object.(*corev1.Pod); bare {
				// Nothing makes the pod again, so where it would fit is of no account.
				gone := c.fork(b.sequence.View())
				gone.pass.ReportAs(preemptedByLater, nil, "%s", lost).Helpf("create it again, as nothing replaces a bare Pod")
				object.revised = new(gone.result())
				continue
			}
			c.ownPlannedPods()
			predicted := b.predict(c)
			if predicted.has(diag.Waits) {
				predicted.pass.ReportAs(preemptedByLater, nil, "%s", lost)
			}
			object.revised = new(b.conclude(c, predicted))
		}
	}
}
