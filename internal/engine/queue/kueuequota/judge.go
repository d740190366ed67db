package kueuequota

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/engine/resourcequota"
	"github.com/willrun/willrun/internal/rules"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// Kueue is the queue.Queue of this package.
type Kueue struct{}

// Manages reports whether Kueue holds the workload back until it admits it.
func (Kueue) Manages(p *rules.Pass) bool {
	if kueuerules.MayQueueChildren(p) {
		p.Assume(diag.Assumption{
			Reason:  "Kueue does not queue this kind, but it may queue what its operator makes",
			Weakens: diag.Starts, NoteRule: undecided.Name,
		})
	}
	_, managed := kueuerules.QueueOf(p)
	return managed
}

// Admit predicts whether and when Kueue would start the workload.
func (Kueue) Admit(p *rules.Pass, options queue.Options) queue.Decision {
	w := asQueued(p)
	pred := &prediction{pass: p, pendingWorkload: pendingWorkload{
		Context: p.Context, options: options.Options, workload: w, config: kueuerules.ConfigurationOf(p.Context),
	}}
	pred.sets = podSetsOf(p.Context, w, &pred.config)
	pred.decision.Workload, pred.plannedName, pred.recreated = w, options.PlannedName, options.Recreated
	if object, ok := p.Object.(*api.Workload); ok && options.QuotaReserved {
		pred.judgeReservation(object)
		return pred.decision
	}
	if kueuerules.Installed(p.Cluster) == cluster.NotKnown {
		p.Assume(diag.Assumption{
			Reason: "nothing shows whether the cluster has Kueue", Weakens: diag.RunsHere, WarningRule: unproved.Name,
		})
	}
	if !options.Replica {
		pred.own = ownWorkloads(p)
	}
	if assumed := pred.assumedScope(); assumed != "" {
		pred.judgeAssuming(assumed)
	} else {
		pred.judgeObject()
	}
	return pred.decision
}

func (p *prediction) judgeObject() {
	name, _ := kueuerules.QueueOf(p.pass)
	if _, isPod := p.pass.Object.(*corev1.Pod); isPod && len(p.sets) > 1 {
		p.judgePodGroup(name)
	} else {
		p.judge(name)
	}
}

// asQueued returns a copy of the pass's workload as Kueue treats it.
func asQueued(p *rules.Pass) *workload.Workload {
	w := p.Workload.Clone()
	defaultCounts(p, w)
	if !w.StaysSuspended {
		// Kueue resumes a job when it admits it.
		w.Suspended = ""
	}
	if w.GangWhenQueued {
		w.Gang = true
		for _, set := range w.Sets {
			set.Needed = set.Queued
		}
	}
	return w
}

// prediction is a pendingWorkload with the pass that gets its findings.
type prediction struct {
	pendingWorkload
	pass       *rules.Pass
	localQueue *api.LocalQueue
	// priorityKnown is false when the class that gives the priority could not be looked up.
	priorityKnown bool
	plannedName   string
	recreated     bool
	decision      queue.Decision
}

// report adds a finding where the object names its queue.
func (p *prediction) report(rule *rules.Rule, format string, args ...any) *diag.Finding {
	return p.pass.ReportAs(rule, p.workload.QueuePath, format, args...)
}

// assume records something that is not known or not modelled, and that may decide when the workload starts.
func (p *prediction) assume(weakens diag.Premise, format string, args ...any) {
	p.pass.Assume(p.assumption(weakens, fmt.Sprintf(format, args...)))
}

func (p *prediction) assumption(weakens diag.Premise, reason string) diag.Assumption {
	assumption := diag.Assumption{Reason: reason, Weakens: weakens, NoteRule: undecided.Name, WarningRule: unproved.Name}
	if p.workload.QueuePath != nil {
		assumption.Path = p.workload.QueuePath.String()
	}
	return assumption
}

// judgePodGroup lets each role of a pod group choose its flavors first. Kueue orders them by a hash of the stored pods.
func (p *prediction) judgePodGroup(queueName string) {
	const maxRoles = 18
	var verdicts []diag.Verdict
	var findings []*diag.Finding
	for first := min(len(p.podSetGroups()), maxRoles) - 1; first >= 0; first-- {
		turn := *p
		turn.firstGroup = first
		findings = p.pass.Trial(func() { turn.judge(queueName) })
		verdict := diag.Valid
		for _, finding := range findings {
			verdict = max(verdict, finding.Verdict)
		}
		verdicts = append(verdicts, verdict)
		if first == 0 {
			p.decision = turn.decision
		}
	}
	if slices.Min(verdicts) == slices.Max(verdicts) {
		p.pass.Keep(findings...)
		return
	}
	p.assume(diag.Starts, "the answer is %s or %s, by which of the group's pods Kueue gives a flavor first",
		slices.Min(verdicts), slices.Max(verdicts))
}

func (p *prediction) judge(queueName string) {
	now := p.currentReservation()
	if now != nil && p.reportReserved(now) {
		return
	}
	if !p.findClusterQueue(queueName) || !p.findPriority() {
		return
	}
	if p.enqueue(); !p.checkDevices() || !p.checkRequests() {
		return
	}
	usage := p.currentUsage()
	if now == nil {
		p.findBlockedHeads(usage)
		now = p.admit(usage)
	}
	p.decision.Pending.Admissible = now.admitted
	held := p.reportHolds() || p.blockedByResourceQuota()
	var onNodes placement.Result
	if now.admitted {
		onNodes = p.place(now)
	}
	if now.admitted && p.reportTooManyPodSets(now) {
		return
	}
	wrongNodes := onNodes.ProvedNever() && p.nodesDecide(p.checksOn(now), onNodes)
	if now.admitted && !held && !wrongNodes {
		p.startWith(now, onNodes)
		p.reportAdmitted(now, onNodes)
		p.assumeModeled(now, now)
		return
	}
	if now.admitted && !held {
		p.decision.Pending.InVain = &queue.Decision{Placement: &onNodes, Reservation: p.reservationFor(now)}
	}
	if p.options.OnlyNow {
		return
	}
	ever, hopeless := p.judgeEmptied(now)
	p.decision.Pending.Admissible = now.admitted || ever.admitted
	if hopeless {
		return
	}
	if !now.admitted || wrongNodes {
		p.reportWait(usage, now, ever, onNodes)
	}
	p.assumeModeled(now, ever)
}

// judgeEmptied finds the assignment with every other workload gone, when Kueue may choose other flavors.
// It reports the quota or the nodes that would not do even then.
func (p *prediction) judgeEmptied(now *assignment) (ever *assignment, hopeless bool) {
	ever = p.admit(emptiedUsage())
	if ever.mode == noFit {
		if !now.admitted {
			p.reportAboveQuota(ever)
			return ever, true
		}
		ever = now
	}
	if p.reportTooManyPodSets(ever) {
		return ever, true
	}
	p.expect(ever)
	// Which nodes it would get then is of no account.
	p.options.Turn = 0
	best := p.place(ever)
	if !ever.admitted && best.Outcome != placement.Never && p.topologyIgnoresConstraints(ever) {
		// Fewer pods may do for the scheduler, but Kueue must first find nodes for all.
		if all := placement.Place(p.Context, p.topologyRequest(ever, nil)); all.ProvedNever() {
			best = all
		}
	}
	if best.Outcome < placement.Undecided || !p.nodesDecide(p.checksOn(ever), best) {
		return ever, false
	}
	p.reportOnNodes(ever, best)
	return ever, best.Outcome == placement.Never
}

// blockedByResourceQuota reports whether a ResourceQuota refuses a bare Pod now, so that Kueue meets it only later.
func (p *prediction) blockedByResourceQuota() bool {
	if _, bare := p.pass.Object.(*corev1.Pod); !bare {
		return false
	}
	findings := p.pass.Trial(func() { resourcequota.Judge(p.pass, p.options) })
	return slices.ContainsFunc(findings, func(f *diag.Finding) bool { return f.Verdict == diag.Waits })
}

// expect records how many pods Kueue would start, which bounds what a ResourceQuota must allow.
func (p *prediction) expect(result *assignment) {
	started := p.workload.Clone()
	for i, set := range p.sets {
		at := slices.Index(p.workload.Sets, set.PodSet)
		started.Sets[at].Needed = min(set.Needed, result.counts[i])
	}
	p.decision.Workload, p.decision.Pods = started, nil
	if p.options.LeftToScheduler && !p.checksOn(result).mayAddNodes() {
		p.decision.Pods = new(p.request(p.demands(result), result.victims))
	}
}

// startWith makes an assignment and its placement the decision.
func (p *prediction) startWith(result *assignment, onNodes placement.Result) {
	p.expect(result)
	if p.workload.QueueMode == workload.QueuedAsJob {
		p.decision.Workload.Preempts = podsOf("", nil, result.victims)
	}
	p.decision.Placement = &onNodes
	p.decision.Reservation = p.reservationFor(result)
	if !p.checksOn(result).mayAddNodes() {
		placement.WarnOfUnhealthyNodes(p.pass, p.request(p.decision.Reservation.Demands, nil))
	}
}

func (p *prediction) reservationFor(result *assignment) *queue.Reservation {
	return &queue.Reservation{
		Flavors: result.flavorNames(), Demands: p.demands(result), Evicts: podsOf("", nil, result.victims),
		ForOneReplica: true,
		Adopt:         func(pod *cluster.Pod) { pod.KueueWorkload = p.workloadName(result) },
		Changes:       func() []cluster.Change { return p.changes(result) },
	}
}
