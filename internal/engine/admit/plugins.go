package admit

import (
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"
	podresource "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// builtinPlugins applies the API server's defaults, and its plugins LimitRanger, Priority, ExtendedResourceToleration
// and RuntimeClass (k8s.io/kubernetes@v1.36.3 plugin/pkg/admission).
type builtinPlugins struct{}

func (builtinPlugins) Admit(r Request) []diag.Assumption {
	if r.Workload == nil {
		return nil
	}
	for _, set := range r.Workload.Sets {
		pod := &corev1.Pod{ObjectMeta: set.Template.ObjectMeta, Spec: set.Template.Spec}
		pod.Namespace = r.Namespace
		if len(set.Labels) > 0 {
			pod.Labels = labels.Merge(pod.Labels, set.Labels)
		}
		cluster.DefaultRequests(&pod.Spec)
		defaultPodLevelRequests(pod)
		view := r.Cluster
		if r.podSets() == nil {
			// A stored Pod shows what the plugins did, so their objects need not be known.
			view = view.Unrecorded()
		}
		for limitRange := range cluster.List[corev1.LimitRange](view, r.Namespace) {
			workload.ApplyLimitRange(&pod.Spec, limitRange)
		}
		applyPriority(&pod.Spec, view)
		applyRuntimeClass(&pod.Spec, view)
		set.Pod, set.Requests = pod, cluster.Requests(pod)
		tolerateExtendedResources(set, r.Context)
	}
	return nil
}

// tolerateExtendedResources takes the plugin as on where the policy says so, and else on GKE, EKS and AKS.
func tolerateExtendedResources(set *workload.PodSet, ctx workload.Context) {
	if !ptr.Deref(ctx.Policy.Kubernetes.ExtendedResourceToleration, ctx.Cluster.Provider != "") {
		return
	}
	for _, amount := range set.Requests {
		if cluster.IsExtended(amount.Name) {
			workload.Tolerate(&set.Pod.Spec, string(amount.Name))
		}
	}
}

// defaultPodLevelRequests fills a pod's own requests where it has limits: from its containers, or else from the limit.
func defaultPodLevelRequests(pod *corev1.Pod) {
	if pod.Spec.Resources == nil || len(pod.Spec.Resources.Limits) == 0 {
		return
	}
	summed := podresource.AggregateContainerRequests(pod, podresource.PodResourcesOptions{})
	maps.DeleteFunc(summed, func(name corev1.ResourceName, _ resource.Quantity) bool {
		return !podresource.IsSupportedPodLevelResource(name) ||
			strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
	})
	resources := *pod.Spec.Resources
	resources.Requests = cluster.WithDefaults(cluster.WithDefaults(resources.Requests, summed), resources.Limits)
	pod.Spec.Resources = &resources
}

// applyPriority leaves the priority unset when the class cannot be found.
func applyPriority(spec *corev1.PodSpec, view *cluster.View) {
	if value, ok := workload.SystemPriorities[spec.PriorityClassName]; ok {
		spec.Priority = &value
		return
	}
	var class *schedulingv1.PriorityClass
	if spec.PriorityClassName != "" {
		class, _ = cluster.Get[schedulingv1.PriorityClass](view, "", spec.PriorityClassName)
	} else {
		class = defaultPriorityClass(view)
	}
	if class != nil {
		spec.PriorityClassName, spec.Priority, spec.PreemptionPolicy = class.Name, &class.Value, class.PreemptionPolicy
	}
}

// defaultPriorityClass returns the lowest class that is marked as the default, or nil.
func defaultPriorityClass(view *cluster.View) (lowest *schedulingv1.PriorityClass) {
	for class := range cluster.List[schedulingv1.PriorityClass](view, "") {
		if class.GlobalDefault && (lowest == nil || class.Value < lowest.Value) {
			lowest = class
		}
	}
	return lowest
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
		workload.Constrain(spec, class.Scheduling.NodeSelector, class.Scheduling.Tolerations)
	}
}
