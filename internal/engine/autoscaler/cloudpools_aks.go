package autoscaler

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

const (
	aksLabelPrefix   = "kubernetes.azure.com/"
	aksPriorityLabel = aksLabelPrefix + "scalesetpriority"
)

func aksGroups(view *cluster.View) (groups []*cloudGroup) {
	for i := range view.CloudPools.AKS {
		groups = append(groups, aksGroup(view, &view.CloudPools.AKS[i]))
	}
	return groups
}

// aksGroup pictures an empty pool as buildNodeFromTemplate does, cluster-autoscaler cloudprovider/azure.
func aksGroup(view *cluster.View, pool *cloudpools.AKSNodePool) *cloudGroup {
	region := regionOf(view)
	g := &cloudGroup{
		name: "node pool " + pool.Name, size: int(pool.Count.Count()), maxSize: int(pool.MaxCount.Count()),
		// A scale set is aks-POOL-12345678-vmss, and on Windows aksPOOL.
		hasStatusName: func(name string) bool {
			return withoutSuffix(name, 2) == "aks-"+pool.Name || name == "aks"+pool.Name
		},
		labels: withLabels(pool.NodeLabels, map[string]string{
			cluster.AKSPoolLabel: pool.Name, "agentpool": pool.Name, aksLabelPrefix + "mode": strings.ToLower(pool.Mode),
			corev1.LabelOSStable: osLabel(pool.OSType), corev1.LabelTopologyRegion: region,
		}),
		taints: pool.NodeTaints,
		mayHave: func(r cluster.Requirement) bool {
			return strings.Contains(r.Key, "azure.com/") || slices.Contains([]string{"storageprofile", "storagetier"}, r.Key)
		},
		machine: func(t *machines.Type) cluster.Machine { return machineOfAKSPool(pool, t) },
	}
	g.members = nodesOfGroup(view, g.name, cluster.AKSPoolLabel, pool.Name)
	g.samples = g.members
	if pool.VMSize != "" {
		g.types = []string{pool.VMSize}
	}
	if region != "" {
		for _, zone := range pool.AvailabilityZones {
			g.zones = append(g.zones, region+"-"+zone)
		}
	}
	if strings.EqualFold(pool.ScaleSetPriority, "spot") {
		g.labels[aksPriorityLabel] = "spot"
		if taint := noSchedule(aksPriorityLabel, "spot"); !slices.Contains(g.taints, taint) {
			g.taints = append(slices.Clip(g.taints), taint)
		}
	} else {
		// Whether such a node says "regular" depends on the version of AKS.
		g.valuesOf = map[string][]string{aksPriorityLabel: {"regular"}}
	}
	switch {
	case bool(pool.VirtualMachinesProfile):
		g.samples, g.maxSize = nil, cluster.UnboundedNodes
		g.doubt = g.name + " is of the type VirtualMachines, whose sizes and counts are not read"
	case !pool.EnableAutoScaling:
		g.fixed = g.name + " has autoscaling off"
	}
	switch state := pool.ProvisioningState; {
	case state == "Deleting":
		g.stopped = g.name + " is being deleted"
	case pool.PowerState.Code == "Stopped":
		g.stopped = g.name + " is stopped"
	case state == "Failed" || state == "Canceled":
		g.doubt = g.name + " is in the state " + state
	case state == "Creating":
		g.delay = "it is still being created"
	}
	return g
}

// migDevicesOnAKS is how many devices each gpuInstanceProfile makes of a GPU.
var migDevicesOnAKS = map[string]int64{"MIG1g": mostPartitions, "MIG2g": 3, "MIG3g": 2}

// machineOfAKSPool reserves what AKS does from 1.29 on. The autoscaler itself reserves nothing.
func machineOfAKSPool(pool *cloudpools.AKSNodePool, t *machines.Type) cluster.Machine {
	const defaultDiskGiB, fewestPods, mostPods = 128, 30, 250
	maxPods := pool.MaxPods.Count()
	capacity := size{
		cpu: t.CPUs * 1000, memory: t.MemoryMiB * mebibyte,
		disk: cmp.Or(pool.OSDiskSizeGB.Count(), defaultDiskGiB) * gibibyte, pods: cmp.Or(maxPods, fewestPods),
	}
	reserved := func(pods int64) int64 {
		return min(t.MemoryMiB/4, (50+20*pods)*1e6/mebibyte)*mebibyte + memoryEviction
	}
	most := size{capacity.cpu - reservedCPUOnAzure(t.CPUs), capacity.memory - reserved(maxPods), capacity.disk, mostPods}
	most.pods = cmp.Or(maxPods, most.pods)
	if pool.OSDiskSizeGB == 0 || pool.KubeletDiskType == "Temporary" {
		most.disk = cluster.Unbounded
	}
	expected := size{
		cpu: most.cpu, disk: capacity.disk / gibibyte * 85 / 100 * gibibyte, pods: capacity.pods,
		memory: int64(float64(t.MemoryMiB)*(1-vmMemoryOverhead))*mebibyte - reserved(cmp.Or(maxPods, mostPods)),
	}
	machine := sizedMachine(t, capacity, expected, most)
	if gpus := t.Devices[nvidia.GPU]; gpus > 0 {
		machine.Labels = map[string]string{aksLabelPrefix + "accelerator": "nvidia", "accelerator": "nvidia"}
		// The device plugin may offer each MIG device as a GPU, which the autoscaler does not foresee.
		devices := gpus * max(migDevicesOnAKS[pool.GPUInstanceProfile], 1)
		machine.MaxAllocatable = machine.MaxAllocatable.With(nvidia.GPU, devices)
	}
	return machine
}
