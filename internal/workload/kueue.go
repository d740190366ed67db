package workload

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/cluster"
)

// More of what Kueue reads on a job.
const (
	PriorityClassLabel        = "kueue.x-k8s.io/priority-class"
	PrebuiltWorkloadLabel     = "kueue.x-k8s.io/prebuilt-workload-name"
	MinParallelismAnnotation  = "kueue.x-k8s.io/job-min-parallelism"
	SyncCompletionsAnnotation = "kueue.x-k8s.io/job-completions-equal-parallelism"
	ElasticAnnotation         = "kueue.x-k8s.io/elastic-job"
	GatedByAnnotation         = "kueue.x-k8s.io/admission-gated-by"
)

// PodSetLabel is what Kueue puts on the pods of every job that it admits.
const PodSetLabel = "kueue.x-k8s.io/podset"

func fromKueueWorkload(object *kueue.Workload) *Workload {
	w := &Workload{Gang: true, Queue: string(object.Spec.QueueName), QueuePath: SpecPath.Child("queueName"), Owns: PodsOf(object)}
	for i := range object.Spec.PodSets {
		written, at := &object.Spec.PodSets[i], SpecPath.Child("podSets").Index(i)
		set := independentSet(written.Count, at.Child("count"), &written.Template, at.Child("template"))
		set.Needed = set.Count
		if written.Name != "" {
			set.Name = string(written.Name)
		}
		set.annotateTopology(ptr.Deref(written.TopologyRequest, kueue.PodSetTopologyRequest{}), at.Child("topologyRequest"))
		w.Sets = append(w.Sets, set)
	}
	if !ptr.Deref(object.Spec.Active, true) {
		w.Suspended, w.SuspendedPath = "it is deactivated, and Kueue does not queue it", SpecPath.Child("active")
	}
	return w
}

// annotateTopology spells a Workload's topology request as the annotations by which every other kind asks.
func (s *PodSet) annotateTopology(request kueue.PodSetTopologyRequest, at *field.Path) {
	template := *s.Template
	template.Annotations = map[string]string{}
	maps.Copy(template.Annotations, s.Template.Annotations)
	set := func(annotation, name string, value *string) {
		delete(template.Annotations, annotation)
		if value != nil {
			template.Annotations[annotation] = *value
			s.writtenAt(AnnotationPath(annotation), at.Child(name))
		}
	}
	var unconstrained *string
	if request.Unconstrained != nil {
		unconstrained = ptr.To(strconv.FormatBool(*request.Unconstrained))
	}
	sliceLevel := request.PodSetSliceRequiredTopology
	if layers := request.PodsetSliceRequiredTopologyConstraints; len(layers) > 0 {
		sliceLevel = &layers[0].Topology
	}
	set(kueue.PodSetRequiredTopologyAnnotation, "required", request.Required)
	set(kueue.PodSetPreferredTopologyAnnotation, "preferred", request.Preferred)
	set(kueue.PodSetUnconstrainedTopologyAnnotation, "unconstrained", unconstrained)
	set(kueue.PodSetSliceRequiredTopologyAnnotation, "podSetSliceRequiredTopology", sliceLevel)
	set(kueue.PodSetGroupName, "podSetGroupName", request.PodSetGroupName)
	s.Template = &template
}

// PodsOf returns a test for the pods that a Workload stands for, among those of its namespace.
func PodsOf(object *kueue.Workload) func(*cluster.Pod) bool {
	return func(pod *cluster.Pod) bool {
		if pod.KueueWorkload != "" {
			return pod.KueueWorkload == object.Name
		}
		// Pods of an older Kueue, and those written by hand, only name their controller.
		return slices.ContainsFunc(object.OwnerReferences, func(owner metav1.OwnerReference) bool {
			switch owner.Kind {
			case "Pod":
				return pod.Name == owner.Name
			case pod.OwnerKind:
				return pod.OwnerName == owner.Name
			case "JobSet", "TrainJob":
				return pod.Labels.Get(jobset.NameLabel) == owner.Name
			case "RayJob", "RayService", "MPIJob":
				return strings.HasPrefix(pod.OwnerName, owner.Name+"-raycluster-") || isChildName(pod.OwnerName, owner.Name)
			}
			return false
		})
	}
}

// JobMeta returns the metadata in which Kueue looks for a job's labels and annotations, and its path.
func JobMeta(object metav1.Object) (metav1.Object, *field.Path) {
	if cron, ok := object.(*batchv1.CronJob); ok {
		return &cron.Spec.JobTemplate.ObjectMeta, SpecPath.Child("jobTemplate", "metadata")
	}
	return object, metadataPath
}

// QueuedAsPods reports whether Kueue meets an object's pods one by one, after the API server has admitted them.
func QueuedAsPods(object metav1.Object) bool {
	switch object.(type) {
	case *corev1.Pod, *appsv1.Deployment, *appsv1.ReplicaSet, *appsv1.DaemonSet:
		return true
	}
	return false
}
