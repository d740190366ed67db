package workload

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
)

// together returns a set all of whose pods must be placed. Its template is a shallow copy, so that fields can be set.
func together(name string, count int32, countPath *field.Path, template corev1.PodTemplateSpec, at *field.Path) *PodSet {
	set := independent(count, countPath, &template, at)
	set.Name, set.Needed = name, set.Count
	return set
}

// times multiplies counts as they are written, which may be negative or huge.
func times(a, b int32) int32 {
	return int32(min(int64(max(a, 0))*int64(max(b, 0)), math.MaxInt32))
}

// managedBy records that a controller other than the kind's own takes the object, as MultiKueue does.
func (w *Workload) managedBy(by *string, own string) {
	if by != nil && *by != own {
		w.Unmodelled, w.Elsewhere = "it is managed by "+*by+", which may run it in another cluster", true
	}
}

// writtenAt records that a part of the pod is written outside its template.
func (s *PodSet) writtenAt(inPod, written *field.Path) {
	s.Origins = append(s.Origins, Origin{InPod: inPod.String(), Written: written})
}

// addedFor records that the operator adds a part of the pod because of what is written at cause.
func (s *PodSet) addedFor(inPod, cause *field.Path) {
	s.Origins = append(s.Origins, Origin{InPod: inPod.String(), Written: cause, Added: true})
}

// addContainer appends an operator's container, and returns its path within the pod.
func (s *PodSet) addContainer(container Container, cause *field.Path) *field.Path {
	list := &s.Template.Spec.Containers
	if container.Init {
		list = &s.Template.Spec.InitContainers
	}
	container.Index, *list = len(*list), append(slices.Clip(*list), *container.Container)
	s.addedFor(container.Path(), cause)
	return container.Path()
}

// addVolume appends an operator's volume, unless the template has one of its name.
func (s *PodSet) addVolume(volume corev1.Volume, cause *field.Path) {
	volumes := &s.Template.Spec.Volumes
	if !slices.ContainsFunc(*volumes, func(v corev1.Volume) bool { return v.Name == volume.Name }) {
		s.addedFor(SpecPath.Child("volumes").Index(len(*volumes)), cause)
		*volumes = append(slices.Clip(*volumes), volume)
	}
}

// helper returns a container that an operator adds. Only its resources and its security settings bear on a verdict,
// so where its image is not known, its name stands in.
func helper(name, image string, requests, limits corev1.ResourceList) *corev1.Container {
	return &corev1.Container{Name: name, Image: cmp.Or(image, name), Resources: corev1.ResourceRequirements{Requests: requests, Limits: limits}}
}

func cpuAndMemory(milliCPU, mebibytes int64) corev1.ResourceList {
	return corev1.ResourceList{
		corev1.ResourceCPU:    *resource.NewMilliQuantity(milliCPU, resource.DecimalSI),
		corev1.ResourceMemory: *resource.NewQuantity(mebibytes<<20, resource.BinarySI),
	}
}

// addInitContainer appends an init container that the operator adds only when it makes the pod.
func (s *PodSet) addInitContainer(container *corev1.Container) *field.Path {
	s.lateInitContainers++
	return s.addContainer(Container{Container: container, Init: true}, s.Path)
}

// QueuedPod returns the pod as Kueue counts it: from the template, and so without the init containers that operators add.
func (s *PodSet) QueuedPod() (*corev1.Pod, cluster.Amounts) {
	if s.lateInitContainers == 0 {
		return s.Pod, s.Requests
	}
	pod := *s.Pod
	pod.Spec.InitContainers = pod.Spec.InitContainers[:len(pod.Spec.InitContainers)-s.lateInitContainers]
	return &pod, cluster.Requests(&pod)
}

// Set returns the pod set of a name, or nil.
func (w *Workload) Set(name string) *PodSet {
	for _, set := range w.Sets {
		if set.Name == name {
			return set
		}
	}
	return nil
}

// Pods returns how many pods the object asks for in all.
func (w *Workload) Pods() int64 {
	var pods int64
	for _, set := range w.Sets {
		pods += int64(set.Count)
	}
	return pods
}
