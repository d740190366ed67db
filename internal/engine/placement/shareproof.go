package placement

import (
	"slices"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// sharesNeedPacking reports whether another choice of GPUs than the attempt's may hold more of the pods.
// Its choice is the best while all shares are alike.
func (p *problem) sharesNeedPacking() bool {
	at := slices.IndexFunc(p.groups, func(g *podGroup) bool { return g.shares != nil })
	if at < 0 {
		return false
	}
	first := p.groups[at].shares
	return slices.ContainsFunc(p.groups, func(g *podGroup) bool {
		if g.shares == nil {
			return g.requests.Of(first.Whole) > 0
		}
		a, b := first.Requests[0], g.shares.Requests[0]
		return len(g.shares.Requests) > 1 || a.GPUs != b.GPUs || a.ShareSize != b.ShareSize || a.Init != b.Init ||
			g.shares.Pack && b.GPUs > 1 || g.shares.Allowed != first.Allowed || g.shares.Alone != first.Alone ||
			g.shares.OneNUMANode != first.OneNUMANode
	})
}

// pooledCapacity is an upper bound on the pods that a node takes under any choice of GPUs: each request must fit
// alone, and all placed shares must fit the sums of the node's GPUs.
func (a *attempt) pooledCapacity(g *groupState, node int32, most int) int {
	placed := 0
	for _, b := range a.onNode[node] {
		if b.group == g {
			placed += b.count
		}
	}
	pods := most
	for i := range g.shares.Requests {
		alone, _ := a.gpusOn(g, node).count(g.shares.Requests[i:i+1], false, most+placed)
		pods = min(pods, alone-placed)
	}
	if pods <= 0 {
		return 0
	}
	gpus := a.gpusOn(g, node)
	var free cluster.Amounts
	for _, gpu := range gpus.all {
		free = free.Add(shareAmounts(max(gpu.Memory-gpu.memory, 0), max(gpu.Cores-gpu.cores, 0), gpu.Slots-gpu.slots)...)
	}
	for _, b := range a.onNode[node] {
		if b.group.shares != nil {
			free = free.Less(gpus.leastTaken(b.group.shares), b.count)
		}
	}
	return gpus.leastTaken(g.shares).TimesWithin(free, int64(pods))
}

func shareAmounts(memory, cores, slots int64) cluster.Amounts {
	return cluster.Amounts{{Name: "cores", Value: cores}, {Name: "memory", Value: memory}, {Name: "slots", Value: slots}}
}

// leastTaken returns the sums of one pod's shares, on the GPUs where they are smallest.
func (gpus *nodeGPUs) leastTaken(demand *cluster.ShareDemand) (sums cluster.Amounts) {
	for _, request := range demand.Requests {
		if request.Init {
			continue
		}
		memory, count := request.MemoryOn(gpus.all[0].SharedGPU), int64(request.GPUs)
		for _, gpu := range gpus.all {
			memory = min(memory, request.MemoryOn(gpu.SharedGPU))
		}
		sums = sums.Add(shareAmounts(memory*count, request.Cores*count, count)...)
	}
	return sums
}

// assumeNoOtherSharedGPUs records why GPUs may yet appear that a group's shares fit on.
func (p *problem) assumeNoOtherSharedGPUs(g *podGroup) {
	without := g.withoutDevices()
	if whole := g.shares.Whole; whole != "" {
		without.requests = append(without.requests, cluster.Amount{Name: whole, Value: 1})
	}
	for o := range p.offersFor(without) {
		if o.mayTake() {
			p.assume(diag.KnownNodes, o.pool.Name+" may add nodes, whose GPUs are not known before they start")
			return
		}
	}
}
