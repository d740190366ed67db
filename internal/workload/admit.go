package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/labels"
	podresource "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

// Admit makes the set's Pod from its Template, by the API server's defaults and mutating admission plugins, in their order.
func (s *PodSet) Admit(ctx Context) {
	pod := &corev1.Pod{ObjectMeta: s.Template.ObjectMeta, Spec: s.Template.Spec}
	pod.Namespace = ctx.Namespace
	if len(s.Labels) > 0 {
		pod.Labels = labels.Merge(pod.Labels, s.Labels)
	}
	cluster.DefaultRequests(&pod.Spec)
	defaultPodLevelRequests(pod)
	for limitRange := range cluster.List[corev1.LimitRange](ctx.Cluster, ctx.Namespace) {
		ApplyLimitRange(&pod.Spec, limitRange)
	}
	s.PriorityKnown = applyPriority(&pod.Spec, ctx.Cluster)
	applyRuntimeClass(&pod.Spec, ctx.Cluster)
	s.Pod, s.Requests = pod, cluster.Requests(pod)
	if ctx.TolerateExtendedResources() {
		for _, amount := range s.Requests {
			if cluster.IsExtended(amount.Name) {
				tolerate(&pod.Spec, string(amount.Name))
			}
		}
	}
}

// TolerateExtendedResources reports whether the admission plugin ExtendedResourceToleration is taken as on.
func (ctx Context) TolerateExtendedResources() bool {
	return ptr.Deref(ctx.Policy.Kubernetes.ExtendedResourceToleration, ctx.Cluster.Provider == "GKE" || ctx.Cluster.Provider == "EKS")
}

// defaultPodLevelRequests fills a pod's own requests where it has limits: from its containers, or else from the limit.
func defaultPodLevelRequests(pod *corev1.Pod) {
	if pod.Spec.Resources == nil || len(pod.Spec.Resources.Limits) == 0 {
		return
	}
	summed := podresource.AggregateContainerRequests(pod, podresource.PodResourcesOptions{})
	for name := range summed {
		if !podresource.IsSupportedPodLevelResource(name) || strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix) {
			delete(summed, name)
		}
	}
	resources := *pod.Spec.Resources
	resources.Requests = cluster.WithDefaults(cluster.WithDefaults(resources.Requests, summed), resources.Limits)
	pod.Spec.Resources = &resources
}

// ContainerDefaults returns the requests and limits that one item of a LimitRange gives containers that lack them.
// The API server fills the item's own gaps first: the default limit from max, the default request from that, or from min.
func ContainerDefaults(item *corev1.LimitRangeItem) (requests, limits corev1.ResourceList) {
	if item.Type != corev1.LimitTypeContainer {
		return nil, nil
	}
	limits = cluster.WithDefaults(item.Default, item.Max)
	return cluster.WithDefaults(cluster.WithDefaults(item.DefaultRequest, limits), item.Min), limits
}

// ApplyLimitRange fills in the requests and limits that containers lack. It copies what it changes.
func ApplyLimitRange(spec *corev1.PodSpec, limitRange *corev1.LimitRange) {
	spec.Containers, spec.InitContainers = slices.Clone(spec.Containers), slices.Clone(spec.InitContainers)
	// Of two items that name one resource, the later wins.
	for i := range slices.Backward(limitRange.Spec.Limits) {
		requests, limits := ContainerDefaults(&limitRange.Spec.Limits[i])
		for container := range Containers(spec) {
			container.Resources.Requests = cluster.WithDefaults(container.Resources.Requests, requests)
			container.Resources.Limits = cluster.WithDefaults(container.Resources.Limits, limits)
		}
	}
}

// SystemPriorities are the PriorityClasses that every cluster has.
var SystemPriorities = map[string]int32{"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}

// applyPriority reports whether the priority is certain.
func applyPriority(spec *corev1.PodSpec, view *cluster.View) bool {
	var class *schedulingv1.PriorityClass
	if value, ok := SystemPriorities[spec.PriorityClassName]; ok {
		spec.Priority = ptr.To(value)
		return true
	} else if spec.PriorityClassName != "" {
		if class, _ = cluster.Get[schedulingv1.PriorityClass](view, "", spec.PriorityClassName); class == nil {
			return spec.Priority != nil
		}
	} else {
		for candidate := range cluster.List[schedulingv1.PriorityClass](view, "") {
			if candidate.GlobalDefault && (class == nil || candidate.Value < class.Value) {
				class = candidate
			}
		}
	}
	if class != nil {
		spec.PriorityClassName, spec.Priority, spec.PreemptionPolicy = class.Name, &class.Value, class.PreemptionPolicy
	}
	return true
}

func applyRuntimeClass(spec *corev1.PodSpec, view *cluster.View) {
	if spec.RuntimeClassName == nil {
		return
	}
	class, _ := cluster.Get[nodev1.RuntimeClass](view, "", *spec.RuntimeClassName)
	if class == nil {
		return
	}
	if class.Overhead != nil {
		spec.Overhead = class.Overhead.PodFixed
	}
	if class.Scheduling != nil {
		Constrain(spec, class.Scheduling.NodeSelector, class.Scheduling.Tolerations)
	}
}

// Constrain adds a node selector and tolerations to a spec, without changing what the spec shares with others.
func Constrain(spec *corev1.PodSpec, nodeSelector map[string]string, tolerations []corev1.Toleration) {
	if len(nodeSelector) > 0 {
		spec.NodeSelector = labels.Merge(nodeSelector, spec.NodeSelector)
	}
	spec.Tolerations = append(slices.Clip(spec.Tolerations), tolerations...)
}
