package workload

import (
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/cluster"
)

// The labels and annotations by which a job speaks to Kueue.
const (
	QueueLabel                = "kueue.x-k8s.io/queue-name"
	PriorityClassLabel        = "kueue.x-k8s.io/priority-class"
	PrebuiltWorkloadLabel     = "kueue.x-k8s.io/prebuilt-workload-name"
	MaxExecTimeLabel          = "kueue.x-k8s.io/max-exec-time-seconds"
	MinParallelismAnnotation  = "kueue.x-k8s.io/job-min-parallelism"
	SyncCompletionsAnnotation = "kueue.x-k8s.io/job-completions-equal-parallelism"
	ElasticAnnotation         = "kueue.x-k8s.io/elastic-job"
	GatedByAnnotation         = "kueue.x-k8s.io/admission-gated-by"
)

// KueuePrefix begins the names of Kueue's labels, annotations and scheduling gates.
const KueuePrefix = "kueue.x-k8s.io/"

// PodSetLabel is what Kueue puts on the pods of every job that it admits.
const PodSetLabel = "kueue.x-k8s.io/podset"

// Kueue admits the pods that share the label at once, when there are as many as the annotation says.
const (
	PodGroupLabel          = "kueue.x-k8s.io/pod-group-name"
	PodGroupSizeAnnotation = "kueue.x-k8s.io/pod-group-total-count"
)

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
			case "RayJob", "RayService":
				return strings.TrimSuffix(GeneratedFrom(pod.OwnerName), "-raycluster") == owner.Name
			case "MPIJob":
				return pod.OwnerName == owner.Name+"-launcher"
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
	return object, MetadataPath
}
