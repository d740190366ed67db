package placement

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/dra"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// Demand is some pods of one set.
type Demand struct {
	Set *workload.PodSet
	// Pod, when set, stands in for the set's own: a queue may have added a selector and tolerations.
	Pod   *corev1.Pod
	Count int
	// TopologyKey, when set, is a node label of which all these pods' nodes must have one value.
	TopologyKey string
	// ParentKeys are the levels above TopologyKey, in which the nodes must agree too.
	ParentKeys []string
	// TopologyGroup, unless 0, is the same in the demands that must share one domain with each other.
	TopologyGroup int
	// Slices are the layers in which the pods must fill domains, the largest first. Count is a multiple of each size.
	Slices []Slice
	// Preassigned is set where a queue chooses the nodes, and not the scheduler.
	Preassigned bool
	// NoNewNodes, when set, says why no autoscaler adds a node for these pods.
	NoNewNodes string
}

// Options are the caller's choices of what counts as an obstacle.
type Options struct {
	// AvoidUnhealthyGPUs keeps GPU pods off nodes with a GPU fault, until these recover.
	AvoidUnhealthyGPUs bool
	// AssumeRecovery treats a failed GPU, a restarting device plugin and a missing affinity target as transient,
	// so that they give WaitsForCapacity and not Never.
	AssumeRecovery bool
	// LeftToScheduler is set for a queue in front of a Scheduler, which places the pods again. Report then tells
	// only a Never.
	LeftToScheduler bool
	// IgnoresOnlyPending is set when no pod that the request ignores has a node, so that the nodes' sums hold.
	IgnoresOnlyPending bool
	// Turn, unless 0, is the workload's place among several, so that it matters which nodes its pods take.
	Turn int
	// OnlyNow asks only whether the pods fit now, and not where. Any other outcome is WaitsForCapacity, unexplained.
	OnlyNow bool
}

// Scheduler is how a scheduler that the caller models differs from kube-scheduler, whose filters it has.
type Scheduler struct {
	// Extends is set for kube-scheduler with more plugins. It scores nodes, and preempts pod by pod, in the same way.
	// Any other evicts only for a gang that then starts, and it is for the caller to doubt its choice of nodes.
	Extends bool
	// MayEvict tells the running pods that such another scheduler would evict. With nil, it evicts none.
	MayEvict func(*cluster.Pod) bool
	// Scoring, when set, is how such another scheduler chooses a pod's node, so that a gang's packing is doubted here.
	Scoring *Scoring
	// DomainKey, when set, is a TopologyKey that is no node label. Domains returns those of a view.
	DomainKey string
	Domains   func(*cluster.View) *cluster.Domains
}

// Request is pods that need nodes.
type Request struct {
	Options
	Demands []Demand
	// IgnorePod, when set, tells the pods that do not count: the object's own, or those that a queue would evict.
	IgnorePod func(*cluster.Pod) bool
	// OtherScheduler leaves out what only kube-scheduler is known to honor.
	OtherScheduler bool
	// Scheduler is nil for kube-scheduler, and for one that is not modelled.
	Scheduler *Scheduler

	// relaxed are the premises whose constraints are left out, to see whether a Never depends on them.
	relaxed diag.Premise
}

// hasOwnAlgorithm reports whether a modelled scheduler chooses nodes and victims in its own way.
func (r Request) hasOwnAlgorithm() bool { return r.Scheduler != nil && !r.Scheduler.Extends }

// Outcome is what placement comes to, from the best.
type Outcome int

const (
	// Fits means now, by preemption where there are Victims.
	Fits Outcome = iota
	// NeedsScaleUp means once pools have added the NewNodes.
	NeedsScaleUp
	// WaitsForCapacity means once other pods finish or nodes come back.
	WaitsForCapacity
	// Undecided means that no placement was found, and none was ruled out. An assumption says why.
	Undecided
	// Never means that even the best case cannot hold the pods.
	Never
)

// Assignment is some pods of one set on one node.
type Assignment struct {
	Set *workload.PodSet
	// Pod is one of them, as it was placed.
	Pod   *corev1.Pod
	Node  *cluster.Node
	Count int
	// Devices has the DRA claims of each pod, if they have any.
	Devices [][]dra.Allocation
	// Volumes, unless nil, has for each of them what its unbound claims take.
	Volumes [][]cluster.PlannedVolume
	// Shares, unless nil, has the parts of GPUs that each gets. OpenedGPUs are the IDs of those that were whole before.
	Shares     [][]cluster.GPUShare
	OpenedGPUs []string
}

// CountPods returns how many pods the assignments give a node.
func CountPods(assignments []Assignment) (pods int64) {
	for _, assignment := range assignments {
		pods += int64(assignment.Count)
	}
	return pods
}

// Result is an outcome with its evidence. Report turns it into words.
type Result struct {
	Outcome Outcome
	// Assignments is one way to place the pods, for Fits and NeedsScaleUp. The scheduler may choose another.
	Assignments []Assignment
	Victims     []*cluster.Pod
	// NewNodes are the nodes that do not exist yet. With no Assignments, they come once other pods have finished.
	NewNodes    []*cluster.Node
	Assumptions []diag.Assumption
	// OneOfSeveral marks a Never that is one of several which must all hold, so that solving it again proves nothing.
	OneOfSeveral bool

	problem *problem
	// shortfalls are the sets of which the work starts with fewer pods than it asks for.
	shortfalls []shortfall
}

// AtOnce returns what comes of the pods as soon as they are made, on the nodes that there are. kube-scheduler takes
// them one by one, so the first of a gang that must wait hold room too.
func (r Result) AtOnce() Result {
	p := r.problem
	switch {
	case r.Outcome == Fits:
		return r
	case p == nil || p.request.OtherScheduler || p.request.Scheduler != nil || len(p.groups) == 0 ||
		len(p.groups) == 1 && p.groups[0].Count == 1:
		return Result{Outcome: r.Outcome}
	}
	partial := p.fillInOrder(false).fitting()
	partial.Outcome = r.Outcome
	return partial
}

// Interacts reports whether more than amounts decides where the pods go, or where others may.
func (d Demand) Interacts() bool {
	spec := &cmp.Or(d.Pod, d.Set.Pod).Spec
	return d.TopologyKey != "" || len(d.Slices) > 0 || d.Set.Exclusive.TopologyKey != "" ||
		spec.Affinity != nil && (spec.Affinity.PodAffinity != nil || len(cluster.RequiredAntiAffinity(spec)) > 0) ||
		len(spec.TopologySpreadConstraints)+len(spec.ResourceClaims)+len(cluster.HostPorts(spec)) > 0 ||
		slices.ContainsFunc(spec.Volumes, cluster.HasClaim)
}

// ProvedNever reports whether the outcome is Never, and placement itself has no doubt of it.
func (r Result) ProvedNever() bool {
	return r.Outcome == Never && !diag.Weakened(r.Assumptions).Overlaps(neverRestsOn)
}

// neverRestsOn are the premises of every Never, whichever filter is to blame.
const neverRestsOn = diag.KnownNodes | diag.PodAffinity | diag.RunsHere

// problem is a request made ready for placing.
type problem struct {
	workload.Context
	request Request
	groups  []*podGroup
	// preemptBelow is the lowest priority of the pods: they can preempt those below it.
	// For a class that is not known, it is the most that it could be.
	preemptBelow int64
	// nominated is the room, by node, that the scheduler keeps for pods that have preempted and are not bound yet.
	nominated   map[int32]cluster.Amounts
	assumptions []diag.Assumption
	// thinVolumes takes a new volume as using none of the room that its class reports.
	thinVolumes bool
	// growth and offers are set by readGrowth.
	growth cluster.Growth
	offers map[*podGroup]*groupOffers
	// doubtful is the offer that keeps a Never from being a proof, or nil.
	doubtful *offer
}

// noPreemption is a priority that is above no pod's.
const noPreemption = math.MinInt64

func newProblem(ctx workload.Context, request Request) *problem {
	request.OtherScheduler = request.OtherScheduler || request.LeftToScheduler
	p := &problem{Context: ctx, request: request, preemptBelow: math.MaxInt64}
	// What runs on the nodes decides, so it is recorded if it is not known.
	cluster.RequireKnown[corev1.Pod](ctx.Cluster, "")
	for i, demand := range request.Demands {
		if demand.Count <= 0 {
			continue
		}
		group := p.newPodGroup(i, demand)
		p.groups = append(p.groups, group)
		spec := &group.Pod.Spec
		if spec.NodeName != "" || ptr.Deref(spec.PreemptionPolicy, "") == corev1.PreemptNever {
			p.preemptBelow = noPreemption
		} else if group.Set.PriorityKnown() {
			p.preemptBelow = min(p.preemptBelow, int64(ptr.Deref(spec.Priority, 0)))
		}
	}
	if request.hasOwnAlgorithm() {
		p.preemptBelow = noPreemption
		if request.Scheduler.MayEvict != nil {
			p.preemptBelow = math.MaxInt32 + 1
		}
	}
	p.reserveForNominated()
	return p
}

// evicts reports whether a running pod gives way once those below some priority do.
func (p *problem) evicts(pod *cluster.Pod, below int64) bool {
	return int64(pod.Priority) < below && (!p.request.hasOwnAlgorithm() || p.request.Scheduler.MayEvict(pod))
}

type nominatedPods []*cluster.Pod

// reserveForNominated mirrors addGENominatedPods, k8s.io/kubernetes@v1.36.3 pkg/scheduler/framework/runtime:
// a nominated pod counts on its node against pods of the same or a lower priority.
func (p *problem) reserveForNominated() {
	if len(p.Cluster.Unbound) == 0 {
		return
	}
	nominated := cluster.Derived(p.Cluster, func(view *cluster.View) nominatedPods {
		notNominated := func(pod *cluster.Pod) bool { return pod.NominatedNodeName == "" }
		return slices.DeleteFunc(slices.Clone(view.Unbound), notNominated)
	})
	for _, pod := range nominated {
		node, exists := p.Cluster.Position(pod.NominatedNodeName)
		yields := func(g *podGroup) bool { return ptr.Deref(g.Pod.Spec.Priority, 0) <= pod.Priority }
		if !exists || p.ignores(pod) || !slices.ContainsFunc(p.groups, yields) {
			continue
		}
		if p.nominated == nil {
			p.nominated = map[int32]cluster.Amounts{}
		}
		p.nominated[int32(node)] = p.nominated[int32(node)].Add(pod.Requests...)
	}
}

func (p *problem) ignores(pod *cluster.Pod) bool {
	return p.request.IgnorePod != nil && p.request.IgnorePod(pod)
}

func (p *problem) ignoresBoundPods() bool {
	return p.request.IgnorePod != nil && !p.request.IgnoresOnlyPending
}

func (p *problem) assume(weakens diag.Premise, reason string) {
	p.assumeThat(weakens, diag.Assumption{Reason: reason})
}

func (p *problem) assumeThat(weakens diag.Premise, assumption diag.Assumption) {
	assumption.Weakens, assumption.NoteRule, assumption.WarningRule = weakens, placementUnknown.Name, noNodeYet.Name
	if !slices.Contains(p.assumptions, assumption) {
		p.assumptions = append(p.assumptions, assumption)
	}
}

// Place decides a request all of whose pods must have nodes at once.
func Place(ctx workload.Context, request Request) Result {
	p := newProblem(ctx, request)
	return p.finish(p.solve())
}

func (p *problem) finish(result Result) Result {
	priorityUnknown := func(g *podGroup) bool { return !g.Set.PriorityKnown() }
	if len(result.Victims) > 0 && slices.ContainsFunc(p.groups, priorityUnknown) {
		p.assume(diag.StartsNow, "it fits only by preemption, and the value of its PriorityClass is not known")
	}
	p.assumeDevices()
	if result.Outcome == Fits {
		p.assumeFirstPodsLandWell()
		p.assumeOthersCanFollow()
		p.assumeVirtualNodesTake(result.Assignments)
	}
	p.weighVolumes(result.Outcome)
	result.problem, result.Assumptions = p, p.assumptions
	return result
}

const searchCutShort = "no way to place all pods together was found, but one may exist"

func (p *problem) solve() Result {
	if !cluster.Known[corev1.Node](p.Cluster, "") {
		cluster.RequireKnown[corev1.Node](p.Cluster, "")
		return Result{Outcome: Undecided}
	}
	if p.request.OnlyNow {
		switch p.fitsByCount() {
		case yes:
			return Result{Outcome: Fits}
		case no:
			return Result{Outcome: WaitsForCapacity}
		case maybe:
		}
	}
	now, fitsNow := p.pack(p.current())
	if fitsNow == yes {
		return now.fitting()
	} else if p.request.OnlyNow {
		return Result{Outcome: WaitsForCapacity}
	}
	fitsEver := p.fitsEver(p.Cluster)
	if result, ok := p.scaleUp(fitsEver != yes); ok {
		return result
	}
	switch {
	case fitsEver == maybe, fitsEver == yes && fitsNow == maybe:
		p.assume(diag.Starts, searchCutShort)
		return Result{Outcome: Undecided}
	case fitsEver == yes, p.awaitsAffinityTarget():
		return Result{Outcome: WaitsForCapacity}
	}
	p.assumeNoOtherNodes()
	p.assumeNoOtherDevices()
	p.assumeNoOtherDomains()
	return Result{Outcome: Never}
}

func (p *problem) current() scenario  { return scenario{view: p.Cluster} }
func (p *problem) bestCase() scenario { return scenario{view: p.Cluster, best: true} }

// fitsEver packs the best case of a view. Pods that the request has affinity to may stay or go, whichever helps.
func (p *problem) fitsEver(view *cluster.View) feasibility {
	_, fits := p.pack(scenario{view: view, best: true})
	if fits != yes && p.hasPodAffinity() {
		_, beside := p.pack(scenario{view: view, best: true, keepAffinityTargets: true})
		fits = max(fits, beside)
	}
	return fits
}

// MaxPlaceable returns how many of the request's pods get nodes, each demand in turn: now, or in the best case.
// Pools that could grow are left out.
func MaxPlaceable(ctx workload.Context, request Request, best bool) []int {
	a := newProblem(ctx, request).fillInOrder(best)
	counts := make([]int, len(request.Demands))
	for _, g := range a.states {
		counts[g.index] = g.placed
	}
	return counts
}

// fillInOrder places as many pods of each group as fit, and does not mind those that do not.
func (p *problem) fillInOrder(best bool) *attempt {
	a := p.newAttempt(scenario{view: p.Cluster, best: best, keepAffinityTargets: best && p.hasPodAffinity()}, p.groups)
	for _, g := range a.states {
		a.fill(g, g.Count)
	}
	return a
}

// Eligible returns the nodes that a set's pods could use once these are free and in service: they pass the filters
// that do not depend on other pods, and offer its devices. Members of a class agree in the given labels too.
func Eligible(ctx workload.Context, demand Demand, labels ...string) []cluster.NodeClass {
	ctx.Cluster = ctx.Cluster.Unrecorded()
	p := &problem{Context: ctx, request: Request{OtherScheduler: true}}
	group := p.newPodGroup(0, demand)
	group.keys = append(group.keys, labels...)
	return p.newAttempt(p.bestCase(), []*podGroup{group}).states[0].classes
}
