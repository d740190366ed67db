// Package placement finds out whether pods would get nodes, as kube-scheduler would decide.
// One placer works on two views: the cluster now, and its best case, with other workloads gone and nodes back.
package placement

import (
	"math"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// Demand is some pods of one set.
type Demand struct {
	Set *workload.PodSet
	// Pod, when set, stands in for the set's own: it has a Kueue flavor's selector and tolerations too.
	Pod   *corev1.Pod
	Count int
	// TopologyKey, when set, is a node label of which all these pods' nodes must have one value.
	TopologyKey string
}

// Request is pods that must all have nodes at once.
type Request struct {
	Demands []Demand
	// IgnorePod, when set, tells the pods that do not count: the object's own, or those that Kueue would evict.
	IgnorePod func(*cluster.Pod) bool
	// Reserved is room, by node name, that is free but spoken for.
	Reserved map[string]cluster.Amounts
	// AvoidUnhealthyGPUs keeps GPU pods off nodes with a GPU fault, until these recover.
	AvoidUnhealthyGPUs bool
	// AssumeRecovery takes no cause that can pass as proof: a failed GPU, a device plugin that restarts, a neighbour yet to come.
	AssumeRecovery bool
	// OtherScheduler leaves out what only kube-scheduler is known to honour.
	OtherScheduler bool
}

// Outcome is what placement comes to.
type Outcome int

const (
	// Fits means now, by preemption where there are Victims.
	Fits Outcome = iota
	// NeedsScaleUp means once the Pools have added nodes.
	NeedsScaleUp
	// WaitsForCapacity means once other pods finish or nodes come back.
	WaitsForCapacity
	// Unsure means that there is no proof either way, for the reason in Doubt.
	Unsure
	// Never means proof that even the best case cannot hold the pods.
	Never
)

// Assignment is some pods of one demand on one node.
type Assignment struct {
	// Demand is an index into the request's Demands.
	Demand int
	Node   *cluster.Node
	Count  int
}

// Result is an outcome with its evidence. The reasons stay numbers until Report prints them.
type Result struct {
	Outcome Outcome
	// Assignments is one way to place the pods when they fit. The scheduler may choose another.
	Assignments []Assignment
	Victims     []*cluster.Pod
	Pools       []string
	Doubt       string
	// NoNodeNow is set when the nodes that exist could never hold the pods, whatever the outcome.
	NoNodeNow bool

	problem *problem
}

// problem is a request made ready for placing.
type problem struct {
	Request
	workload.Context
	shapes []*shape
	// priority is the lowest of the pods': they can preempt those below it.
	priority int64
	// priorityKnown is false when priority is only the most that it could be.
	priorityKnown bool
	// doubtIfFits and doubtIfNot say why that result would be no proof.
	doubtIfFits, doubtIfNot string
}

// noEviction is a priority that is above no pod's.
const noEviction = math.MinInt64

func newProblem(ctx workload.Context, request Request) *problem {
	p := &problem{Request: request, Context: ctx, priority: math.MaxInt64, priorityKnown: true}
	for i, demand := range request.Demands {
		if demand.Count <= 0 {
			continue
		}
		s := p.newShape(i, demand)
		p.shapes = append(p.shapes, s)
		switch spec := &s.Pod.Spec; {
		case spec.NodeName != "" || spec.PreemptionPolicy != nil && *spec.PreemptionPolicy == corev1.PreemptNever:
			p.priority = noEviction
		case !s.Set.PriorityKnown:
			p.priorityKnown = false
		case spec.Priority != nil:
			p.priority = min(p.priority, int64(*spec.Priority))
		default:
			p.priority = min(p.priority, 0)
		}
	}
	if refusal := ctx.Cluster.Coverage(kinds.For[corev1.Pod]()).ListError; !cluster.RequireKnown[corev1.Pod](ctx.Cluster, "") && refusal != "" {
		p.doubtIfFits = "the nodes are large enough, but what runs on them could not be read"
	}
	return p
}

// Place decides a request.
func Place(ctx workload.Context, request Request) Result {
	p := newProblem(ctx, request)
	result := p.solve()
	result.problem = p
	switch {
	case result.Outcome == Never && p.doubtIfNot != "":
		result.Outcome, result.Doubt = Unsure, p.doubtIfNot
	case result.Outcome == Fits && p.doubtIfFits != "":
		result.Outcome, result.Doubt = Unsure, p.doubtIfFits
	}
	return result
}

const noPacking = "no way to place all pods together was found, but one may exist"

func (p *problem) solve() Result {
	if !cluster.RequireKnown[corev1.Node](p.Cluster, "") {
		return Result{Outcome: Unsure, Doubt: "the cluster's nodes are not known"}
	}
	now, fitsNow := p.pack(p.asItIs())
	if fitsNow == yes {
		result := Result{Outcome: Fits, Assignments: now.result(), Victims: now.victims()}
		if len(result.Victims) > 0 && !p.priorityKnown {
			return Result{Outcome: Unsure, Doubt: "it fits only by preemption, and the value of its PriorityClass is not known"}
		}
		return result
	}

	fitsEver := p.fitsEver(p.Cluster)
	growth := p.Cluster.Growth(p.Policy)
	if pools := p.growing(growth, fitsEver != yes); len(pools) > 0 {
		return Result{Outcome: NeedsScaleUp, Pools: pools, NoNodeNow: fitsEver == no}
	}
	switch {
	case fitsEver == maybe, fitsEver == yes && fitsNow == maybe:
		return Result{Outcome: Unsure, Doubt: noPacking}
	case fitsEver == yes:
		return Result{Outcome: WaitsForCapacity}
	}
	if doubt := p.unforeseen(growth); doubt != "" {
		return Result{Outcome: Unsure, Doubt: doubt, NoNodeNow: true}
	}
	if p.awaitsNeighbour() {
		return Result{Outcome: WaitsForCapacity}
	}
	return Result{Outcome: Never, NoNodeNow: true}
}

func (p *problem) asItIs() terms   { return terms{view: p.Cluster} }
func (p *problem) bestCase() terms { return terms{view: p.Cluster, best: true} }

// fitsEver packs the best case of a view. Pods that the request must be near may stay or go, whichever helps.
func (p *problem) fitsEver(view *cluster.View) answer {
	_, fits := p.pack(terms{view: view, best: true})
	if fits != yes && p.needsNeighbours() {
		_, beside := p.pack(terms{view: view, best: true, neighboursStay: true})
		fits = max(fits, beside)
	}
	return fits
}

// MaxPlaceable returns how many of the request's pods get nodes, each demand in turn: now, or in the best case.
// Pools that could grow are left out.
func MaxPlaceable(ctx workload.Context, request Request, best bool) []int {
	p := newProblem(ctx, request)
	b := p.newBoard(terms{view: ctx.Cluster, best: best, neighboursStay: best && p.needsNeighbours()}, p.shapes)
	counts := make([]int, len(request.Demands))
	for _, piece := range b.pieces {
		counts[piece.index] = b.fill(piece, piece.Count)
	}
	return counts
}
