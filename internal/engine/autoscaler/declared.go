package autoscaler

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
)

// withDeclaredPools adds the policy's pools. One that has the nodes of a cluster autoscaler's group stands in for it.
func withDeclaredPools(view *cluster.View, observed []*cluster.Pool, declared []v1alpha1.Pool) []*cluster.Pool {
	pools := slices.Clone(observed)
	for i := range declared {
		pool := declaredPool(view, &declared[i])
		addDaemonSets(view, pool)
		pools = append(slices.DeleteFunc(pools, func(other *cluster.Pool) bool {
			return other.Autoscaler == clusterAutoscalerName && len(other.Members) > 0 &&
				slices.Contains(pool.Members, other.Members[0])
		}), pool)
	}
	return pools
}

// declaredPool converts a pool of the policy. Its author lists the GPUs, but may not think of disks or network devices.
func declaredPool(view *cluster.View, pool *v1alpha1.Pool) *cluster.Pool {
	members := view.Members(pool.Labels)
	return &cluster.Pool{
		Name: "pool " + pool.Name, Autoscaler: "the autoscaler", Members: members,
		Labels: pool.Labels, Taints: pool.Taints, MayHave: onKubeletLabel,
		Machines:    only(exactMachine(pool.Labels[corev1.LabelInstanceTypeStable], pool.Allocatable)),
		MaxNewNodes: max(0, int(pool.Maximum)-len(members)),
		MayOffer: func(name corev1.ResourceName) bool {
			_, stated := pool.Allocatable[name]
			return !stated && !cluster.IsGPU(name) && !strings.HasPrefix(string(name), "nvidia.com/")
		},
	}
}
