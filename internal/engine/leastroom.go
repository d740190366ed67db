package engine

import (
	"math"
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
)

// unplacedPods are like pods that a batch has submitted, and that its plans give no node.
type unplacedPods struct {
	requests cluster.Amounts
	count    int64
}

func (plan *Plan) unplacedPods() (unplaced []unplacedPods) {
	for _, set := range plan.pass.Workload.Sets {
		if left := int(set.Count) - plan.placed(set.Name); left > 0 && set.Requests.Any(cluster.IsGPU) {
			unplaced = append(unplaced, unplacedPods{set.Requests, int64(left)})
		}
	}
	return unplaced
}

// hasRoomWhereverOthersLand reports whether a plan's GPU pods fit on whichever of their nodes the scheduler puts
// the pods that were planned before them. It breaks ties at random, so the nodes of those plans are only one way.
// Another way may also make room for the unplaced pods, which then take it.
func hasRoomWhereverOthersLand(plan *Plan, unplaced []unplacedPods) bool {
	seen := map[string]bool{}
	for _, assignment := range plan.Pods {
		set := assignment.Set
		if at := set.Requests.Index(cluster.IsGPU); at >= 0 && !seen[set.Name] {
			seen[set.Name] = true
			nodes := placement.Eligible(plan.pass.Context, placement.Demand{Set: set, Pod: assignment.Pod})
			if leastRoom(plan, unplaced, nodes, set.Requests[at]) < min(int64(plan.placed(set.Name)), int64(set.Needed)) {
				return false
			}
		}
	}
	return true
}

// leastRoom returns for how many pods some nodes have GPUs, with the planned pods on them spread in the worst way.
func leastRoom(plan *Plan, unplaced []unplacedPods, classes []cluster.NodeClass, each cluster.Amount) int64 {
	view := plan.pass.Cluster
	// spoilable is for how many pods the planned ones can take the room. costs has the GPUs that it takes, for each.
	var planned, late, spoilable int64
	var costs []int64
	// mostFree is what the best node has without the planned pods, and allFree what all have with them.
	var mostFree, allFree int64
	// A node with very many shares of GPUs does not make the list long.
	const maxPerNode = 64
	for _, class := range classes {
		for _, node := range class.Members {
			free := view.Nodes[node].Allocatable.Of(each.Name) - view.Usages[node].Used.Of(each.Name)
			allFree += max(free, 0)
			for _, pod := range view.Usages[node].Pods {
				if gpus := pod.Requests.Of(each.Name); pod.Planned {
					free, planned, spoilable = free+gpus, planned+gpus, spoilable+(gpus+each.Value-1)/each.Value
				}
			}
			mostFree = max(mostFree, free)
			for cost, pods := free%each.Value+1, min(free/each.Value, maxPerNode); pods > 0; cost, pods = each.Value, pods-1 {
				costs = append(costs, cost)
			}
		}
	}
	if planned == 0 {
		return math.MaxInt64
	}
	for _, pods := range unplaced {
		if gpus := pods.requests.Of(each.Name); gpus > 0 && gpus <= mostFree {
			count := min(pods.count, allFree/gpus)
			late, spoilable = late+count*gpus, spoilable+count*((gpus+each.Value-1)/each.Value)
		}
	}
	planned += late
	slices.Sort(costs)
	for ; len(costs) > 0 && spoilable > 0 && planned >= costs[0]; spoilable-- {
		planned, costs = planned-costs[0], costs[1:]
	}
	return int64(len(costs))
}
