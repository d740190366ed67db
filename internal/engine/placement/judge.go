package placement

import (
	"slices"
	"sort"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// OwnPods returns the test for the running pods of the object itself, or nil when it has none.
func OwnPods(p *rules.Pass) func(*cluster.Pod) bool {
	owns := p.Workload.Owns
	if owns == nil {
		return nil
	}
	return func(pod *cluster.Pod) bool { return pod.Namespace == p.Namespace && owns(pod) }
}

func newRequest(p *rules.Pass, demands []Demand) Request {
	return Request{Demands: demands, IgnorePod: OwnPods(p), OtherScheduler: p.Workload.Scheduler != ""}
}

// Judge places a workload that no queue manages, and reports what comes of it.
func Judge(p *rules.Pass) {
	w := p.Workload
	if !w.EveryNode && !slices.ContainsFunc(w.Sets, func(set *workload.PodSet) bool { return set.Stage != 0 }) {
		// Most workloads fit whole, and then one attempt answers all.
		if result := placeNow(p.Context, newRequest(p, demands(w.Sets, asked))); result.Outcome == Fits {
			Report(p, result)
			return
		}
	}
	worst := Result{Outcome: -1}
	for _, group := range w.Together(needed) {
		result := Place(p.Context, newRequest(p, demands(group, needed)))
		if w.EveryNode && result.NoNodeNow && !result.problem.selectsAnyNode() {
			p.ReportAs(fits, nil, "no node is meant for it now, so it makes no pods")
			return
		}
		if result.Outcome > worst.Outcome {
			worst = result
		}
	}
	if worst.problem == nil {
		worst = Place(p.Context, newRequest(p, nil))
	}
	Report(p, worst)
	switch startsNow := worst.Outcome == Fits && w.Scheduler == ""; {
	case w.Groups > 1 && startsNow:
		reportShortGroups(p)
	case worst.Outcome != Never && !worst.NoNodeNow && !w.EveryNode:
		reportShortSets(p, startsNow)
	}
}

// selectsAnyNode reports whether some node is meant for the first demand, whatever its room.
func (p *problem) selectsAnyNode() bool {
	return len(p.newBoard(p.bestCase(), p.shapes).pieces[0].classes) > 0
}

func asked(set *workload.PodSet) int32  { return set.Count }
func needed(set *workload.PodSet) int32 { return set.Needed }

func demands(sets []*workload.PodSet, count func(*workload.PodSet) int32) []Demand {
	list := make([]Demand, len(sets))
	for i, set := range sets {
		list[i] = Demand{Set: set, Count: int(count(set)), TopologyKey: set.TopologyKey}
	}
	return list
}

// placeNow is the first step of Place alone. Any outcome but Fits only means "not now".
func placeNow(ctx workload.Context, request Request) Result {
	p := newProblem(ctx, request)
	if p.doubtIfFits == "" && p.priorityKnown && cluster.Known[corev1.Node](ctx.Cluster, "") {
		b := p.newBoard(p.asItIs(), p.shapes)
		if _, complete := b.fillAll(); complete {
			return Result{Outcome: Fits, Assignments: b.result(), Victims: b.victims(), problem: p}
		}
	}
	return Result{Outcome: Unsure}
}

// reportShortGroups warns when the first group fits, and not all of them.
func reportShortGroups(p *rules.Pass) {
	w := p.Workload
	now := sort.Search(int(w.Groups), func(groups int) bool {
		oneMore := demands(w.Sets, func(set *workload.PodSet) int32 {
			return int32(min(int64(set.Needed)*int64(groups+1), int64(set.Count)))
		})
		return groups > 0 && placeNow(p.Context, newRequest(p, oneMore)).Outcome != Fits
	})
	if now < int(w.Groups) {
		p.ReportAs(fewerFit, workload.SpecPath.Child("replicas"), "only %d of the %d groups fit now", now, w.Groups)
	}
}

// reportShortSets warns of sets that start with fewer pods than they ask for.
func reportShortSets(p *rules.Pass, startsNow bool) {
	for _, set := range p.Workload.Sets {
		if set.Count <= set.Needed || set.OwnedByOther {
			continue
		}
		if set.Needed == 0 {
			if one := Place(p.Context, newRequest(p, []Demand{{Set: set, Count: 1}})); one.Outcome == Never {
				fewerFit.Classify(Report(p, one).Notef("the work begins without these pods, and they stay pending"), p.Policy)
				continue
			}
		}
		if !startsNow {
			continue
		}
		// The set comes last, so that it gets what the others leave.
		peers := slices.DeleteFunc(slices.Clone(p.Workload.Sets), func(other *workload.PodSet) bool {
			return other == set || other.Stage != set.Stage
		})
		request := newRequest(p, append(demands(peers, needed), Demand{Set: set, Count: int(set.Count)}))
		now := MaxPlaceable(p.Context, request, false)[len(peers)]
		if now >= int(set.Count) {
			continue
		}
		finding := p.ReportAs(fewerFit, set.CountPath, "only %d of the %s fit now", now, diag.Count(set.Count, role(set)+"pod"))
		if growth := p.Cluster.Growth(p.Policy); len(growth.Pools) > 0 || growth.UnknownAutoscaler != "" {
			finding.Notef("the rest wait for other pods to finish, or for new nodes")
		} else if ever := MaxPlaceable(p.Context, request, true)[len(peers)]; ever < int(set.Count) {
			finding.Notef("the emptied cluster holds %d at a time", ever)
		} else {
			finding.Notef("the rest wait for other pods to finish")
		}
	}
}

// role returns a set's name with a space after it, or "" for a workload's only set.
func role(set *workload.PodSet) string {
	if set.Name == "main" || set.Name == "" {
		return ""
	}
	return set.Name + " "
}
