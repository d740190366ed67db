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
	"github.com/willrun/willrun/internal/workload"
)

// makePod sets a set's Pod and Requests from its template.
func (r *request) makePod(set *workload.PodSet, view *cluster.View) {
	pod := &corev1.Pod{ObjectMeta: set.Template.ObjectMeta, Spec: set.Template.Spec}
	pod.Namespace = r.Namespace
	if len(set.Labels) > 0 {
		pod.Labels = labels.Merge(pod.Labels, set.Labels)
	}
	cluster.DefaultRequests(&pod.Spec)
	defaultPodLevelRequests(pod)
	set.Pod, set.Requests = pod, r.applyPlugins(pod, view)
}

// applyPlugins applies LimitRanger, Priority, ExtendedResourceToleration and RuntimeClass
// (k8s.io/kubernetes@v1.36.3 plugin/pkg/admission), and returns the pod's requests. It copies what it changes.
func (r *request) applyPlugins(pod *corev1.Pod, view *cluster.View) cluster.Amounts {
	for limitRange := range cluster.List[corev1.LimitRange](view, r.Namespace) {
		workload.ApplyLimitRange(&pod.Spec, limitRange)
	}
	applyPriority(&pod.Spec, view)
	applyRuntimeClass(&pod.Spec, view)
	requests := cluster.Requests(pod)
	// The plugin is taken as on where the policy says so, and else on GKE, EKS and AKS.
	if ptr.Deref(r.Policy.Kubernetes.ExtendedResourceToleration, view.Provider != "") {
		for _, amount := range requests {
			if cluster.IsExtended(amount.Name) {
				workload.Tolerate(&pod.Spec, string(amount.Name))
			}
		}
	}
	return requests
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
		workload.Constrain(spec, class.Scheduling.NodeSelector, nil)
		workload.AddTolerations(spec, class.Scheduling.Tolerations...)
	}
}
