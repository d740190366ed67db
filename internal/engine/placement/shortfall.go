package placement

import (
	"slices"
	"sort"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/autoscaler"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// shortfall is a set of which the work begins with fewer pods than it asks for.
type shortfall struct {
	demand Demand
	// never is the proof that not one of its pods can be placed. Where it is nil, placed of them fit now.
	never  *problem
	placed int
	// inBestCase returns how many the emptied cluster holds.
	inBestCase func() int
}

// findShortfalls looks at the pods of one stage. For work that starts now, it also returns the fullest placement
// that it finds: the needed pods of each set first, and then the rest.
func findShortfalls(ctx workload.Context, request Request, startsNow bool) (shortfalls []shortfall, fullest *Result) {
	stage := request.Demands
	hopeless := map[*workload.PodSet]bool{}
	for _, demand := range stage {
		if demand.Count == 0 || demand.Set.Needed > 0 || demand.Set.OwnedByOther {
			continue
		}
		one := request
		one.Demands = []Demand{{Set: demand.Set, Pod: demand.Pod, Count: 1}}
		if result := Place(ctx, one); result.ProvedNever() {
			hopeless[demand.Set] = true
			shortfalls = append(shortfalls, shortfall{demand: demand, never: result.problem})
		}
	}
	if !startsNow {
		return shortfalls, nil
	}
	request.Demands = neededFirst(stage)
	p := newProblem(ctx, request)
	now := p.fillInOrder(false)
	var short []shortfall
	for _, demand := range stage {
		if placed := now.placedOf(demand.Set); placed < demand.Count && !hopeless[demand.Set] && !demand.Set.OwnedByOther {
			inBestCase := func() int { return p.fillInOrder(true).placedOf(demand.Set) }
			short = append(short, shortfall{demand: demand, placed: placed, inBestCase: inBestCase})
		}
	}
	if len(short) > 0 && len(stage) > 1 {
		// Greedy filling can miss a packing of several sets.
		request.Demands = stage
		whole := newProblem(ctx, request)
		if a, fits := whole.pack(whole.current()); fits == yes {
			return shortfalls, new(a.fitting())
		}
	}
	return append(shortfalls, short...), new(now.fitting())
}

// neededFirst splits the demands of several sets, so that no set's extra pods take the room that another needs.
func neededFirst(demands []Demand) []Demand {
	if len(demands) == 1 {
		return demands
	}
	var first, rest []Demand
	for _, demand := range demands {
		needed := demand.needed()
		demand.Count -= needed.Count
		first, rest = append(first, needed), append(rest, demand)
	}
	return append(first, rest...)
}

func (a *attempt) placedOf(set *workload.PodSet) (placed int) {
	for _, g := range a.states {
		if g.Set == set {
			placed += g.placed
		}
	}
	return placed
}

func (s shortfall) report(p *rules.Pass) {
	set := s.demand.Set
	if s.never != nil {
		finding := explainBestCase(p, s.never).Notef("the workload starts without these pods, and they stay pending")
		fewerFit.Classify(finding, p.Policy)
		return
	}
	finding := p.ReportAs(fewerFit, set.CountPath, "only %d of the %s %s now",
		s.placed, diag.Count(s.demand.Count, set.Role()+"pod"), diag.Verb(s.placed, "fits", "fit"))
	if s.placed == 0 {
		finding.Message = "no " + set.Role() + "pod fits now beside the other pods"
	}
	if set.Exclusive.TopologyKey != "" {
		finding.Message += ", as " + exclusiveText(set)
	}
	if autoscaler.GrowthOf(p.Cluster, p.Policy).MayAddNodes() {
		finding.Notef("the rest wait for other pods to finish, or for new nodes")
	} else if ever := s.inBestCase(); ever == 0 {
		finding.Notef("even when the cluster is empty, it waits for the workload's other pods to finish")
	} else if ever < s.demand.Count {
		finding.Notef("even when empty, the cluster holds only %d at a time", ever)
	} else {
		finding.Notef("the rest wait for other pods to finish")
	}
}

// reportShortGroups warns when the first of a workload's Groups fits, and not all of them.
func reportShortGroups(p *rules.Pass, request Request) {
	all, groups := request.Demands, int(p.Workload.Groups)
	fitting := sort.Search(groups, func(n int) bool {
		request.Demands = slices.Clone(all)
		for i, demand := range all {
			request.Demands[i].Count = int(min(int64(demand.Set.Needed)*int64(n+1), int64(demand.Count)))
		}
		_, fits := fitsGreedily(p.Context, request)
		return n > 0 && !fits
	})
	if fitting < groups {
		finding := p.ReportAs(fewerFit, workload.SpecPath.Child("replicas"),
			"only %d of the %d groups %s now", fitting, groups, diag.Verb(fitting, "fits", "fit"))
		if set := all[len(all)-1].Set; set.Exclusive.TopologyKey != "" {
			finding.Message += ", as " + exclusiveText(set)
		}
	}
}
