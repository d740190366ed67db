// Package autoscaler says which nodes a cluster could add. Each autoscaler is a Provisioner.
package autoscaler

import (
	"fmt"
	"slices"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// Provisioner finds the pools of one autoscaler among a cluster's objects.
type Provisioner interface {
	// Growth returns its pools, and an assumption where there are signs of pools that cannot be seen.
	Growth(view *cluster.View) cluster.Growth
}

var provisioners = []Provisioner{gardenerWorkers{}, karpenterNodePools{}, clusterAutoscaler{}}

// GrowthOf gathers the pools that the cluster's objects describe and those that the policy declares.
func GrowthOf(view *cluster.View, policy *v1alpha1.PolicySpec) cluster.Growth {
	growth := cluster.Derived(view, observedGrowth)
	if policy.PoolsComplete {
		growth.Assumptions = nil
	}
	growth.Pools = slices.Clip(growth.Pools)
	for i := range policy.Pools {
		growth.Pools = append(growth.Pools, declaredPool(view, &policy.Pools[i]))
	}
	return growth
}

func observedGrowth(view *cluster.View) (all cluster.Growth) {
	for _, provisioner := range provisioners {
		// Each provisioner decides for itself what it means that one of its kinds is not known.
		growth := provisioner.Growth(view.Unrecorded())
		all.Pools = append(all.Pools, growth.Pools...)
		all.Assumptions = append(all.Assumptions, growth.Assumptions...)
	}
	return all
}

// unknownPools is the assumption that an autoscaler adds no node that would suit.
func unknownPools(format string, args ...any) []diag.Assumption {
	return []diag.Assumption{{Reason: fmt.Sprintf(format, args...), Weakens: diag.KnownNodes}}
}
