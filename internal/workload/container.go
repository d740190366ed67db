package workload

import (
	"iter"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/workload/commandline"
)

// Container is a container with its place in the pod.
type Container struct {
	*corev1.Container
	Init  bool
	Index int
}

// Path returns the container's path within the pod.
func (c Container) Path() *field.Path { return c.PathIn(SpecPath) }

// PathIn returns the container's path, given that of its pod's spec.
func (c Container) PathIn(spec *field.Path) *field.Path {
	if c.Init {
		return spec.Child("initContainers").Index(c.Index)
	}
	return spec.Child("containers").Index(c.Index)
}

// ResourcePath returns the path within the pod of one of the container's "requests" or "limits".
func (c Container) ResourcePath(list string, name corev1.ResourceName) *field.Path {
	return c.Path().Child("resources", list).Key(string(name))
}

// In returns the same container in another spec: as it is written, say, or as it is admitted.
// One that a mutator has added or removed stands for itself.
func (c Container) In(spec *corev1.PodSpec) *corev1.Container {
	list := spec.Containers
	if c.Init {
		list = spec.InitContainers
	}
	if c.Index < len(list) && list[c.Index].Name == c.Name {
		return &list[c.Index]
	}
	for i := range list {
		if list[i].Name == c.Name {
			return &list[i]
		}
	}
	return c.Container
}

// Containers yields a pod's main containers, and then its init containers.
func Containers(spec *corev1.PodSpec) iter.Seq[Container] {
	return func(yield func(Container) bool) {
		for i := range spec.Containers {
			if !yield(Container{&spec.Containers[i], false, i}) {
				return
			}
		}
		for i := range spec.InitContainers {
			if !yield(Container{&spec.InitContainers[i], true, i}) {
				return
			}
		}
	}
}

// Commands returns what a main container of a set runs. It is read once, however many rules ask.
func (w *Workload) Commands(set *PodSet, container Container) []commandline.Command {
	if set.commands == nil {
		set.commands = map[int][]commandline.Command{}
	}
	commands, ok := set.commands[container.Index]
	if !ok {
		commands = commandline.Read(container.Container, w.Env)
		set.commands[container.Index] = commands
	}
	return commands
}

// ContainerName returns the key of a list of containers.
func ContainerName(container corev1.Container) string { return container.Name }

// IsPrivileged reports whether a container has all the capabilities and devices of its node.
func IsPrivileged(container corev1.Container) bool {
	return container.SecurityContext != nil && ptr.Deref(container.SecurityContext.Privileged, false)
}

// RestrictedContext returns the security context that the Pod Security level of that name asks of a container.
func RestrictedContext() *corev1.SecurityContext {
	return &corev1.SecurityContext{
		RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false),
		Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
}
