package autoscaler

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/machines"
	gardenerrules "github.com/willrun/willrun/internal/rules/gardener"
)

// gardenerWorkers finds the worker pools of a Shoot.
type gardenerWorkers struct{}

// gardenerPool is a pool of a Shoot or of a Worker.
type gardenerPool struct {
	*gardener.Pool
	provider, region, machineType, arch string
	// capacity is the machine type's. It is nil when that is not known.
	capacity         corev1.ResourceList
	systemComponents bool
}

// Growth finds the pools of the one Shoot, or else Worker, that describes this cluster.
func (gardenerWorkers) Growth(view *cluster.View) cluster.Growth {
	inUse := view.Domains(cluster.GardenerPoolLabel).Values
	describesNodes := func(pools []gardenerPool) bool {
		return len(inUse) == 0 ||
			slices.ContainsFunc(pools, func(pool gardenerPool) bool { return slices.Contains(inUse, pool.Name) })
	}
	var shoots, workers [][]gardenerPool
	for shoot := range cluster.List[gardener.Shoot](view, "") {
		if pools := poolsOfShoot(view, shoot); len(pools) > 0 && describesNodes(pools) {
			shoots = append(shoots, pools)
		}
	}
	for worker := range cluster.List[gardener.Worker](view, "") {
		if pools := poolsOfWorker(worker); len(pools) > 0 && describesNodes(pools) {
			workers = append(workers, pools)
		}
	}
	candidates := shoots
	if len(shoots) == 0 {
		candidates = workers
	}
	switch {
	case len(candidates) > 1:
		return cluster.Growth{Assumptions: unknownShoot(
			"%d Shoots or Workers are given, and nothing shows which of them describes this cluster",
			len(candidates))}
	case len(candidates) == 0 && len(inUse) > 0:
		return cluster.Growth{
			Assumptions: unknownShoot("the nodes are in Gardener pools, and no Shoot or Worker that describes those is given"),
		}
	case len(candidates) == 0:
		return cluster.Growth{}
	}
	var growth cluster.Growth
	for _, name := range inUse {
		if !slices.ContainsFunc(candidates[0], func(pool gardenerPool) bool { return pool.Name == name }) {
			growth.Assumptions = unknownShoot(
				"nodes are in the Gardener pool %s, which the given Shoot or Worker does not have",
				name,
			)
		}
	}
	workerPools := slices.Concat(workers...)
	for _, pool := range candidates[0] {
		// A Worker has the sizes that a Shoot leaves to its profile.
		for _, twin := range workerPools {
			if pool.capacity == nil && twin.machineType == pool.machineType {
				pool.capacity = twin.capacity
			}
		}
		members := view.Members(map[string]string{cluster.GardenerPoolLabel: pool.Name})
		growth.Pools = append(growth.Pools, pool.byZone(members)...)
	}
	return growth
}

func poolsOfShoot(view *cluster.View, shoot *gardener.Shoot) []gardenerPool {
	profile := gardenerrules.ProfileOf(view, shoot, shoot.Namespace)
	var pools []gardenerPool
	for i := range shoot.Spec.Provider.Workers {
		written := &shoot.Spec.Provider.Workers[i]
		pool := gardenerPool{
			Pool: &written.Pool, provider: shoot.Spec.Provider.Type, region: shoot.Spec.Region,
			machineType: written.Machine.Type, arch: profile.Architecture(&written.Machine),
			systemComponents: written.SystemComponents == nil || written.SystemComponents.Allow,
		}
		if machineType := profile.MachineType(pool.machineType); machineType != nil {
			pool.capacity = machineType.Capacity()
		}
		pools = append(pools, pool)
	}
	return pools
}

func poolsOfWorker(worker *gardener.Worker) []gardenerPool {
	var pools []gardenerPool
	for i := range worker.Spec.Pools {
		written := &worker.Spec.Pools[i]
		pool := gardenerPool{
			Pool: &written.Pool, provider: worker.Spec.Type, region: worker.Spec.Region,
			machineType: written.MachineType, arch: cmp.Or(written.Architecture, gardener.DefaultArchitecture),
		}
		if template := written.NodeTemplate; template != nil {
			pool.capacity = cluster.WithDefaults(template.Capacity, template.VirtualCapacity)
		}
		pools = append(pools, pool)
	}
	return pools
}

// byZone returns a Pool for each zone, as the autoscaler grows each on its own, up to its share of the maximum.
func (g gardenerPool) byZone(members []*cluster.Node) []*cluster.Pool {
	zones := g.Zones
	if len(zones) == 0 {
		zones = []string{""}
	}
	// Nodes of an earlier machine type are on their way out, and say nothing of new ones.
	alike := slices.DeleteFunc(slices.Clone(members), func(node *cluster.Node) bool {
		return cmp.Or(node.Label(corev1.LabelInstanceTypeStable), g.machineType) != g.machineType
	})
	var pools []*cluster.Pool
	for i, zone := range zones {
		pool := &cluster.Pool{
			Name: "Gardener pool " + g.Name, Autoscaler: "Gardener's autoscaler", Members: alike,
			Labels: g.labels(zone), Taints: g.Taints, MayHave: g.mayHave, MaxNewNodes: int(g.Maximum) / len(zones),
		}
		if i < int(g.Maximum)%len(zones) {
			pool.MaxNewNodes++
		}
		if len(zones) > 1 {
			pool.Name += " in " + zone
		}
		inZone := func(node *cluster.Node) bool { return len(zones) == 1 || node.Label(corev1.LabelTopologyZone) == zone }
		for _, node := range alike {
			if inZone(node) {
				pool.MaxNewNodes--
			}
		}
		pool.MaxNewNodes = max(pool.MaxNewNodes, 0)

		if at := slices.IndexFunc(alike, inZone); at >= 0 {
			// The autoscaler copies a running node, with the labels that only such a node has.
			pool.Labels = labels.Merge(alike[at].Object.Labels, pool.Labels)
			delete(pool.Labels, corev1.LabelHostname)
		}
		if len(alike) > 0 {
			pool.Machines = only(machineLike(alike[0]))
		} else {
			g.sizeFromZero(pool)
		}
		if len(alike) == 0 && i < int(g.Minimum) {
			// The minimum brings nodes whether or not the template suits a pod.
			// They have a disk and labels that it does not show.
			pool.Caveat, pool.MayOffer = "", func(name corev1.ResourceName) bool {
				hasGPUs := func(machine cluster.Machine) bool { return machine.Allocatable.Of(nvidia.GPU) > 0 }
				return !cluster.IsGPU(name) || slices.ContainsFunc(pool.ListedMachines(), hasGPUs)
			}
			pool.MayHave = func(r corev1.NodeSelectorRequirement) bool { return g.mayHave(r) || setByPlatform(r.Key) }
		}
		pools = append(pools, pool)
	}
	return pools
}

// sizeFromZero sets the template that the autoscaler makes for a pool with no node.
func (g gardenerPool) sizeFromZero(pool *cluster.Pool) {
	capacity := corev1.ResourceList{}
	maps.Copy(capacity, g.capacity)
	if config := g.ProviderConfig.Value(); config != nil && config.NodeTemplate != nil {
		maps.Copy(capacity, cluster.WithDefaults(config.NodeTemplate.Capacity, config.NodeTemplate.VirtualCapacity))
	}
	isUnknown := func(name corev1.ResourceName) bool {
		_, known := capacity[name]
		return !known
	}
	if listed := machines.Find(g.machineType); listed != nil && slices.ContainsFunc(gardener.SizeResources, isUnknown) {
		// The CloudProfile that is not given states the nominal size, and may add a disk.
		capacity = cluster.WithDefaults(capacity, corev1.ResourceList{
			corev1.ResourceCPU:    *resource.NewQuantity(listed.CPUs, resource.DecimalSI),
			corev1.ResourceMemory: *resource.NewQuantity(listed.MemoryMiB*mebibyte, resource.BinarySI),
			gardener.ResourceGPU:  *resource.NewQuantity(listed.Devices[nvidia.GPU], resource.DecimalSI),
		})
		pool.MayOffer = func(name corev1.ResourceName) bool { return !cluster.IsGPU(name) }
	}
	sized := !slices.ContainsFunc(gardener.SizeResources, isUnknown)
	if gpus, ok := capacity[gardener.ResourceGPU]; ok {
		delete(capacity, gardener.ResourceGPU)
		if _, named := capacity[nvidia.GPU]; !named || gpus.Sign() > 0 {
			capacity[nvidia.GPU] = gpus
		}
	}
	pool.Caveat = "an empty Gardener pool grows only for the labels in its own labels, " +
		"and for the resources of its machine type and of providerConfig.nodeTemplate"
	if sized {
		pool.Machines = only(exactMachine(g.machineType, capacity))
	} else {
		leaveUnsized(pool, cluster.BoundsOf(capacity))
	}
}

func (g gardenerPool) labels(zone string) map[string]string {
	nodeLabels := labels.Merge(g.Labels, labels.Set{
		cluster.GardenerPoolLabel: g.Name, "node.kubernetes.io/role": "node",
		corev1.LabelOSStable: "linux", corev1.LabelArchStable: g.arch,
	})
	set := func(key, value string) {
		if value != "" {
			nodeLabels[key] = value
		}
	}
	set(corev1.LabelInstanceTypeStable, g.machineType)
	set(corev1.LabelTopologyRegion, g.region)
	if g.provider == gardener.AWS {
		set(corev1.LabelTopologyZone, zone)
		set("topology.ebs.csi.aws.com/zone", zone)
	}
	if g.systemComponents {
		set("worker.gardener.cloud/system-components", "true")
	}
	return nodeLabels
}

// mayHave leaves open Gardener's internal labels, the deprecated ones, and how other clouds spell their zones.
func (g gardenerPool) mayHave(requirement corev1.NodeSelectorRequirement) bool {
	key := requirement.Key
	return strings.Contains(key, ".gardener.cloud/") || strings.Contains(key, "beta.kubernetes.io/") ||
		strings.HasPrefix(key, "topology.") &&
			(g.provider != gardener.AWS || len(g.Zones) == 0 || key == corev1.LabelTopologyRegion)
}

// unknownShoot is unknownPools where the right Shoot would settle it.
func unknownShoot(format string, args ...any) []diag.Assumption {
	assumptions := unknownPools(format, args...)
	assumptions[0].Help = "add this cluster's current Shoot, and no other, with --cluster"
	return assumptions
}
