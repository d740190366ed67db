// Package gang has what the schedulers share that bind a group's pods all at once: which pods make up its minimum,
// what they request, and where they would go.
package gang

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue"
	"github.com/willrun/willrun/internal/engine/queue/quota"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Gang is the pods of a workload, as one scheduler sees them. It has its own copies of their sets and pods.
type Gang struct {
	// Request has a demand for each set. Its Set.Needed starts as what the work itself needs, and may be raised.
	placement.Request
	// MinMember is how many pods, of whichever sets, the scheduler binds at once. Up to 1, it adds nothing to Needed.
	MinMember int32

	written *workload.Workload
}

// New takes the pods that a queue.Scheduler is given.
func New(w *workload.Workload, pods placement.Request, scheduler placement.Scheduler) *Gang {
	pods.Scheduler, pods.OtherScheduler, pods.Demands = &scheduler, false, slices.Clone(pods.Demands)
	for i := range pods.Demands {
		demand := &pods.Demands[i]
		demand.Set, demand.Pod = new(*demand.Set), new(*cmp.Or(demand.Pod, demand.Set.Pod))
		demand.Set.Needed = min(demand.Set.Needed, int32(demand.Count))
	}
	return &Gang{Request: pods, written: w}
}

// Size returns how many pods there are.
func (g *Gang) Size() (pods int64) {
	for _, demand := range g.Demands {
		pods += int64(demand.Count)
	}
	return pods
}

// Annotate marks the pods, so that a view with the plan applied shows their group.
func (g *Gang) Annotate(key, value string) {
	for _, demand := range g.Demands {
		demand.Pod.Annotations = labels.Merge(demand.Pod.Annotations, labels.Set{key: value})
	}
}

// KeepTo keeps the pods to the nodes that the scheduler sees. A finding about that lands at a path, with why as a note.
func (g *Gang) KeepTo(at *field.Path, why string, requirements ...corev1.NodeSelectorRequirement) {
	for _, demand := range g.Demands {
		if cluster.RequiredNodeAffinity(&demand.Pod.Spec) == nil {
			origin := workload.Origin{InPod: "spec.affinity.nodeAffinity", Written: at, Added: true, Why: why}
			demand.Set.Origins = append(slices.Clip(demand.Set.Origins), origin)
		}
		workload.Require(&demand.Pod.Spec, requirements...)
	}
}

// RequireDomain keeps all pods in one domain of a node label, and of the levels above it.
func (g *Gang) RequireDomain(key string, parentKeys ...string) {
	for i := range g.Demands {
		demand := &g.Demands[i]
		demand.TopologyKey, demand.ParentKeys, demand.TopologyGroup = key, parentKeys, 1
	}
}

// Requests returns what some pods of each demand request in all.
func (g *Gang) Requests(counts []int32) (sum cluster.Amounts) {
	for i, demand := range g.Demands {
		for _, each := range demand.Set.Requests {
			before := sum.Of(each.Name)
			sum = sum.Add(cluster.Amount{
				Name: each.Name, Value: quota.Plus(before, quota.Times(each.Value, counts[i])) - before,
			})
		}
	}
	return sum
}

// Workload returns the workload with some pods of each demand as those that it needs.
func (g *Gang) Workload(counts []int32) *workload.Workload {
	w := *g.written
	w.Gang, w.Sets = w.Gang || g.MinMember > 1, make([]*workload.PodSet, len(g.Demands))
	for i, demand := range g.Demands {
		w.Sets[i] = new(*demand.Set)
		w.Sets[i].Needed = counts[i]
		if g.MinMember > 1 {
			w.Sets[i].Stage = 0
		}
	}
	return &w
}

// PlaceMinimum finds nodes for one of the Minimums, and for as many of the other pods as fit beside it.
func (g *Gang) PlaceMinimum(ctx workload.Context, counts []int32) placement.Result {
	w, request := g.Workload(counts), g.Request
	request.Demands = slices.Clone(g.Demands)
	for i := range request.Demands {
		request.Demands[i].Set = w.Sets[i]
	}
	return placement.PlaceWorkload(ctx, w, request)
}

// Place returns the best outcome among some Minimums, and the one that has it. all says that there are no others.
func (g *Gang) Place(ctx workload.Context, minimums [][]int32, all bool) (best placement.Result, counts []int32) {
	var doubts []diag.Assumption
	for i, minimum := range minimums {
		result := g.PlaceMinimum(ctx, minimum)
		if i == 0 || result.Outcome < best.Outcome {
			best, counts = result, minimum
		}
		if best.Outcome == placement.Fits {
			return best, counts
		}
		doubts = append(doubts, result.Assumptions...)
	}
	if best.Outcome != placement.Never {
		return best, counts
	}
	best.Assumptions, best.OneOfSeveral = doubts, len(minimums) > 1
	if !all {
		if needed := g.PlaceMinimum(ctx, g.Needed()); needed.Outcome == placement.Never {
			return needed, g.Needed()
		}
		best.Assumptions = append(best.Assumptions, diag.Assumption{
			Reason: "other pods than those that were tried may make up the gang's minimum", Weakens: diag.Prediction,
		})
	}
	return best, counts
}

// Decision returns what the engine needs of a result. The pods of other objects are left to those.
func (g *Gang) Decision(result placement.Result, counts []int32) queue.Decision {
	w := g.Workload(counts)
	w.Sets = w.Sets[:min(len(w.Sets), len(g.written.Sets))]
	if len(g.Demands) > len(w.Sets) {
		isOthers := func(a placement.Assignment) bool { return a.Set.OwnedByOther }
		result.Assignments = slices.DeleteFunc(slices.Clone(result.Assignments), isOthers)
	}
	return queue.Decision{Workload: w, Placement: &result}
}

// Peak returns the most that some pods of each demand request at one time.
func (g *Gang) Peak(counts []int32) (peak cluster.Amounts) {
	if len(counts) == 1 || g.MinMember > 1 {
		return g.Requests(counts)
	}
	w := g.Workload(counts)
	w.Gang = w.Gang && !w.OrderUnknown
	for _, sets := range w.Together(func(set *workload.PodSet) int32 { return set.Needed }) {
		together := make([]int32, len(counts))
		for _, set := range sets {
			together[slices.Index(w.Sets, set)] = set.Needed
		}
		for _, amount := range g.Requests(together) {
			peak = peak.With(amount.Name, max(amount.Value, peak.Of(amount.Name)))
		}
	}
	return peak
}

// Counts returns how many pods each demand has.
func (g *Gang) Counts() []int32 {
	counts := make([]int32, len(g.Demands))
	for i, demand := range g.Demands {
		counts[i] = int32(demand.Count)
	}
	return counts
}

// IsUniform reports whether any pod could stand in for any other.
func (g *Gang) IsUniform() bool {
	first := g.Demands[0]
	return !slices.ContainsFunc(g.Demands[1:], func(d placement.Demand) bool {
		a, b := &d.Pod.Spec, &first.Pod.Spec
		return !slices.Equal(d.Set.Requests, first.Set.Requests) || !cluster.SameNodes(a, b) ||
			!equality.Semantic.DeepEqual(a.Affinity, b.Affinity) || len(a.TopologySpreadConstraints) > 0 ||
			!slices.Equal(cluster.HostPorts(a), cluster.HostPorts(b)) || len(a.ResourceClaims)+len(b.ResourceClaims) > 0
	})
}

// Only returns the gang with some pods of each demand.
func (g *Gang) Only(counts []int32) *Gang {
	fewer := *g
	fewer.Demands = slices.Clone(g.Demands)
	for i, count := range counts {
		fewer.Demands[i].Count = int(count)
	}
	return &fewer
}

// ReportNodesAlone is for pods whose group or queue is missing or not known, which has been said.
// It adds only what the nodes prove against the pods that the work itself needs.
func (g *Gang) ReportNodesAlone(p *rules.Pass) queue.Decision {
	g.MinMember = 0
	if result := g.PlaceMinimum(p.Context, g.Needed()); result.Outcome == placement.Never {
		placement.Report(p, result)
	}
	return queue.Decision{Workload: g.written}
}

// AllGoTo reports whether a scheduler is the one that chooses the nodes of all of a workload's pods.
func AllGoTo(w *workload.Workload, scheduler string) bool {
	return w.Scheduler == scheduler && !w.EveryNode && len(w.Sets) > 0 &&
		!slices.ContainsFunc(w.Sets, func(set *workload.PodSet) bool {
			// An operator that hands its pods to a scheduler does so for all of them.
			mixed := set.Pod.Spec.SchedulerName != w.Sets[0].Pod.Spec.SchedulerName
			return mixed || set.Pod.Spec.NodeName != ""
		})
}
