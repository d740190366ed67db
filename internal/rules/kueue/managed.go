package kueue

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

const (
	// DefaultQueue is the LocalQueue that takes the jobs of its namespace that name none.
	DefaultQueue = "default"

	// managedLabel is what Kueue puts on the pods that it queues themselves.
	managedLabel = "kueue.x-k8s.io/managed"
)

// QueueOf reports whether Kueue holds a workload back until it admits it, and in which LocalQueue.
// The name is empty for one that Kueue holds back although it has no queue.
func QueueOf(p *rules.Pass) (queue string, managed bool) {
	w, settings := p.Workload, &p.Policy.Kueue
	if w == nil || w.SkippedByKueue {
		return "", false
	}
	if _, ok := p.Object.(*api.Workload); ok {
		return w.Queue, true
	}
	if _, ok := p.Object.(*corev1.Pod); ok && p.Object.GetLabels()[workload.PodSetLabel] != "" && p.Object.GetLabels()[managedLabel] == "" {
		return "", false // Its job has been admitted for it.
	}
	if selector := settings.ManagedJobsNamespaceSelector; selector != nil {
		if selected, known := Selects(p.Cluster, selector, p.Namespace); known && !selected {
			return "", false
		}
	} else if w.Queue == "" && (p.Namespace == metav1.NamespaceSystem || p.Namespace == "kueue-system") {
		return "", false
	}
	if w.Queue != "" {
		return w.Queue, true
	}
	// Kueue leaves a child to its parent, unless it does not know the parent's kind.
	if owner := metav1.GetControllerOfNoCopy(p.Object); w.EveryNode || owner != nil && owner.Kind != "CronJob" {
		return "", false
	}
	// Not cluster.Get: a cluster without Kueue should get no note that LocalQueues went unchecked.
	for _, local := range p.Cluster.Objects(kinds.For[api.LocalQueue](), p.Namespace) {
		if local.GetName() == DefaultQueue && p.Cluster.HasCluster() {
			return DefaultQueue, true
		}
	}
	return "", settings.ManageJobsWithoutQueueName
}

// Selects reports whether a selector picks a namespace, and whether that is known. A nil selector picks none.
func Selects(view *cluster.View, selector *metav1.LabelSelector, namespace string) (selected, known bool) {
	compiled, err := metav1.LabelSelectorAsSelector(selector)
	if selector == nil || err != nil {
		return false, true
	}
	// The API server gives every namespace this label, so a selector on it alone needs no look-up.
	set := labels.Set{corev1.LabelMetadataName: namespace}
	requirements, _ := compiled.Requirements()
	for _, requirement := range requirements {
		if requirement.Key() == corev1.LabelMetadataName {
			continue
		}
		object, _ := cluster.Get[corev1.Namespace](view, "", namespace)
		if object == nil {
			return false, false
		}
		return compiled.Matches(labels.Merge(object.Labels, set)), true
	}
	return compiled.Matches(set), true
}
