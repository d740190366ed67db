package kueuequota

import (
	"math/rand/v2"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

var gpus = flavorResource{"h100", "nvidia.com/gpu"}

// randomTree returns a tree of up to three levels, and its queues. The same seed gives the same quotas.
func randomTree(seed uint64, used func(queue int) int64) (queues []*cohortNode) {
	random := rand.New(rand.NewPCG(seed, 0))
	limit := func() *resource.Quantity {
		if random.IntN(2) == 0 {
			return nil
		}
		return resource.NewQuantity(random.Int64N(6), resource.DecimalSI)
	}
	var grow func(parent *cohortNode, depth int) *cohortNode
	grow = func(parent *cohortNode, depth int) *cohortNode {
		quota := api.ResourceQuota{
			Name: gpus.resource, NominalQuota: *resource.NewQuantity(random.Int64N(8), resource.DecimalSI),
		}
		if parent != nil {
			quota.BorrowingLimit, quota.LendingLimit = limit(), limit()
		}
		n := &cohortNode{parent: parent, quotas: map[flavorResource]resourceQuota{}, groups: []api.ResourceGroup{
			{Flavors: []api.FlavorQuotas{{Name: gpus.flavor, Resources: []api.ResourceQuota{quota}}}},
		}}
		if depth == 0 {
			n.quotas[gpus] = resourceQuota{used: used(len(queues)), ceiling: unlimited}
			queues = append(queues, n)
			return n
		}
		for range 1 + random.IntN(3) {
			n.children = append(n.children, grow(n, random.IntN(depth)))
		}
		return n
	}
	grow(nil, random.IntN(4)).accumulate()
	return queues
}

func idle(int) int64 { return 0 }

func TestAnIdleTreeHasAllThatItCouldGet(t *testing.T) {
	for seed := range uint64(500) {
		for i, queue := range randomTree(seed, idle) {
			if free, potential := new(usageOverlay).available(queue, gpus), queue.potentialAvailable(gpus); free != potential {
				t.Fatalf("seed %d, queue %d: %d are free, and the most is %d", seed, i, free, potential)
			}
		}
	}
}

// Preemption tries out changes on an overlay. They must come to what a tree that is summed afresh says.
func TestChangesToAnOverlayEqualARecount(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 1))
		queues, usage := randomTree(seed, idle), &usageOverlay{}
		used := make([]int64, len(queues))
		for range 20 {
			i := random.IntN(len(queues))
			change := random.Int64N(max(0, usage.available(queues[i], gpus))+used[i]+1) - used[i]
			usage.add(queues[i], quantities{gpus: change}, 1)
			used[i] += change
			for j, recounted := range randomTree(seed, func(queue int) int64 { return used[queue] }) {
				got, want := usage.available(queues[j], gpus), new(usageOverlay).available(recounted, gpus)
				if got != want || got < 0 {
					t.Fatalf("seed %d, usage %v: queue %d has %d free, and %d by a recount", seed, used, j, got, want)
				}
			}
		}
	}
}
