package volcanoqueue

import (
	"cmp"
	"slices"

	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/engine/queue/gang"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

// Volcano is the queue.Scheduler of this package.
type Volcano struct{}

// Schedules reports whether the pods name Volcano, and the cluster has its settings or a Queue.
func (Volcano) Schedules(p *rules.Pass) bool {
	return gang.AllGoTo(p.Workload, volcano.SchedulerName) && installed(p.Cluster)
}

// Queues makes Volcano a queue.WithQueues.
func (Volcano) Queues(view *cluster.View) (names, pathSuffixes []string) {
	return cluster.Names[volcano.Queue](view.Unrecorded(), ""), []string{
		"spec.queue", "schedulingPolicy.queue",
		"annotations[" + volcano.QueueAnnotation + "]", "labels[" + volcano.QueueLabel + "]",
	}
}

func installed(view *cluster.View) bool {
	return settingsOf(view).shown || len(view.Unrecorded().Objects(kinds.For[volcano.Queue](), "")) > 0
}

// prediction is one workload on its way through Volcano.
type prediction struct {
	pass     *rules.Pass
	settings *settings
	gang     *gang.Gang
	group    group
	limits   *limits
}

// Schedule predicts whether and when Volcano would start the pods.
func (Volcano) Schedule(pass *rules.Pass, pods placement.Request) queue.Decision {
	p := &prediction{pass: pass, settings: settingsOf(pass.Cluster)}
	p.gang = gang.New(pass.Workload, pods, placement.Scheduler{})
	p.assumeModeled()
	if !p.findGroup() {
		return p.gang.ReportNodesAlone(pass)
	}
	p.gang.Annotate(cluster.VolcanoGroupAnnotation, p.group.Name)
	p.requireTopology()
	if !p.findQueue() {
		return p.gang.ReportNodesAlone(pass)
	}
	return p.judge()
}

func (p *prediction) assume(weakens diag.Premise, format string, args ...any) {
	gang.Assume(p.pass, weakens, format, args...)
}

// findQueue sets the limits, or says why the pods have no queue.
func (p *prediction) findQueue() bool {
	view := p.pass.Cluster
	p.group.queue = cmp.Or(p.group.queue, volcano.DefaultQueue)
	all := queuesOf(view, p.gang.IgnorePod, p.group.queue)
	own := all.byName[p.group.queue]
	switch {
	case own == nil && cluster.RequireKnown[volcano.Queue](view, ""):
		p.report(noQueue, "the cluster has no Volcano Queue %q", p.group.queue).
			SuggestExisting(p.group.queue, cluster.Names[volcano.Queue](view, ""))
		return false
	case own == nil:
		return false
	case own.hasChildren && p.settings.hasHierarchy():
		p.report(noQueue, "the Queue %q has queues below it, and only a leaf takes jobs", own.Name)
		return false
	}
	p.limits = newLimits(all, p.settings, own, p.gang.Requests(p.gang.Counts()))
	p.assumeQueuesModeled()
	return true
}

// judge asks the queue and the nodes, first with no other job and then as they are.
func (p *prediction) judge() queue.Decision {
	ctx := p.pass.Context
	minimums, all := p.gang.Minimums()
	ever, neverShort := p.within(minimums, true)
	if neverShort != nil {
		onNodes, counts := p.gang.Place(ctx, minimums, all)
		if onNodes.Outcome == placement.Never {
			placement.Report(p.pass, onNodes)
		}
		if onNodes.Outcome != placement.Never || neverShort.limit == byCapability {
			p.reportNever(neverShort)
		}
		if !all && !neverShort.ofMinResources && p.limits.toAllocate(p.gang.Peak(p.gang.Needed()), true) == nil {
			p.assume(diag.Prediction, "other pods than those that were tried may make up the gang's minimum")
		}
		return queue.Decision{Workload: p.gang.Workload(counts)}
	}
	now, short := p.within(ever, false)
	var result placement.Result
	var counts []int32
	if len(now) > 0 {
		result, counts = p.gang.Place(ctx, now, all)
	}
	if len(now) < len(ever) && (len(now) == 0 || result.Outcome >= placement.WaitsForCapacity) {
		result, counts = p.gang.Place(ctx, ever, all)
		short = cmp.Or(short, p.limits.toAllocate(p.gang.Peak(counts), false))
	}
	if result.Outcome >= placement.Undecided {
		placement.Report(p.pass, result)
		return p.gang.Decision(result, counts)
	}
	if !all && (result.Outcome != placement.Fits || short != nil) {
		p.assume(diag.Starts, "other pods than those that were tried may make up the gang's minimum")
	}
	if short != nil || p.isHeld() || result.Outcome != placement.Fits {
		return p.wait(short, result, counts)
	}
	return p.start(result, counts)
}

// within returns those of some minimums for which the queue has room. If there are none, it says why.
func (p *prediction) within(minimums [][]int32, ever bool) (fitting [][]int32, first *shortage) {
	if p.hasStarted() {
		return minimums, nil
	}
	enqueue := p.toEnqueue(ever)
	if enqueue != nil && (!ever || enqueue.limit == byCapability) {
		return nil, enqueue
	}
	for _, counts := range minimums {
		short := p.limits.toAllocate(p.gang.Peak(counts), ever)
		if short == nil {
			fitting = append(fitting, counts)
		} else if first == nil || short.limit > first.limit {
			// That one is above the capability is proof only if all are.
			first = short
		}
	}
	switch {
	case len(fitting) == 0:
		return nil, first
	case enqueue != nil:
		return nil, enqueue
	}
	return fitting, nil
}

func (p *prediction) toEnqueue(ever bool) *shortage {
	if stored := p.group.stored; stored != nil && stored.isEnqueued() {
		return nil
	}
	return p.limits.toEnqueue(p.group.minResources, ever)
}

// hasStarted reports whether the object's own pods run. A queue that has since filled up does not stop them.
func (p *prediction) hasStarted() bool {
	stored, own := p.group.stored, placement.OwnPods(p.pass)
	if stored == nil || own == nil || stored.Status.Phase != volcano.Running {
		return false
	}
	var running cluster.Amounts
	for _, pod := range stored.pods {
		if pod.NodeName != "" && own(pod) {
			running = running.Add(pod.Requests...)
		}
	}
	needed := p.gang.Peak(p.gang.Needed())
	return len(running) > 0 && len(excess(needed, running)) == 0
}

// isHeld reports whether the queue is closed to the group. Only a plugin closes it to one that exists.
func (p *prediction) isHeld() bool {
	applies := p.group.stored == nil || p.settings.queuePlugin() != nil
	return applies && p.limits.queue.status.IsClosed() && !p.hasStarted()
}

// wait reports a job that the emptied cluster would start, and that does not start now.
func (p *prediction) wait(short *shortage, onNodes placement.Result, counts []int32) queue.Decision {
	switch {
	case p.isHeld():
		p.report(waitsForQueue, "the Queue %s is %s, and it starts once that is opened",
			p.limits.queue.Name, p.limits.queue.status.State)
	case short != nil:
		p.reportWait(short)
	}
	if onNodes.Outcome == placement.Fits {
		p.pass.Assume(onNodes.Assumptions...)
	} else {
		placement.Report(p.pass, onNodes)
	}
	isEnqueued := !p.isHeld() && p.toEnqueue(false) == nil
	if isEnqueued {
		p.assumeNoVictims()
	}
	if onNodes.Outcome != placement.NeedsScaleUp {
		p.assumeMinimumIsFound(counts, true)
	}
	if short != nil || !isEnqueued {
		onNodes = placement.Result{Outcome: placement.WaitsForCapacity}
	}
	decision := p.gang.Decision(onNodes, counts)
	if isEnqueued {
		decision.Reservation = p.reservation(decision.Placement.Assignments)
	}
	return decision
}

// start reports a job whose minimum is bound now.
func (p *prediction) start(onNodes placement.Result, counts []int32) queue.Decision {
	p.assumeMinimumIsFound(counts, false)
	if !p.hasStarted() && p.limits.toAllocate(requestsOf(onNodes.Assignments), false) != nil {
		fewer := p.gang.Only(p.mostWithinQueue(counts))
		if result := fewer.PlaceMinimum(p.pass.Context, counts); result.Outcome == placement.Fits {
			onNodes = result
		}
		p.report(queueHoldsFewer, "Queue %s has room for only %d of the %d pods now",
			p.limits.queue.Name, fewer.Size(), p.gang.Size())
	}
	placement.Report(p.pass, onNodes)
	placement.WarnOfUnhealthyNodes(p.pass, p.gang.Request)
	decision := p.gang.Decision(onNodes, counts)
	decision.Reservation = p.reservation(decision.Placement.Assignments)
	return decision
}

// mostWithinQueue adds to a minimum as many of the other pods as the queue has room for.
func (p *prediction) mostWithinQueue(minimum []int32) []int32 {
	counts := slices.Clone(minimum)
	for i, demand := range p.gang.Demands {
		more, taken := int64(demand.Count)-int64(counts[i]), p.gang.Requests(counts)
		for _, each := range counted(demand.Set.Requests) {
			more = min(more, (p.limits.free(each.Name)-taken.Of(each.Name))/each.Value)
		}
		counts[i] += int32(max(more, 0))
	}
	return counts
}
