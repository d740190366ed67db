package autoscaler

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/clusterapi"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
)

// machineSets finds OpenShift's groups.
func machineSets(view *cluster.View) (groups []nodeGroup, complete bool) {
	var all []*scalable
	for object := range cluster.List[clusterapi.MachineSet](view, "") {
		s := newScalable(view, "MachineSet", clusterapi.OpenShiftGroup, &object.ObjectMeta, 1)
		node := &object.Spec.Template.Spec
		provider := node.ProviderSpec.Value
		s.replicas, s.taints = object.Spec.Replicas, node.Taints
		s.machineType = cmp.Or(provider.InstanceType, provider.MachineType, provider.VMSize)
		maps.Copy(s.labels, node.Metadata.Labels)
		for bounds := range cluster.List[clusterapi.MachineAutoscaler](view, object.Namespace) {
			if bounds.Spec.ScaleTargetRef.Name == object.Name {
				s.maxSize = bounds.Spec.MaxReplicas
			}
		}
		all = append(all, s)
	}
	groups = groupsOf(view, all)
	for settings := range cluster.List[clusterapi.ClusterAutoscaler](view, "") {
		applyClusterAutoscaler(view, settings, groups)
	}
	for _, group := range groups {
		noteIfHidden[clusterapi.ClusterAutoscaler](view, group.Pool)
	}
	// The operator copies a MachineAutoscaler's bounds into the annotations of its set.
	boundsKnown := cluster.Known[clusterapi.MachineAutoscaler](view, "") ||
		slices.ContainsFunc(all, func(s *scalable) bool { return s.maxSize > 0 })
	// Some sets are in every cluster that has the Machine API, so none means that its nodes are managed elsewhere.
	return groups, len(all) > 0 && boundsKnown && cluster.Known[clusterapi.MachineSet](view, "")
}

// applyClusterAutoscaler gives each group the cluster's limits, less what the nodes outside all groups take for good.
func applyClusterAutoscaler(view *cluster.View, settings *clusterapi.ClusterAutoscaler, groups []nodeGroup) {
	autoscaled := map[*cluster.Node]bool{}
	for _, group := range groups {
		for _, node := range group.Members {
			autoscaled[node] = true
		}
	}
	for _, group := range groups {
		if cutoff := settings.Spec.PodPriorityThreshold; cutoff != nil {
			group.Ignores = ignoresExpendable(*cutoff)
		}
		accelerator := group.Labels[acceleratorLabel]
		group.Limits = clusterLimits(settings, accelerator)
		for _, node := range view.Nodes {
			capacity := node.CapacityInPool()
			if node.Label(acceleratorLabel) != accelerator {
				capacity = capacity.With(nvidia.GPU, 0)
			}
			if autoscaled[node] {
				group.Used = group.Used.Add(capacity...)
			} else {
				group.Limits = group.Limits.Less(capacity, 1)
			}
		}
	}
}

const acceleratorLabel = "cluster-api/accelerator"

func clusterLimits(settings *clusterapi.ClusterAutoscaler, accelerator string) (limits cluster.Amounts) {
	stated := &settings.Spec.ResourceLimits
	add := func(name corev1.ResourceName, bound *clusterapi.Range, unit int64) {
		if bound != nil {
			limits = limits.Add(cluster.Amount{Name: name, Value: min(bound.Max, cluster.Unbounded/unit) * unit})
		}
	}
	add(corev1.ResourceCPU, stated.Cores, 1000)
	add(corev1.ResourceMemory, stated.Memory, gibibyte)
	if at := slices.IndexFunc(stated.GPUs, func(r clusterapi.Range) bool { return r.Type == accelerator }); at >= 0 {
		add(nvidia.GPU, &stated.GPUs[at], 1)
	}
	if stated.MaxNodesTotal > 0 {
		add(cluster.ResourceNodes, &clusterapi.Range{Max: int64(stated.MaxNodesTotal)}, 1)
	}
	return limits
}
