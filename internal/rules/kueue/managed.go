package kueue

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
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

// Installed reports whether the cluster, or the checked files, have Kueue.
func Installed(view *cluster.View) cluster.Presence {
	return cluster.Presence(cluster.DerivedFromSetup(view, findInstallation))
}

type installation cluster.Presence

func findInstallation(view *cluster.View) installation {
	view = view.Unrecorded()
	localQueues := kinds.For[api.LocalQueue]()
	crd := view.CRD(localQueues.FullResource())
	hasObjects := func(kind *kinds.Kind) bool { return kind.Group == localQueues.Group && len(view.Objects(kind, "")) > 0 }
	crds := view.Coverage(kinds.For[apiextensions.CustomResourceDefinition]())
	switch {
	case crd == cluster.Present || slices.ContainsFunc(kinds.All(), hasObjects):
		return installation(cluster.Present)
	case crd == cluster.Absent, crds.Unstated && view.Coverage(localQueues).All,
		!view.Hidden(localQueues, "") && lacksWebhook(view):
		return installation(cluster.Absent)
	}
	return installation(cluster.NotKnown)
}

// lacksWebhook reports whether the cluster's mutating webhooks are listed, and Kueue's, without which it cannot
// hold a job back, is not among them.
func lacksWebhook(view *cluster.View) (lacks bool) {
	for configuration := range cluster.List[admissionv1.MutatingWebhookConfiguration](view, "") {
		isForWorkloads := func(webhook admissionv1.MutatingWebhook) bool { return webhook.Name == "mworkload.kb.io" }
		if strings.Contains(configuration.Name, "kueue") || slices.ContainsFunc(configuration.Webhooks, isForWorkloads) {
			return false
		}
		lacks = true
	}
	return lacks && cluster.Known[admissionv1.MutatingWebhookConfiguration](view, "")
}

// QueueOf reports whether Kueue holds a workload back until it admits it, and in which LocalQueue.
// The name is empty for one that Kueue holds back although it has no queue.
func QueueOf(p *rules.Pass) (queue string, managed bool) {
	w := p.Workload
	if w == nil || w.QueueMode == workload.NotQueued {
		return "", false
	}
	if _, ok := p.Object.(*api.Workload); ok {
		return w.Queue, true
	}
	config := ConfigurationOf(p.Context)
	// A policy that has Kueue manage every job says that there is one.
	if p.Cluster.HasCluster() && !config.ManageJobsWithoutQueueName && Installed(p.Cluster) == cluster.Absent {
		return "", false
	}
	if isPodOfAdmittedJob(p.Object) || !config.managesNamespace(p) || !config.integrates(p) {
		return "", false
	}
	if w.Queue != "" {
		return w.Queue, true
	}
	// Kueue leaves a child to its parent, unless it does not know the parent's kind.
	if owner := metav1.GetControllerOfNoCopy(p.Object); w.EveryNode || owner != nil && owner.Kind != "CronJob" {
		return "", false
	}
	if HasDefaultQueue(p) {
		return DefaultQueue, true
	}
	return "", config.ManageJobsWithoutQueueName
}

// HasDefaultQueue reports whether the pass's namespace has a LocalQueue for the jobs that name none.
func HasDefaultQueue(p *rules.Pass) bool {
	return p.Cluster.HasCluster() && slices.Contains(cluster.Names[api.LocalQueue](p.Cluster, p.Namespace), DefaultQueue)
}

func isPodOfAdmittedJob(object kinds.Object) bool {
	pod, ok := object.(*corev1.Pod)
	return ok && pod.Labels[workload.PodSetLabel] != "" && pod.Labels[managedLabel] == ""
}

// managesNamespace takes a namespace whose labels are not known to be selected.
func (c *Configuration) managesNamespace(p *rules.Pass) bool {
	if selector := c.ManagedJobsNamespaceSelector; selector != nil {
		selected, known := Selects(p.Cluster, selector, p.Namespace)
		return selected || !known
	}
	return p.Workload.Queue != "" || p.Namespace != metav1.NamespaceSystem && p.Namespace != usualNamespace
}

var queueLabelIgnored = &rules.Rule{
	Name: "kueue-label-ignored", Severity: diag.Warning,
	Doc: "The object names a queue, but the cluster has no Kueue, or Kueue does not take its kind or its namespace. " +
		"Nothing holds it back, and it takes no quota.",
	Example: "labels:\n  kueue.x-k8s.io/queue-name: research  # in a cluster without Kueue",
	Check: func(p *rules.Pass) {
		_, isVolcanoJob := p.Object.(*volcano.Job)
		switch w := p.Workload; {
		case w == nil || isKueueObject(p):
		case isVolcanoJob && p.Object.GetLabels()[workload.QueueLabel] != "":
			p.Report(workload.LabelPath(workload.QueueLabel), "Kueue does not queue Volcano's Jobs")
		case w.Queue != "" && p.Cluster.HasCluster() && Installed(p.Cluster) == cluster.Absent:
			p.Report(w.QueuePath, "it names the queue %q, and the cluster shows no sign of Kueue", w.Queue)
		case w.Queue != "" && w.QueueMode != workload.NotQueued:
			reportNotConfiguredFor(p)
		}
	},
}

func reportNotConfiguredFor(p *rules.Pass) {
	config, w := ConfigurationOf(p.Context), p.Workload
	if !config.integrates(p) {
		p.Report(w.QueuePath, "it names the queue %q, and Kueue is not set up to queue a %s", w.Queue, p.Kind.Kind).
			Notef("its integrations.frameworks: %s", strings.Join(config.Frameworks, ", "))
	} else if config.Shown && !config.managesNamespace(p) {
		p.Report(w.QueuePath, "it names the queue %q, and Kueue's managedJobsNamespaceSelector leaves out namespace %s",
			w.Queue, p.Namespace)
	}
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
		// A checked Namespace keeps the labels of the stored one, which may not be known.
		kind := kinds.For[corev1.Namespace]()
		coverage := view.Coverage(kind)
		selected = compiled.Matches(labels.Merge(object.Labels, set))
		return selected, selected || coverage.All || coverage.Unstated || view.Stored(kind, "", namespace) != nil
	}
	return compiled.Matches(set), true
}
