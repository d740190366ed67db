package autoscaler

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
)

// kubeletLabels are on every node, whether or not a declared pool lists them.
var kubeletLabels = []string{
	corev1.LabelOSStable, corev1.LabelArchStable, corev1.LabelInstanceTypeStable,
	corev1.LabelTopologyZone, corev1.LabelTopologyRegion,
}

// declaredPool converts a pool of the policy. Its author lists the GPUs, but may not think of disks or network devices.
func declaredPool(view *cluster.View, pool *v1alpha1.Pool) cluster.Pool {
	return cluster.Pool{
		Name:        "pool " + pool.Name,
		Template:    cluster.NewTemplate(pool.Name, pool.Labels, pool.Taints, pool.Allocatable),
		MaxNewNodes: max(0, int(pool.Maximum)-len(view.Members(pool.Labels))),
		MayHave:     func(r corev1.NodeSelectorRequirement) bool { return slices.Contains(kubeletLabels, r.Key) },
		MayOffer: func(name corev1.ResourceName) bool {
			_, stated := pool.Allocatable[name]
			return !stated && !cluster.IsGPU(name) && !strings.HasPrefix(string(name), "nvidia.com/")
		},
	}
}
