package adapters

import (
	"cmp"
	"maps"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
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

// addContainer appends an operator's container, and returns its path within the pod.
func addContainer(s *workload.PodSet, container workload.Container, cause *field.Path) *field.Path {
	list := &s.Template.Spec.Containers
	if container.Init {
		list = &s.Template.Spec.InitContainers
	}
	container.Index = len(*list)
	*list = append(slices.Clip(*list), *container.Container)
	s.AddedFor(container.Path(), cause)
	return container.Path()
}

// addVolume appends an operator's volume, unless the template has one of its name.
func addVolume(s *workload.PodSet, volume corev1.Volume, cause *field.Path) {
	volumes := &s.Template.Spec.Volumes
	if !slices.ContainsFunc(*volumes, func(v corev1.Volume) bool { return v.Name == volume.Name }) {
		s.AddedFor(workload.SpecPath.Child("volumes").Index(len(*volumes)), cause)
		*volumes = append(slices.Clip(*volumes), volume)
	}
}

// operatorContainer returns a container that an operator adds. Only its resources and its security settings
// bear on a verdict, so where its image is not known, its name stands in.
func operatorContainer(name, image string, requests, limits corev1.ResourceList) *corev1.Container {
	return &corev1.Container{
		Name: name, Image: cmp.Or(image, name), Resources: corev1.ResourceRequirements{Requests: requests, Limits: limits},
	}
}

func cpuAndMemory(milliCPU, mebibytes int64) corev1.ResourceList {
	return corev1.ResourceList{
		corev1.ResourceCPU:    *resource.NewMilliQuantity(milliCPU, resource.DecimalSI),
		corev1.ResourceMemory: *resource.NewQuantity(mebibytes<<20, resource.BinarySI),
	}
}

// addInitContainer appends an init container that the operator adds only when it makes the pod.
func addInitContainer(s *workload.PodSet, container *corev1.Container) *field.Path {
	s.LateInitContainers++
	return addContainer(s, workload.Container{Container: container, Init: true}, s.Path)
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

func emptyDir(name string, medium corev1.StorageMedium) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		EmptyDir: &corev1.EmptyDirVolumeSource{Medium: medium},
	}}
}

// setQueueFrom takes the queue from the labels of the template at a path, or with nil of the object, if they name one.
func setQueueFrom(w *workload.Workload, labels map[string]string, owner *field.Path) {
	if queue := labels[workload.QueueLabel]; queue != "" {
		w.Queue, w.QueuePath = queue, owner.Child("metadata", "labels").Key(workload.QueueLabel)
	}
}
