package kubernetes

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster/strip"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var immutableField = &rules.Rule{
	Name: "immutable-field", Severity: diag.Error,
	Doc: "The cluster already has the object, " +
		"and the file changes a field that is fixed once it exists, such as a Job's pod template " +
		"or a selector. As with kubectl apply, a field that the file leaves out is no change.",
	Example: "kind: Job\nspec:\n  template:\n    spec:\n      containers:\n" +
		"      - image: trainer:2   # the stored Job has trainer:1",
	Check: onObjects(checkUpdate),
}

// Mirrors the Validate...Update function of each kind.
func checkUpdate(at fieldRef, object kinds.Object) {
	if at.pass.Old != nil && at.pass.Cluster.Stripped {
		object = strip.Copy(object, at.pass.Old)
	}
	spec := at.child("spec")
	switch old := at.pass.Old.(type) {
	case *corev1.Pod:
		checkPodUpdate(spec, &object.(*corev1.Pod).Spec, &old.Spec)
	case *batchv1.Job:
		checkJobUpdate(spec, &object.(*batchv1.Job).Spec, &old.Spec)
	case *appsv1.Deployment:
		immutable(spec, &object.(*appsv1.Deployment).Spec, &old.Spec, "selector")
	case *appsv1.ReplicaSet:
		immutable(spec, &object.(*appsv1.ReplicaSet).Spec, &old.Spec, "selector")
	case *appsv1.DaemonSet:
		immutable(spec, &object.(*appsv1.DaemonSet).Spec, &old.Spec, "selector")
	case *appsv1.StatefulSet:
		immutable(spec, &object.(*appsv1.StatefulSet).Spec, &old.Spec,
			"selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates")
	case *corev1.PersistentVolumeClaim:
		claim := &object.(*corev1.PersistentVolumeClaim).Spec
		immutable(spec, claim, &old.Spec, "accessModes", "volumeMode")
		if old.Spec.StorageClassName != nil {
			immutable(spec, claim, &old.Spec, "storageClassName")
		}
	case *schedulingv1.PriorityClass:
		immutable(at, object.(*schedulingv1.PriorityClass), old, "value", "preemptionPolicy")
	}
}

// Mirrors ValidateJobSpecUpdate and validatePodTemplateUpdate, pkg/apis/batch/validation.
func checkJobUpdate(at fieldRef, job, old *batchv1.JobSpec) {
	immutable(at, job, old, "selector", "completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy",
		"successPolicy")
	// An Indexed Job can grow and shrink, as long as all its pods run at once.
	elastic := isIndexed(old) && ptr.Deref(job.Completions, 0) == ptr.Deref(job.Parallelism, ptr.Deref(old.Parallelism, 1))
	count, known := completions(old)
	if !elastic && (!known || count != ptr.Deref(job.Completions, count)) {
		immutable(at, job, old, "completions")
	}

	template := job.Template.DeepCopy()
	if ptr.Deref(old.Suspend, false) {
		// A suspended Job's scheduling directives are mutable, and from 1.36 on its resources too.
		template.ObjectMeta = metav1.ObjectMeta{}
		template.Spec.Tolerations = nil
		template.Spec.SchedulingGates = nil
		clearNodeSelection(&template.Spec)
		for container := range workload.Containers(&template.Spec) {
			container.Resources = corev1.ResourceRequirements{}
		}
	}
	// The stored Job lacks what its server dropped.
	unchanged(at.child("template").since(newestFeature(&template.Spec)), template, &old.Template)
}

// Mirrors ValidatePodUpdate.
func checkPodUpdate(at fieldRef, written, old *corev1.PodSpec) {
	deadline, stored := written.ActiveDeadlineSeconds, old.ActiveDeadlineSeconds
	if deadline != nil && stored != nil && *deadline > *stored {
		at.child("activeDeadlineSeconds").
			refuse("is %d, and can only be lowered from the stored Pod's %d", *deadline, *stored)
	}
	pod := written.DeepCopy()
	pod.ActiveDeadlineSeconds = nil
	pod.Tolerations = nil
	if ptr.Deref(pod.TerminationGracePeriodSeconds, 0) < 0 {
		pod.TerminationGracePeriodSeconds = ptr.To[int64](1)
	}
	for container := range workload.Containers(pod) {
		container.Image = ""
	}
	if len(old.SchedulingGates) > 0 {
		clearNodeSelection(pod)
	}
	unchanged(at.since(newestFeature(pod)), pod, old)
}

func clearNodeSelection(pod *corev1.PodSpec) {
	pod.NodeSelector = nil
	if affinity := pod.Affinity; affinity != nil {
		affinity.NodeAffinity = nil
		if *affinity == (corev1.Affinity{}) {
			pod.Affinity = nil
		}
	}
}
