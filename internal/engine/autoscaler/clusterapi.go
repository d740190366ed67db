package autoscaler

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/apis/clusterapi"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// scalable is a MachineDeployment or a MachineSet, as cluster-autoscaler v1.36 cloudprovider/clusterapi reads it.
type scalable struct {
	*metav1.ObjectMeta
	kind     string
	replicas int
	// maxSize is 0 for one that is not autoscaled.
	maxSize int
	members []*cluster.Node
	// labels, taints and machineType are what its spec says of a node.
	labels      map[string]string
	taints      []corev1.Taint
	machineType string
}

const (
	maxSizeAnnotation  = "/cluster-api-autoscaler-node-group-max-size"
	capacityAnnotation = "capacity.cluster-autoscaler.kubernetes.io/"
)

// newScalable finds the nodes of a group. The name of a Machine has some parts after that of its group.
func newScalable(view *cluster.View, kind, group string, meta *metav1.ObjectMeta, suffixParts int) *scalable {
	maxSize, _ := wholeNumber(meta.Annotations[group+maxSizeAnnotation])
	s := &scalable{ObjectMeta: meta, kind: kind, maxSize: int(maxSize), labels: map[string]string{}}
	s.members = nodesWhere(view, func(node *cluster.Node) bool {
		return node.Machine != "" && withoutSuffix(node.Machine, suffixParts) == meta.Name || plannedIn(node, s.poolName())
	})
	return s
}

func (s *scalable) poolName() string { return s.kind + " " + s.Name }

// machineDeployments finds Cluster API's groups. A management cluster also has those of other clusters.
func machineDeployments(view *cluster.View) (groups []nodeGroup, complete bool) {
	byCluster := map[string][]*scalable{}
	for object := range cluster.List[clusterapi.MachineDeployment](view, "") {
		s := newScalable(view, "MachineDeployment", clusterapi.Group, &object.ObjectMeta, 2)
		s.replicas = object.Spec.Replicas
		for key, value := range object.Spec.Template.Metadata.Labels {
			if reachesNode(key) {
				s.labels[key] = value
			}
		}
		name := object.Namespace + "/" + object.Spec.ClusterName
		byCluster[name] = append(byCluster[name], s)
	}
	for _, name := range slices.Sorted(maps.Keys(byCluster)) {
		all := byCluster[name]
		hasNodes := slices.ContainsFunc(all, func(s *scalable) bool { return len(s.members) > 0 })
		wantsNodes := slices.ContainsFunc(all, func(s *scalable) bool { return s.replicas > 0 })
		if hasNodes || len(byCluster) == 1 && (!wantsNodes || !showsMachines(view)) {
			groups = append(groups, groupsOf(view, all)...)
			complete = cluster.Known[clusterapi.MachineDeployment](view, "") && view.Provider == ""
		}
	}
	return groups, complete
}

// reachesNode reports whether Cluster API copies a Machine's label to its node.
func reachesNode(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	return domain == "node-role.kubernetes.io" || strings.HasSuffix(domain, "node-restriction.kubernetes.io") ||
		strings.HasSuffix(domain, "node."+clusterapi.Group)
}

func showsMachines(view *cluster.View) bool {
	return slices.ContainsFunc(view.Nodes, func(node *cluster.Node) bool { return node.Machine != "" })
}

func groupsOf(view *cluster.View, all []*scalable) (groups []nodeGroup) {
	for _, s := range all {
		pool := newGroupPool(s.poolName(), s.members, max(s.maxSize, s.replicas))
		if len(s.members) == 0 {
			s.pictureAsTemplate(pool)
			if !showsMachines(view) {
				// Its nodes are among the cluster's, and nothing says which.
				pool.MaxNewNodes -= s.replicas
			} else if s.replicas > 0 {
				// Its first nodes are on their way, with labels and devices that the template does not show.
				pool.MayHave, pool.MayOffer = func(cluster.Requirement) bool { return true }, cluster.IsExtended
			}
		}
		if s.maxSize == 0 {
			pool.Ignores = func(*corev1.Pod) (string, bool) { return pool.Name + " lacks some of its replicas", false }
		}
		if s.maxSize > 0 || pool.MaxNewNodes > 0 {
			statusName := s.kind + "/" + s.Namespace + "/" + s.Name
			groups = append(groups, nodeGroup{pool, func(name string) bool { return name == statusName }})
		}
	}
	return groups
}

// pictureAsTemplate mirrors TemplateNodeInfo: an empty group is what its annotations and its spec say.
func (s *scalable) pictureAsTemplate(pool *cluster.Pool) {
	pool.Labels, pool.Taints = map[string]string{corev1.LabelOSStable: string(corev1.Linux)}, slices.Clip(s.taints)
	maps.Copy(pool.Labels, s.labels)
	for pair := range strings.SplitSeq(s.Annotations[capacityAnnotation+"labels"], ",") {
		if key, value, ok := strings.Cut(pair, "="); ok {
			pool.Labels[key] = value
		}
	}
	for text := range strings.SplitSeq(s.Annotations[capacityAnnotation+"taints"], ",") {
		if pair, effect, ok := strings.Cut(text, ":"); ok {
			key, value, _ := strings.Cut(pair, "=")
			pool.Taints = append(pool.Taints, corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffect(effect)})
		}
	}
	capacity := s.capacity()
	if listed := machines.Find(s.machineType); listed != nil {
		capacity = cluster.WithDefaults(capacity, capacityOf(listed).ResourceList())
		pool.Labels[corev1.LabelArchStable] = cmp.Or(pool.Labels[corev1.LabelArchStable], listed.Arch)
	}
	pool.Caveat = "an empty " + s.kind + " grows only for the labels and resources that its spec and annotations state"
	if capacity.Cpu().IsZero() || capacity.Memory().IsZero() {
		// The machine template's status may have them.
		leaveUnsized(pool, cluster.BoundsOf(capacity))
		pool.Help = "state the size in its annotations " + capacityAnnotation + "cpu and memory"
		return
	}
	pool.Machines = only(nominalMachine(s.machineType, cluster.AmountsOf(capacity)))
	pool.MayOffer = func(name corev1.ResourceName) bool { return name == corev1.ResourceEphemeralStorage }
}

// capacity reads the annotations of Cluster API, and the older ones of OpenShift.
func (s *scalable) capacity() corev1.ResourceList {
	capacity := corev1.ResourceList{}
	read := func(name corev1.ResourceName, annotation, unit string) {
		text := s.Annotations[annotation]
		if quantity, ok := yamldoc.ParseQuantity(text + unit); ok && text != "" {
			capacity[name] = quantity
		}
	}
	read(corev1.ResourceCPU, clusterapi.OpenShiftGroup+"/vCPU", "")
	read(corev1.ResourceMemory, clusterapi.OpenShiftGroup+"/memoryMb", "Mi")
	read(nvidia.GPU, clusterapi.OpenShiftGroup+"/GPU", "")
	read(corev1.ResourceCPU, capacityAnnotation+"cpu", "")
	read(corev1.ResourceMemory, capacityAnnotation+"memory", "")
	read(corev1.ResourceEphemeralStorage, capacityAnnotation+"ephemeral-disk", "")
	read(corev1.ResourcePods, capacityAnnotation+"maxPods", "")
	gpuType := corev1.ResourceName(s.Annotations[capacityAnnotation+"gpu-type"])
	read(cmp.Or(gpuType, nvidia.GPU), capacityAnnotation+"gpu-count", "")
	return capacity
}
