package adapters

import (
	"maps"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// gangSet returns a set all of whose pods must be placed. Its template is a shallow copy, so that fields can be set.
func gangSet(
	name string, count int32, countPath *field.Path, template corev1.PodTemplateSpec, at *field.Path,
) *workload.PodSet {
	set := independentSet(count, countPath, &template, at)
	set.Name, set.Needed = name, set.Count
	return set
}

// times multiplies counts as they are written, which may be negative or huge.
func times(a, b int32) int32 {
	return int32(min(int64(max(a, 0))*int64(max(b, 0)), math.MaxInt32))
}

// setManagedBy records that a controller other than the kind's own takes the object, as MultiKueue does.
func setManagedBy(w *workload.Workload, by *string, own string) {
	if by != nil && *by != own {
		w.Assume(diag.Prediction, "it is managed by %s, which may run it in another cluster", *by)
	}
}

// independentSet returns a set of which one pod is enough to begin, and which Kueue admits whole.
func independentSet(
	count int32, countPath *field.Path, template *corev1.PodTemplateSpec, at *field.Path,
) *workload.PodSet {
	count = max(count, 0)
	return &workload.PodSet{
		Name: "main", Count: count, CountPath: countPath, Needed: min(count, 1), Queued: count, Template: template, Path: at,
	}
}

// addLabels records labels that the controller puts on each pod, and that affinity terms can select.
func addLabels(s *workload.PodSet, labels map[string]string) {
	if s.Labels == nil {
		s.Labels = labels
	} else {
		maps.Copy(s.Labels, labels)
	}
}

// suspendIf records that the object is suspended. Under Kueue that means nothing, as Kueue resumes it.
func suspendIf(w *workload.Workload, suspend *bool, at *field.Path) {
	if ptr.Deref(suspend, false) {
		w.Suspended, w.SuspendedPath = "it is suspended, and makes no pods until someone resumes it", at
	}
}

// setQueueFrom takes the queue from the labels of the template at a path, or with nil of the object, if they name one.
func setQueueFrom(w *workload.Workload, labels map[string]string, owner *field.Path) {
	if queue := labels[workload.QueueLabel]; queue != "" {
		w.Queue, w.QueuePath = queue, owner.Child("metadata", "labels").Key(workload.QueueLabel)
	}
}

// expectReferences records that the claims and the service account of a pod must exist already,
// also where another object names them. Otherwise rules take those for the operator's to create.
func expectReferences(s *workload.PodSet) {
	paths := []*field.Path{workload.SpecPath.Child("serviceAccountName")}
	for i := range s.Template.Spec.Volumes {
		paths = append(paths, workload.SpecPath.Child("volumes").Index(i).Child("persistentVolumeClaim", "claimName"))
	}
	for _, path := range paths {
		if inPod := path.String(); s.Added(inPod) {
			s.WrittenAt(path, field.NewPath(s.Locate(inPod)))
		}
	}
}
