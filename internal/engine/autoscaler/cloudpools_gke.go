package autoscaler

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

// gkeGroups reads pools as GetCluster does, in pkg/cloudprovider/gke/gkeclient of GKE's autoscaler (7d25050).
func gkeGroups(view *cluster.View) (groups []*cloudGroup) {
	// Autopilot's pools are GKE's own, and say nothing of those that it will create.
	if described := view.CloudPools.GKECluster; described != nil && described.Autopilot.Enabled {
		return nil
	}
	for i := range view.CloudPools.GKE {
		pool := &view.CloudPools.GKE[i]
		groups = append(groups, splitByZone(pool, gkeGroup(view, pool))...)
	}
	return groups
}

func gkeGroup(view *cluster.View, pool *cloudpools.GKENodePool) *cloudGroup {
	g := &cloudGroup{
		name: "node pool " + pool.Name, hasStatusName: isAnyOf(pool.InstanceGroupURLs),
		zones: pool.Locations, picksZone: true, labels: gkeLabels(pool), taints: pool.Config.Taints,
		mayHave: func(r cluster.Requirement) bool { return mayBeSetByGKE(pool, r.Key) },
		types:   []string{pool.Config.MachineType}, likelyTaints: likelyTaintsOnGKE(pool),
		machine: func(t *machines.Type) cluster.Machine { return machineOfGKEPool(pool, t) },
	}
	g.members = nodesOfGroup(view, g.name, cluster.GKEPoolLabel, pool.Name)
	g.samples = g.members
	zones := int64(max(len(pool.Locations), len(pool.InstanceGroupURLs), 1))
	g.maxSize = int(cmp.Or(pool.Autoscaling.TotalMaxNodeCount.Count(), pool.Autoscaling.MaxNodeCount.Count()*zones))
	if !pool.Autoscaling.Enabled {
		g.fixed = g.name + " has autoscaling off"
		// The output has the count that the pool was created with, and not the present one.
		if len(view.Nodes) == 0 || pool.Status == "PROVISIONING" {
			g.size = cluster.UnboundedNodes
		}
	}
	switch {
	case pool.Status == "STOPPING":
		g.stopped = g.name + " is being deleted"
	case pool.Status == "ERROR":
		g.doubt = g.name + " is in the state ERROR"
	case pool.Status == "PROVISIONING":
		g.delay = "it is still being created"
	case pool.Status == "RUNNING_WITH_ERROR":
		g.delay = "it is in the state RUNNING_WITH_ERROR"
	case pool.QueuedProvisioning.Enabled:
		g.delay = "it gets nodes only for a ProvisioningRequest, once there is stock"
	}
	return g
}

// isAnyOf matches by the last part of a URL, since the status has instanceGroups for instanceGroupManagers.
func isAnyOf(instanceGroups []string) func(string) bool {
	return func(name string) bool {
		return slices.ContainsFunc(instanceGroups, func(url string) bool { return path.Base(url) == path.Base(name) })
	}
}

// splitByZone returns a group for each zone where the maximum is one for each zone.
func splitByZone(pool *cloudpools.GKENodePool, whole *cloudGroup) (groups []*cloudGroup) {
	elsewhere := func(node *cluster.Node) bool {
		return !slices.Contains(pool.Locations, node.Label(corev1.LabelTopologyZone))
	}
	if len(pool.Locations) < 2 || pool.Autoscaling.TotalMaxNodeCount > 0 || whole.fixed != "" ||
		slices.ContainsFunc(whole.members, elsewhere) {
		return []*cloudGroup{whole}
	}
	for _, zone := range pool.Locations {
		g := *whole
		g.name, g.zones, g.labels = whole.name+" ("+zone+")", []string{zone}, withLabels(whole.labels, nil)
		g.maxSize = int(pool.Autoscaling.MaxNodeCount.Count())
		g.members = slices.DeleteFunc(slices.Clone(whole.members), func(node *cluster.Node) bool {
			return node.Label(corev1.LabelTopologyZone) != zone
		})
		g.hasStatusName = isAnyOf(slices.DeleteFunc(slices.Clone(pool.InstanceGroupURLs), func(url string) bool {
			return cloudpools.PathValue(url, "zones") != zone
		}))
		groups = append(groups, &g)
	}
	return groups
}

// gkeLabels are the pool's own, and those that GKE derives from its settings.
func gkeLabels(pool *cloudpools.GKENodePool) map[string]string {
	config := &pool.Config
	labels := withLabels(config.Labels, map[string]string{
		cluster.GKEPoolLabel: pool.Name, corev1.LabelOSStable: osLabel(config.ImageType),
		gke.TopologyLabel: pool.PlacementPolicy.TPUTopology,
	})
	if len(pool.Locations) > 0 {
		labels[corev1.LabelTopologyRegion] = withoutSuffix(pool.Locations[0], 1)
	}
	for key, on := range gkeFlags(pool) {
		if on {
			labels[key] = "true"
		}
	}
	if config.Spot {
		labels[gke.ProvisioningLabel] = "spot"
	}
	for _, gpus := range config.Accelerators {
		labels[gke.AcceleratorLabel] = gpus.Type
		labels = withLabels(labels, map[string]string{gke.PartitionLabel: gpus.PartitionSize})
		if sharing := gpus.Sharing; sharing.Strategy != "" {
			labels[gke.SharingLabel] = strings.ReplaceAll(strings.ToLower(sharing.Strategy), "_", "-")
			labels[gke.SharedByLabel] = strconv.FormatInt(sharing.MaxClients.Count(), 10)
		}
	}
	return labels
}

// gkeFlags are the labels that are "true" or missing.
func gkeFlags(pool *cloudpools.GKENodePool) map[string]bool {
	return map[string]bool{
		gke.SpotLabel: pool.Config.Spot, gke.PreemptibleLabel: pool.Config.Preemptible,
		gke.FlexStartLabel: pool.Config.FlexStart, gke.QueuedLabel: pool.QueuedProvisioning.Enabled,
	}
}

// mayBeSetByGKE reports whether a label is one of GKE's that the pool's description does not settle.
func mayBeSetByGKE(pool *cloudpools.GKENodePool, key string) bool {
	_, isFlag := gkeFlags(pool)[key]
	settled := []string{
		gke.AcceleratorLabel, gke.PartitionLabel, gke.SharingLabel, gke.SharedByLabel,
	}
	if isFlag || slices.Contains(settled, key) {
		// A machine type that is not listed may come with GPUs.
		return key == gke.AcceleratorLabel && machines.Find(pool.Config.MachineType) == nil
	}
	return strings.HasPrefix(key, "cloud.google.com/") || strings.Contains(key, "gke.io/")
}

// likelyTaintsOnGKE are mostly among the pool's own. GKE leaves out the GPU's in a cluster that has no other pool.
func likelyTaintsOnGKE(pool *cloudpools.GKENodePool) (taints []corev1.Taint) {
	listed := cmp.Or(machines.Find(pool.Config.MachineType), &machines.Type{})
	add := func(applies bool, key, value string) {
		if applies && !slices.ContainsFunc(pool.Config.Taints, func(t corev1.Taint) bool { return t.Key == key }) {
			taints = append(taints, noSchedule(key, value))
		}
	}
	add(len(pool.Config.Accelerators) > 0 || listed.Devices[nvidia.GPU] > 0, string(nvidia.GPU), "present")
	add(listed.Devices[machines.TPU] > 0, string(machines.TPU), "present")
	add(listed.Arch == "arm64", corev1.LabelArchStable, "arm64")
	add(bool(pool.Config.Sandbox), "sandbox.gke.io/runtime", "gvisor")
	add(pool.QueuedProvisioning.Enabled, gke.QueuedLabel, "true")
	add(osLabel(pool.Config.ImageType) == windows, "node.kubernetes.io/os", windows)
	return taints
}

// machineOfGKEPool counts each partition and each share of a GPU as one, as addGpuPartitioningCapacity does.
func machineOfGKEPool(pool *cloudpools.GKENodePool, t *machines.Type) cluster.Machine {
	config := &pool.Config
	var gpus cloudpools.GKEAccelerator
	if len(config.Accelerators) > 0 {
		gpus = config.Accelerators[0]
	}
	shares := cmp.Or(gpus.Count.Count(), t.Devices[nvidia.GPU]) * max(gpus.Sharing.MaxClients.Count(), 1)
	partitions, known := partitionsOfGPU(gpus.PartitionSize)
	machine := gkeMachine(t, gpus.Type, shares*partitions, config.DiskSizeGB.Count(),
		pool.MaxPodsConstraint.MaxPodsPerNode.Count())
	if !known {
		machine.MaxAllocatable = machine.MaxAllocatable.With(nvidia.GPU, shares*mostPartitions)
	}
	if config.EphemeralSSDs || config.BetaEphemeralSSDs {
		machine.MaxAllocatable = machine.MaxAllocatable.With(corev1.ResourceEphemeralStorage, cluster.Unbounded)
	}
	return machine
}

// mostPartitions is how many MIG devices a GPU can have.
const mostPartitions = 7

// partitionsOfGPU returns how many MIG devices of a size a GPU has, or 1 and false for a size that is not known.
func partitionsOfGPU(size string) (int64, bool) {
	switch {
	case size == "" || strings.HasPrefix(size, "7g.") || strings.HasPrefix(size, "4g."):
		return 1, true
	case strings.HasPrefix(size, "3g.") || size == "2g.48gb":
		return 2, true
	case strings.HasPrefix(size, "2g.") && strings.HasSuffix(size, "gb"):
		return 3, true
	case slices.Contains([]string{"1g.20gb", "1g.24gb", "1g.35gb", "1g.45gb", "1g.47gb"}, size):
		return 4, true
	case slices.Contains([]string{"1g.5gb", "1g.10gb", "1g.18gb", "1g.23gb"}, size):
		return mostPartitions, true
	}
	return 1, false
}
