// Package autoscaler says which nodes a cluster could add. Each autoscaler is a Provisioner.
//
// A node comes only if the pod fits the autoscaler's picture of it. Stock and cloud quota cannot be seen,
// so the best that a pool gives is a wait.
//
// Each machine has the size that its autoscaler expects, and the most that it may have. Pods that fit the first wait,
// pods that exceed the second never start, and those in between are unknown. The machine that is named holds as many
// of the pods as any that the pool allows, and is the smallest that does. A new node carries the DaemonSets that
// suit it. Where those are not known, their pods on the pool's nodes stand in.
//
// # Karpenter
//
// A pod may select a well-known label, or one that the pool names. No node comes from a pool that is not Ready, is
// being deleted, has all its replicas or allows no zone of its subnets, nor where too few types suit for minValues.
// Without the node class, and in EKS Auto Mode, a pod that needs more than the defaults give is unknown.
//
// # The cluster autoscaler and the clouds' pool files
//
// Groups are matched to nodes by the names that each cloud gives them. A group in back-off still gives a wait. An
// empty one has its machine type less what the cloud reserves, or what its machine set or Shoot states. A pool adds
// nothing if autoscaling is off or it is stopped, and is unknown in an error state. A later pool replaces one of the
// same name, and files of two clusters are refused.
//
// An EKS group grows if the autoscaler's status lists it. With no readable status it does if an autoscaler shows
// otherwise, and the group is managed or has the tag k8s.io/cluster-autoscaler/enabled.
//
// # GKE
//
// Autopilot shows in node names that start with gk3-, or in the cluster's description. It gives a container with no
// requests 500m and 2Gi, and a pod with GPUs a node to itself. A ComputeClass gives its first priority that has a
// machine for the pod. A TPU slice is one node pool, so a group of pods cannot be larger than its slice.
package autoscaler

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// Provisioner finds the pools of one autoscaler among a cluster's objects.
type Provisioner interface {
	// Growth returns its pools, and an assumption where there are signs of pools that cannot be seen.
	Growth(view *cluster.View) cluster.Growth
}

var provisioners = []Provisioner{gardenerWorkers{}, karpenterNodePools{}, clusterAutoscaler{}, fargate{}}

// GrowthOf gathers the pools that the cluster's objects describe and those that the policy declares.
func GrowthOf(view *cluster.View, policy *v1alpha1.PolicySpec) cluster.Growth {
	growth := cluster.DerivedFromSetup(view, observedGrowth)
	if policy.PoolsComplete {
		growth.Assumptions, growth.Caveat = nil, ""
		growth.Pools = slices.DeleteFunc(slices.Clone(growth.Pools), func(pool *cluster.Pool) bool {
			return pool.Name == autoProvisionedPool
		})
	}
	if len(policy.Pools) > 0 {
		growth.Pools = withDeclaredPools(view.Unrecorded(), growth.Pools, policy.Pools)
	}
	return growth
}

func observedGrowth(view *cluster.View) (all cluster.Growth) {
	// Each provisioner decides for itself what it means that one of its kinds is not known.
	view = view.Unrecorded()
	for _, provisioner := range provisioners {
		growth := provisioner.Growth(view)
		all.Pools = append(all.Pools, growth.Pools...)
		all.Assumptions = append(all.Assumptions, growth.Assumptions...)
		all.Caveat, all.Unproved = cmp.Or(all.Caveat, growth.Caveat), cmp.Or(all.Unproved, growth.Unproved)
		if growth.ExceedsCloud != nil {
			all.ExceedsCloud = growth.ExceedsCloud
		}
	}
	for _, pool := range all.Pools {
		addDaemonSets(view, pool)
	}
	all.Pools = slices.Clip(all.Pools)
	return all
}

// noteIfHidden records that a pool depends on a kind, if a list of that kind failed.
func noteIfHidden[T any](view *cluster.View, pool *cluster.Pool) {
	if kind := kinds.For[T](); view.Hidden(kind, "") {
		pool.Unread = append(pool.Unread, kind)
	}
}

// unknownPools is the assumption that an autoscaler adds no node that would suit.
func unknownPools(format string, args ...any) []diag.Assumption {
	return []diag.Assumption{{Reason: fmt.Sprintf(format, args...), Weakens: diag.KnownNodes}}
}
