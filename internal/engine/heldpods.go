package engine

import (
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// countHeldPods counts against ResourceQuotas the pods that exist while a queue or a scheduler holds them back.
func (b *Batch) countHeldPods(c *check, count func(*workload.PodSet) int) {
	w := c.pass.Workload
	heldByScheduler := w.Scheduler != "" && w.Queue == "" && c.pass.Kind.Is(kinds.Builtin)
	if w.QueueMode != workload.QueuedAsPods && !heldByScheduler {
		return
	}
	quotas := resourcequota.NewCounter(&c.fork(b.sequence.View()).pass)
	for _, set := range w.Sets {
		if len(quotas) > 0 && !set.OwnedByOther {
			pod := cluster.NewPod(set.Pod)
			b.held[c.objectRef()] = append(b.held[c.objectRef()], heldPods{pod, quotas.Create(pod, count(set))})
		}
	}
	b.sequence.Apply(quotas.Changes(nil)...)
}

// heldPods are like pods that countHeldPods has counted. The view does not show them.
type heldPods struct {
	*cluster.Pod
	count int
}

// releaseHeldPods undoes countHeldPods, for an object that is judged again.
func (b *Batch) releaseHeldPods(c *check) {
	if held := b.held[c.objectRef()]; len(held) > 0 && c.pass.Object.GetName() != "" {
		quotas := resourcequota.NewCounter(&c.forkOwningNoPods(b.sequence.View()).pass)
		for _, pods := range held {
			quotas.Delete(pods.Pod, pods.count)
		}
		b.sequence.Apply(quotas.Changes(nil)...)
		delete(b.held, c.objectRef())
	}
}

func (c *check) objectRef() cluster.Ref {
	return cluster.Ref{Kind: c.pass.Kind.Kind, Namespace: c.pass.Namespace, Name: c.pass.Object.GetName()}
}
