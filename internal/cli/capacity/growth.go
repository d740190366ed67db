package capacity

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/autoscaler"
)

// Growth is what an autoscaler could add to one pool, if the cloud has the stock and the quota.
type Growth struct {
	Name       string `json:"name"`
	Autoscaler string `json:"autoscaler"`
	// MachineTypes are those that it may start. LargestMachine has the most GPUs, and then CPUs.
	// That and GPUsPerNode, which are its GPUs, are nil where the size of a node is not known.
	MachineTypes   []string `json:"machineTypes"`
	LargestMachine *Machine `json:"largestMachine,omitempty"`
	GPUsPerNode    *int64   `json:"gpusPerNode,omitempty"`
	// MoreNodes and MoreGPUs are the most that machines of any one type add within the pool's maximum and limits.
	// They are nil where no bound is known.
	MoreNodes *int64 `json:"moreNodes,omitempty"`
	MoreGPUs  *int64 `json:"moreGpus,omitempty"`
	// Obstacle says why it adds no node, or may not, and Delay why that may take long.
	Obstacle string `json:"obstacle,omitempty"`
	Delay    string `json:"delay,omitempty"`
}

// Machine is a new node, with the CPU and memory that it is expected to have for workloads.
type Machine struct {
	Type   string `json:"type,omitempty"`
	CPU    int64  `json:"cpu"`
	Memory int64  `json:"memory"`
}

// UnseenPools is a sign of pools that are not among Growth.
type UnseenPools struct {
	Reason string `json:"reason"`
	Help   string `json:"help,omitempty"`
}

func growthOf(view *cluster.View, policy *v1alpha1.PolicySpec) (pools []Growth, unseen []UnseenPools) {
	growth := autoscaler.GrowthOf(view, policy)
	for _, pool := range growth.Pools {
		pools = append(pools, growthOfPool(pool))
	}
	slices.SortStableFunc(pools, func(a, b Growth) int { return cmp.Compare(a.Name, b.Name) })
	for _, sign := range growth.Assumptions {
		unseen = append(unseen, UnseenPools{sign.Reason, sign.Help})
	}
	return pools, unseen
}

func growthOfPool(pool *cluster.Pool) Growth {
	g := Growth{Name: pool.Name, Autoscaler: pool.Autoscaler, Delay: pool.Delay}
	allowed, left := int64(pool.MaxNewNodes), pool.Limits.Less(pool.Used, 1)
	if pool.Ignores != nil {
		var certain bool
		// The pod tolerates all, so that only what holds for every pod is told.
		tolerant := &corev1.Pod{Spec: corev1.PodSpec{Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}}}}
		if g.Obstacle, certain = pool.Ignores(tolerant); certain {
			allowed = 0
		}
	}
	// A machine that exceeds the limits by itself is never started.
	listed := slices.DeleteFunc(slices.Clone(pool.ListedMachines()), func(m cluster.Machine) bool {
		return !m.Capacity.Within(pool.Limits)
	})
	if len(pool.ListedMachines()) == 0 {
		nodes := cluster.Amounts{{Name: cluster.ResourceNodes, Value: 1}}.TimesWithin(left, allowed)
		if g.MoreNodes = bound(int64(nodes), int64(nodes)); nodes == 0 {
			g.MoreGPUs = g.MoreNodes
		} else if left.Any(cluster.IsGPU) {
			g.MoreGPUs = new(gpusIn(left))
		}
		return g
	}
	if len(listed) == 0 {
		listed, g.Obstacle = pool.ListedMachines(), cmp.Or(g.Obstacle, "each machine of "+pool.Name+" exceeds its limits")
	}
	var nodes, gpus, gpuNodes int64
	for i := range listed {
		machine := &listed[i]
		count, each := int64(machine.Capacity.TimesWithin(left, allowed)), gpusIn(machine.Capacity)
		if nodes = max(nodes, count); each > 0 {
			gpus, gpuNodes = max(gpus, count*each), max(gpuNodes, count)
		}
		if machine.Type != "" {
			g.MachineTypes = append(g.MachineTypes, machine.Type)
		}
	}
	g.MachineTypes = slices.Compact(slices.Sorted(slices.Values(g.MachineTypes)))
	largest := slices.MaxFunc(listed, func(a, b cluster.Machine) int {
		return cmp.Or(cmp.Compare(gpusIn(a.Capacity), gpusIn(b.Capacity)),
			cmp.Compare(a.Capacity.Of(corev1.ResourceCPU), b.Capacity.Of(corev1.ResourceCPU)))
	})
	g.LargestMachine = &Machine{largest.Type, largest.Room(corev1.ResourceCPU), largest.Room(corev1.ResourceMemory)}
	g.GPUsPerNode, g.MoreNodes, g.MoreGPUs = new(gpusIn(largest.Capacity)), bound(nodes, nodes), bound(gpus, gpuNodes)
	return g
}

// bound returns an amount, or nil if the number of nodes that it comes from stands for no limit.
func bound(amount, nodes int64) *int64 {
	if nodes > cluster.UnboundedNodes/2 {
		return nil
	}
	return &amount
}

func gpusIn(amounts cluster.Amounts) (gpus int64) {
	for _, amount := range amounts {
		if cluster.IsGPU(amount.Name) {
			gpus += max(amount.Value, 0)
		}
	}
	return gpus
}
