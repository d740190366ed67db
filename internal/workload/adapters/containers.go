package adapters

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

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

// restricted gives a container the security context that the Pod Security level of that name asks for.
func restricted(container *corev1.Container) *corev1.Container {
	container.SecurityContext = workload.RestrictedContext()
	return container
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

// addInitContainer appends an init container that the operator adds only when it makes the pod.
func addInitContainer(s *workload.PodSet, container *corev1.Container) *field.Path {
	s.LateInitContainers++
	return addContainer(s, workload.Container{Container: container, Init: true}, s.Path)
}

// findContainer returns the template's container of a name and its path within the pod, or nil.
func findContainer(s *workload.PodSet, name string) (*corev1.Container, *field.Path) {
	for container := range workload.Containers(&s.Template.Spec) {
		if container.Name == name {
			return container.Container, container.Path()
		}
	}
	return nil, nil
}

// dropGPUs removes the GPUs from a spec that is not shared.
func dropGPUs(spec *corev1.PodSpec) {
	for container := range workload.Containers(spec) {
		for _, list := range []corev1.ResourceList{container.Resources.Requests, container.Resources.Limits} {
			for name := range list {
				if cluster.IsGPU(name) {
					delete(list, name)
				}
			}
		}
	}
}
