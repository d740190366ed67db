package placement

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/willrun/willrun/internal/cluster"
)

// gpuUsage is one shared GPU with the sums of the shares on it.
type gpuUsage struct {
	*cluster.SharedGPU
	id                   string
	memory, cores, slots int64
	// allowed is set when the pods may have it, and usable when it is in service too.
	allowed, usable bool
	// whole is set while it is still one of the node's whole GPUs.
	whole bool
}

func (u *gpuUsage) add(size cluster.ShareSize) {
	u.memory, u.cores, u.slots, u.whole = u.memory+size.MemoryOn(u.SharedGPU), u.cores+size.Cores, u.slots+1, false
}

func (u *gpuUsage) overfull() bool {
	return u.memory > u.Memory || u.cores > u.Cores || u.slots > u.Slots
}

// room returns how many more shares of a size the GPU takes. It follows Fit, HAMi v2.10 pkg/device/nvidia: all of
// the cores mean the GPU to itself, and a share without cores still needs some to be left.
func (u *gpuUsage) room(size cluster.ShareSize, alone bool) int64 {
	const allCores = 100
	if !u.usable || u.overfull() || u.Cores > 0 && u.cores == u.Cores {
		return 0
	}
	room := u.Slots - u.slots
	if memory := size.MemoryOn(u.SharedGPU); memory > 0 {
		room = min(room, (u.Memory-u.memory)/memory)
	}
	if size.Cores > 0 {
		room = min(room, (u.Cores-u.cores)/size.Cores)
	}
	if alone || size.Cores == allCores && u.Cores == allCores {
		room = max(min(room, 1-u.slots), 0)
	}
	return room
}

// nodeGPUs is the GPUs of one node, as the pods of one demand see them.
type nodeGPUs struct {
	demand *cluster.ShareDemand
	all    []gpuUsage
	// wholeGPU is nil unless shares are cut from whole GPUs.
	wholeGPU *cluster.SharedGPU
}

// maxWholeGPUs bounds the GPUs of one node that are tracked one by one.
const maxWholeGPUs = 1024

// gpusWith returns a node's GPUs with the shares of the pods that count, and of those that the attempt has placed.
func (a *attempt) gpusWith(demand *cluster.ShareDemand, node int32, counts func(*cluster.Pod) bool) *nodeGPUs {
	n, gpus := a.view.Nodes[node], &nodeGPUs{demand: demand}
	whole := n.Allocatable.Of(demand.Whole)
	if demand.Whole != "" {
		gpus.wholeGPU = new(demand.WholeGPU(n))
	} else {
		for i := range n.SharedGPUs {
			gpus.list(&n.SharedGPUs[i], n.SharedGPUs[i].ID, a.best)
		}
	}
	for _, pod := range a.view.Usages[node].Pods {
		if !counts(pod) {
			continue
		}
		if len(pod.GPUShares) == 0 {
			whole -= pod.Requests.Of(demand.Whole)
		}
		gpus.hold(pod.GPUShares)
	}
	for _, b := range a.onNode[node] {
		whole -= b.group.requests.Of(demand.Whole) * int64(b.count)
		for _, shares := range b.shares {
			gpus.hold(shares)
		}
	}
	if gpus.wholeGPU != nil {
		if a.best && a.problem.request.AssumeRecovery {
			whole += missingDevices(n, demand.Whole)
		}
		for int64(len(gpus.all)) < min(whole, maxWholeGPUs) {
			gpus.list(gpus.wholeGPU, "", a.best).whole = true
		}
	}
	return gpus
}

// gpusOn is gpusWith for the running pods that keep their shares at this point of the attempt.
func (a *attempt) gpusOn(g *groupState, node int32) *nodeGPUs {
	if g.shares.Preempts {
		return a.gpusWith(g.shares, node, a.stays)
	}
	return a.gpusWith(g.shares, node, a.present)
}

func (gpus *nodeGPUs) list(gpu *cluster.SharedGPU, id string, best bool) *gpuUsage {
	allowed := !gpu.Opaque && (gpus.demand.Allows == nil || gpus.demand.Allows(gpu))
	gpus.all = append(gpus.all, gpuUsage{
		SharedGPU: gpu, id: id, allowed: allowed, usable: allowed && (best || !gpu.Unavailable),
	})
	return &gpus.all[len(gpus.all)-1]
}

func (gpus *nodeGPUs) find(id string) *gpuUsage {
	if at := slices.IndexFunc(gpus.all, func(u gpuUsage) bool { return u.id == id }); at >= 0 {
		return &gpus.all[at]
	}
	return nil
}

// hold adds shares that have their GPUs.
func (gpus *nodeGPUs) hold(shares []cluster.GPUShare) {
	for _, share := range shares {
		gpu := gpus.find(share.GPU)
		if gpu == nil && gpus.wholeGPU != nil {
			gpu = gpus.list(gpus.wholeGPU, share.GPU, false)
		}
		if gpu != nil {
			gpu.add(share.ShareSize)
		}
	}
}

// choose returns the GPUs for one request, or nil.
func (gpus *nodeGPUs) choose(request *cluster.ShareRequest, pack bool) []*gpuUsage {
	var open []*gpuUsage
	room := func(u *gpuUsage) int64 { return u.room(request.ShareSize, gpus.demand.Alone) }
	for i := range gpus.all {
		if room(&gpus.all[i]) > 0 {
			open = append(open, &gpus.all[i])
		}
	}
	slices.SortStableFunc(open, func(x, y *gpuUsage) int {
		if pack {
			x, y = y, x
		}
		return cmp.Or(cmp.Compare(room(y), room(x)), cmp.Compare(x.memory, y.memory))
	})
	for _, first := range open {
		near := open
		if gpus.demand.OneNUMANode {
			near = slices.DeleteFunc(slices.Clone(open), func(u *gpuUsage) bool { return u.NUMA != first.NUMA })
		}
		if len(near) >= request.GPUs {
			return near[:request.GPUs]
		}
	}
	return nil
}

// take gives one pod its shares, and calls took for each that it keeps. It returns the first request that finds no
// GPUs, or -1.
func (gpus *nodeGPUs) take(requests []cluster.ShareRequest, pack bool, took func(*gpuUsage, cluster.ShareSize)) int {
	for i := range requests {
		chosen := gpus.choose(&requests[i], pack)
		if chosen == nil {
			return i
		}
		for _, gpu := range chosen {
			if !requests[i].Init {
				took(gpu, requests[i].ShareSize)
			}
		}
	}
	return -1
}

// count returns how many pods with some requests find shares, up to a number, and the request that stops the next.
// It fills the GPUs as it counts.
func (gpus *nodeGPUs) count(requests []cluster.ShareRequest, pack bool, most int) (pods, unmet int) {
	if only := requests[0]; len(requests) == 1 && only.GPUs == 1 && !only.Init {
		var room int64
		for i := range gpus.all {
			room += gpus.all[i].room(only.ShareSize, gpus.demand.Alone)
		}
		return int(min(room, int64(most))), 0
	}
	for ; pods < most; pods++ {
		if unmet = gpus.take(requests, pack, (*gpuUsage).add); unmet >= 0 {
			return pods, unmet
		}
	}
	return pods, 0
}

// bindShares gives the pods of a binding their shares.
func (a *attempt) bindShares(b *binding) {
	demand, gpus := b.group.shares, a.gpusOn(b.group, b.node)
	for range b.count {
		var shares []cluster.GPUShare
		gpus.take(demand.Requests, demand.Pack, func(gpu *gpuUsage, size cluster.ShareSize) {
			if gpu.whole {
				gpu.id = a.newGPUID(gpus, b.node)
				b.opened = append(b.opened, gpu.id)
			}
			gpu.add(size)
			shares = append(shares, cluster.GPUShare{GPU: gpu.id, ShareSize: size})
		})
		b.shares = append(b.shares, shares)
	}
}

// newGPUID returns an ID that no GPU of a node has, not even one whose pods do not count.
func (a *attempt) newGPUID(gpus *nodeGPUs, node int32) string {
	for n := len(a.view.Usages[node].Pods); ; n++ {
		id := "planned-" + strconv.Itoa(n)
		if gpus.find(id) == nil && !slices.ContainsFunc(a.view.Usages[node].Pods, sharing(id)) {
			return id
		}
	}
}

// sharing returns the test for the pods that have a share of a GPU.
func sharing(id string) func(*cluster.Pod) bool {
	return func(pod *cluster.Pod) bool {
		return slices.ContainsFunc(pod.GPUShares, func(share cluster.GPUShare) bool { return share.GPU == id })
	}
}

// openedGPUs returns the whole GPUs that a binding takes from its node.
func (b *binding) openedGPUs() cluster.Amounts {
	if len(b.opened) == 0 {
		return nil
	}
	return cluster.Amounts{{Name: b.group.shares.Whole, Value: int64(len(b.opened))}}
}

// withShareVictims adds to a node's victims the pods whose shares are in the way: all on a GPU that is taken whole,
// and on any other the least important.
func (a *attempt) withShareVictims(node int32, victims, byPriority []*cluster.Pod, evictBelow int64) []*cluster.Pod {
	for _, victim := range victims {
		if len(victim.GPUShares) == 1 && victim.GPUShares[0].ShareSize == (cluster.ShareSize{}) {
			for _, pod := range byPriority {
				if sharing(victim.GPUShares[0].GPU)(pod) && !slices.Contains(victims, pod) {
					victims = append(victims, pod)
				}
			}
		}
	}
	preempts := func(b binding) bool { return b.group.shares != nil && b.group.shares.Preempts }
	at := slices.IndexFunc(a.onNode[node], preempts)
	if at < 0 {
		return victims
	}
	gpus := a.gpusWith(a.onNode[node][at].group.shares, node, func(*cluster.Pod) bool { return false })
	for _, pod := range byPriority {
		if len(pod.GPUShares) == 0 || slices.Contains(victims, pod) {
			continue
		}
		before := slices.Clone(gpus.all)
		gpus.hold(pod.GPUShares)
		if a.problem.evicts(pod, evictBelow) && slices.ContainsFunc(pod.GPUShares, func(share cluster.GPUShare) bool {
			gpu := gpus.find(share.GPU)
			return gpu != nil && gpu.overfull()
		}) {
			victims, gpus.all = append(victims, pod), before
		}
	}
	return victims
}
