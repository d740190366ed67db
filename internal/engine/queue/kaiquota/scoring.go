package kaiquota

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/workload"
)

const spread = "spread"

// scoring mirrors the order that the plugins resourcetype and nodeplacement give nodes. A pod without GPUs takes a node
// without any first. Then comes the node with the least left of what the pod is placed by, or with the largest share.
func (s shard) scoring() *placement.Scoring {
	names := []corev1.ResourceName{gpu: nvidia.GPU, cpu: corev1.ResourceCPU}
	score := func(set *workload.PodSet, node *cluster.Node, free []int64) (score int) {
		const wholeShare, withoutGPUs = 1 << 20, 1 << 40
		by, strategy := gpu, s.PlacementStrategy.GPU
		if set.Shares == nil && counted(set.Requests)[gpu] == 0 {
			by, strategy = cpu, s.PlacementStrategy.CPU
			if counted(node.Allocatable)[gpu] == 0 {
				score = withoutGPUs
			}
		}
		if strategy == spread {
			return score + int(wholeShare*ratio(free[by], max(node.Allocatable.Of(names[by]), 1)))
		}
		return score - int(free[by])
	}
	return &placement.Scoring{Resources: names, Score: score}
}
