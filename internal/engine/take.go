package engine

import (
	"strconv"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/workload"
)

// take makes the batch's view show a workload as submitted.
func (b *Batch) take(c, predicted *check, verdict diag.Verdict) {
	w := predicted.pass.Workload
	if verdict == diag.Invalid {
		return
	}
	_, again := b.submitted[c.unit()]
	if w.Suspended == "" && !w.Scheduled && !w.EveryNode {
		b.submitted[c.unit()] = c.plannedName
		b.takeLaterReplicas(c, predicted, b.apply(c, predicted, verdict, predicted.runningPods()))
	}
	if c.pass.Old == nil && !again {
		b.sequence.Apply(resourcequota.CountObject(b.sequence.View(), c.pass.Kind, c.pass.Namespace)...)
	}
}

// takeLaterReplicas is for a queue that takes a server's replicas one by one, as the prediction was for the first.
func (b *Batch) takeLaterReplicas(c, first *check, running []*cluster.Pod) {
	const maxReplicas = 4096
	replicas := min(first.replicas(), maxReplicas)
	if replicas == 1 || first.decision.Reservation == nil {
		return
	}
	server := b.startOf(c)
	server.running, server.waiting = 1, 0
	for number := 2; number <= replicas; number++ {
		replica := c.ref()
		replica.Name += cluster.ReplicaMark + strconv.Itoa(number) + ")"
		b.started[replica] = server
		next, predicted := b.predictReplica(c, replica.Name)
		running = b.apply(next, predicted, diag.Valid, running)
		if predicted.decision.Reservation == nil {
			b.countHeldPods(next, func(set *workload.PodSet) int { return int(set.Queued) * (replicas - number + 1) })
			break
		}
		if !predicted.has(diag.Waits) {
			server.running++
		}
	}
}

// predictReplica returns one more replica of a server, before its prediction and after it.
func (b *Batch) predictReplica(c *check, plannedName string) (replica, predicted *check) {
	replica = c.forkOwningNoPods(b.sequence.View())
	replica.plannedName, replica.isReplica = plannedName, true
	return replica, replica.predictIn(b.sequence.View())
}

// forkOwningNoPods is fork for a copy that takes every pod of the view as another's.
func (c *check) forkOwningNoPods(view *cluster.View) *check {
	next := c.fork(view)
	next.pass.Workload = new(*c.pass.Workload)
	next.pass.Workload.Owns = nil
	return next
}

// replicas returns how many times a queue admits the workload's pods.
func (c *check) replicas() int {
	replicas, reserved := 1, c.decision.Reservation
	for _, set := range c.pass.Workload.Sets {
		if set.Queued > 0 && (c.decision.Pending != nil || reserved != nil && reserved.ForOneReplica) {
			replicas = max(replicas, int(set.Count/set.Queued))
		}
	}
	return replicas
}

// apply adds the quota and room that a workload takes at once, whether or not that lets it start.
// It returns the running pods that it does not keep.
func (b *Batch) apply(c, predicted *check, verdict diag.Verdict, running []*cluster.Pod) []*cluster.Pod {
	decision := &predicted.decision
	if predicted.isAdmittedInVain() {
		decision.Placement, decision.Reservation = decision.Pending.InVain.Placement, decision.Pending.InVain.Reservation
	}
	if decision.Placement == nil {
		if decision.Pending != nil {
			b.outlook.planned(c, predicted, verdict, nil)
			b.sequence.Apply(decision.Pending.Changes()...)
		}
		if !c.isReplica {
			b.countHeldPods(c, func(set *workload.PodSet) int { return int(set.Count) })
		}
		return running
	}
	plan := predicted.newPlan(predicted.atOnce())
	plan.unplaced = predicted.replicas() == 1
	b.outlook.planned(c, predicted, verdict, plan)
	if verdict != diag.Never {
		b.unplaced = append(b.unplaced, plan.unplacedPods()...)
	}
	predicted.carriedOut = plan
	return b.carryOut(c, plan, running)
}

// carryOut applies a plan, and returns the running pods that it does not keep.
func (b *Batch) carryOut(c *check, plan *Plan, running []*cluster.Pod) []*cluster.Pod {
	running = plan.keep(running)
	b.notePreemptions(c, plan)
	b.sequence.Apply(plan.Changes()...)
	return running
}

// atOnce returns the pods that get nodes as soon as they are made.
// It must first be called while the view of the prediction stands.
func (c *check) atOnce() *placement.Result {
	if c.placedAtOnce == nil {
		c.placedAtOnce = new(c.decision.Placement.AtOnce())
	}
	return c.placedAtOnce
}
