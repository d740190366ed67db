package autoscaler

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/machines"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

const eksCapacityTypeLabel = "eks.amazonaws.com/capacityType"

// eksGroup is a node group of EKS, from either of the two files that describe one.
type eksGroup struct {
	cloudGroup
	id      string
	managed bool
	// discovered is set when the autoscaler finds it by its tags, as it does every managed group.
	discovered bool
	// templateTags are on its Auto Scaling group for certain, and otherTags may be.
	templateTags, otherTags cloudpools.AutoscalerTags
	// labelsInTags is set when its own labels are among the tags, too.
	labelsInTags bool
	settings     ec2Settings
}

func eksGroups(view *cluster.View, statuses []groupStatus) (groups []*cloudGroup) {
	var all []*eksGroup
	for i := range view.CloudPools.EKS {
		all = append(all, describedEKSGroup(&view.CloudPools.EKS[i]))
	}
	for i := range view.CloudPools.Eksctl {
		all = append(all, eksctlGroup(view.CloudPools.Cluster, &view.CloudPools.Eksctl[i]))
	}
	for _, g := range all {
		key := eksctlGroupLabel
		if g.managed {
			key = cluster.EKSPoolLabel
		}
		g.members = nodesOfGroup(view, g.name, key, g.id)
		g.samples = g.members
		g.findAutoscaler(view, statuses)
		g.readTemplate(view)
		groups = append(groups, &g.cloudGroup)
	}
	return groups
}

func describedEKSGroup(group *cloudpools.EKSNodegroup) *eksGroup {
	family, _, _ := strings.Cut(strings.ToLower(group.AMIType), "_")
	g := &eksGroup{
		id: group.Name, managed: true, discovered: true, otherTags: group.Tags,
		settings: ec2Settings{family: family, disk: group.DiskSize.Count() * gibibyte, assumed: bool(group.LaunchTemplate)},
	}
	g.name, g.types, g.taints = "node group "+group.Name, group.InstanceTypes, group.Taints
	g.size, g.maxSize = int(group.ScalingConfig.DesiredSize.Count()), int(group.ScalingConfig.MaxSize.Count())
	g.labels = withLabels(group.Labels, map[string]string{
		cluster.EKSPoolLabel: group.Name, eksCapacityTypeLabel: group.CapacityType,
	})
	g.hasStatusName = func(name string) bool {
		for _, scaling := range group.Resources.AutoScalingGroups {
			if scaling.Name == name {
				return true
			}
		}
		return isEKSGroup(name, group.Name)
	}
	switch group.Status {
	case "DELETING":
		g.stopped = g.name + " is being deleted"
	case "CREATE_FAILED", "DELETE_FAILED", "DEGRADED":
		g.doubt = g.name + " is in the state " + group.Status
	case "CREATING":
		g.delay = "it is still being created"
	}
	return g
}

// eksctlGroup fills in the defaults of eksctl v0.231, pkg/apis/eksctl.io/v1alpha5.
func eksctlGroup(clusterName string, group *cloudpools.EksctlGroup) *eksGroup {
	const defaultType, defaultCount, defaultDiskGiB = "m5.large", 2, 80
	g := &eksGroup{
		id: group.Name, managed: group.Managed, discovered: group.Managed || group.Discovered(),
		otherTags: group.Tags, labelsInTags: group.PropagateASGTags,
		settings: ec2Settings{
			family: strings.ToLower(group.AMIFamily), disk: cmp.Or(group.VolumeSize.Count(), defaultDiskGiB) * gibibyte,
			assumed: bool(group.LaunchTemplate || group.PreBootstrapCommands || group.OverrideBootstrapCommand ||
				group.KubeletExtraConfig || group.Bottlerocket),
		},
	}
	if !group.Managed || group.PropagateASGTags {
		g.templateTags = group.Tags
	}
	if group.MaxPodsPerNode > 0 {
		g.settings.kubelet.MaxPods = new(group.MaxPodsPerNode.Count())
	}
	g.name, g.taints, g.zones = "node group "+group.Name, group.Taints, group.AvailabilityZones
	size := ptr.Deref(cmp.Or(group.DesiredCapacity, group.MinSize), defaultCount)
	g.size, g.maxSize = int(size.Count()), int(ptr.Deref(group.MaxSize, size).Count())
	if group.Managed {
		g.maxSize = max(g.maxSize, 1)
	}
	g.types = slices.Concat(group.InstanceTypes, group.InstancesDistribution.InstanceTypes)
	if len(g.types) == 0 && group.InstanceType != "" {
		g.types = []string{group.InstanceType}
	} else if len(g.types) == 0 && !group.LaunchTemplate && !group.InstanceSelector {
		g.types = []string{defaultType}
	}
	g.labels = withLabels(group.Labels, map[string]string{
		eksctlGroupLabel: group.Name, eksctlClusterLabel: clusterName,
	})
	g.hasStatusName = func(name string) bool { return isEksctlGroup(name, group.Name) }
	if group.Managed {
		g.hasStatusName = func(name string) bool { return isEKSGroup(name, group.Name) }
		g.labels[cluster.EKSPoolLabel] = group.Name
		if group.Spot {
			g.labels[eksCapacityTypeLabel] = "SPOT"
		} else if !group.InstanceMarketOptions {
			g.labels[eksCapacityTypeLabel] = "ON_DEMAND"
		}
	}
	return g
}

// lacksAutoscaler reports whether a real cluster shows that no cluster autoscaler runs in it.
func lacksAutoscaler(view *cluster.View) bool {
	_, status := view.ConfigMapsNamed(cluster.AutoscalerStatus)
	return status == cluster.Absent && !view.Coverage(kinds.For[corev1.ConfigMap]()).ByHand &&
		cluster.Known[corev1.Pod](view, "") && !hasPodNamed(view, "cluster-autoscaler")
}

// findAutoscaler works out whether anything grows the group. EKS itself does not.
func (g *eksGroup) findAutoscaler(view *cluster.View, statuses []groupStatus) {
	_, status := view.ConfigMapsNamed(cluster.AutoscalerStatus)
	runs := status == cluster.Present || hasPodNamed(view, "cluster-autoscaler")
	switch at := slices.IndexFunc(statuses, func(s groupStatus) bool { return g.hasStatusName(s.Name) }); {
	case at >= 0:
		// The maximum may have been raised since the file was written.
		g.maxSize = max(g.maxSize, *statuses[at].Health.MaxSize)
	case len(statuses) > 0 && len(g.members) > 0:
		g.fixed = "the cluster autoscaler does not manage " + g.name
	case len(statuses) > 0:
		g.doubt = cmp.Or(g.doubt, "the status of the cluster autoscaler does not list "+g.name)
	case lacksAutoscaler(view):
		g.fixed = "no cluster autoscaler runs to grow " + g.name
	case !runs && !view.CloudPools.HasAutoscaler:
		g.doubt = cmp.Or(g.doubt, g.name+" grows only if a cluster autoscaler runs, and nothing shows one")
		g.help = "use --live or a snapshot, which show the autoscaler's status"
	case !g.discovered:
		g.doubt = cmp.Or(g.doubt, g.name+" lacks the tags by which the cluster autoscaler finds a group")
	case !runs:
		g.assumes = "this assumes that a cluster autoscaler runs, as the files set one up"
	}
}

// readTemplate keeps of an empty group what buildNodeFromTemplate sees, cluster-autoscaler cloudprovider/aws.
// It reads the tags of the Auto Scaling group, and asks EKS for the labels and taints of a managed one.
func (g *eksGroup) readTemplate(view *cluster.View) {
	onNode := withLabels(g.otherTags.Template("label"), g.labels)
	seen := g.templateTags.Template("label")
	if g.managed || g.labelsInTags {
		maps.Copy(seen, g.labels)
	}
	if g.managed && !g.labelsInTags && g.assumes == "" && len(g.members) == 0 {
		g.assumes = "this assumes that the cluster autoscaler has the permission eks:DescribeNodegroup, " +
			"without which it does not see the labels of an empty group"
	}
	g.labels = withLabels(seen, map[string]string{
		corev1.LabelOSStable: osLabel(g.settings.family), corev1.LabelTopologyRegion: regionOf(view),
	})
	g.valuesOf = map[string][]string{cluster.EKSPoolLabel: nil}
	for key, value := range onNode {
		g.valuesOf[key] = []string{value}
	}
	// A launch template or a script can give the kubelet any label.
	g.mayHave = func(r cluster.Requirement) bool { return g.settings.assumed || r.Key == "node-lifecycle" }
	g.likelyTaints = cloudpools.TaintsOf(g.otherTags.Template("taint"))
	g.machine = g.machineOf
	switch {
	case g.doubt != "" || len(g.members) > 0:
	case len(g.types) == 0:
		g.help = "write the type of its launch template into the file's instanceTypes"
	default:
		g.help = "the autoscaler learns of an empty group's labels and resources from its tags " +
			cloudpools.AutoscalerTagPrefix + "node-template/label/KEY and resources/NAME"
	}
}

// machineOf expects only what the autoscaler knows of: without a tag, that is no disk, and no device but GPUs.
func (g *eksGroup) machineOf(t *machines.Type) cluster.Machine {
	machine := g.settings.machine(t)
	onNode := machine.Allocatable
	machine.Allocatable = slices.DeleteFunc(slices.Clone(onNode), func(amount cluster.Amount) bool {
		return amount.Name == corev1.ResourceEphemeralStorage || cluster.IsExtended(amount.Name) && amount.Name != nvidia.GPU
	})
	// The CNI's prefix delegation, and local disks in a RAID, do not show in the files.
	machine.MaxAllocatable = machine.MaxAllocatable.With(corev1.ResourcePods, cluster.Unbounded)
	if t.Number("local-nvme") > 0 {
		machine.MaxAllocatable = machine.MaxAllocatable.With(corev1.ResourceEphemeralStorage, cluster.Unbounded)
	}
	for key, text := range g.otherTags.Template("resources") {
		quantity, ok := yamldoc.ParseQuantity(text)
		if !ok {
			continue
		}
		stated := cluster.AmountOf(corev1.ResourceName(key), quantity)
		if has := onNode.Of(stated.Name); has > 0 && !cluster.IsExtended(stated.Name) &&
			(stated.Name != corev1.ResourceEphemeralStorage || !g.settings.assumed) {
			stated.Value = min(stated.Value, has)
		}
		machine.Allocatable = machine.Allocatable.With(stated.Name, stated.Value)
		machine.MaxAllocatable = greater(machine.MaxAllocatable, cluster.Amounts{stated})
	}
	return machine
}
