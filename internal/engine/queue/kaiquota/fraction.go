package kaiquota

import (
	"math"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/sets"

	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/queue/quota"
	"github.com/willrun/willrun/internal/workload"
)

// unlabelledMemory is the size that KAI gives a GPU whose node does not say.
const unlabelledMemory = 100

// gpuOf mirrors getNodeGpuMemory, pkg/scheduler/api/node_info.
func gpuOf(node *cluster.Node) cluster.SharedGPU {
	const mebibyte = 1 << 20
	size, err := strconv.ParseInt(node.Label(api.GPUMemoryLabel), 10, 64)
	if err != nil || size <= 0 {
		size = unlabelledMemory
	} else if size >= mebibyte {
		size /= mebibyte // It is in bytes.
	}
	return cluster.SharedGPU{Memory: size, Slots: math.MaxInt32}
}

// shareOfGPU returns what a share counts in a queue: hundredths of a GPU of some size.
func shareOfGPU(size cluster.ShareSize, gpuMemory int64) int64 {
	percent := math.Round(size.MemoryPercent)
	if size.Memory > 0 {
		percent = math.Ceil(float64(size.Memory) / float64(gpuMemory) * 100)
	}
	return int64(min(percent, 100)) * perGPU / 100
}

// heldBy returns what a pod that has a node counts in its queue.
func heldBy(pod *cluster.Pod, node *cluster.Node) resources {
	held := counted(pod.Requests)
	for _, share := range pod.GPUShares {
		held[gpu] += shareOfGPU(share.ShareSize, gpuOf(node).Memory)
	}
	return held
}

// freeOn returns what a node has left, with the rest of its shared GPUs.
func freeOn(view *cluster.View, index int) resources {
	node := view.Nodes[index]
	free := counted(node.Allocatable)
	for _, pod := range view.Usages[index].Pods {
		if !reservesGPU(pod) {
			free = free.minus(heldBy(pod, node))
		}
	}
	return free
}

// askedBy returns what a pod without a node adds to its queue's demand.
func askedBy(pod *cluster.Pod, view *cluster.View) resources {
	asked := counted(pod.Requests)
	if pod.Pending == nil {
		return asked
	}
	if fraction, _ := api.FractionOf(pod.Pending.Annotations); fraction != nil {
		asked[gpu] += sharesOfGPUs(shareRequest(fraction), largestGPU(view))
	}
	return asked
}

func shareRequest(fraction *api.Fraction) cluster.ShareRequest {
	return cluster.ShareRequest{
		GPUs: int(min(fraction.Devices, math.MaxInt16)), ShareSize: cluster.KAIShareSize(fraction),
		Path: workload.AnnotationPath(fraction.Annotation),
	}
}

func sharesOfGPUs(request cluster.ShareRequest, gpuMemory int64) int64 {
	return quota.Times(shareOfGPU(request.ShareSize, gpuMemory), int32(request.GPUs))
}

type gpuSizes []int64

// sizesOfGPUs returns those that the nodes have, the smallest first.
func sizesOfGPUs(view *cluster.View) gpuSizes {
	return cluster.DerivedFromSetup(view, func(view *cluster.View) gpuSizes {
		sizes := sets.New[int64](unlabelledMemory)
		for _, node := range view.Nodes {
			sizes.Insert(gpuOf(node).Memory)
		}
		return sets.List(sizes)
	})
}

// largestGPU is the size on which a share counts least.
func largestGPU(view *cluster.View) int64 { return slices.Max(sizesOfGPUs(view)) }

// smallestGPU is the size on which some memory counts most.
func smallestGPU(view *cluster.View, memory int64) int64 {
	sizes := sizesOfGPUs(view)
	at, _ := slices.BinarySearch(sizes, memory)
	return sizes[min(at, len(sizes)-1)]
}

// askForShares turns the pods' annotations into what placement reads.
func (j *job) askForShares() {
	for _, demand := range j.Demands {
		fraction, _ := api.FractionOf(demand.Pod.Annotations)
		if fraction == nil {
			continue
		}
		demand.Set.Shares = &cluster.ShareDemand{
			Requests: []cluster.ShareRequest{shareRequest(fraction)}, Whole: nvidia.GPU, WholeGPU: gpuOf,
			Pack: j.shard.PlacementStrategy.GPU != spread, Preempts: true,
		}
		if j.settings.UsesNvFractions() {
			j.assume(diag.Starts, "which nodes are ready for NvFractions is not known")
		}
	}
}

// each returns what one pod of a set counts on a GPU of some size.
func each(set *workload.PodSet, gpuMemory int64) resources {
	asked := counted(set.Requests)
	if shares := set.Shares; shares != nil && shares.Whole != "" {
		asked[gpu] += sharesOfGPUs(shares.Requests[0], gpuMemory)
	}
	return asked
}
