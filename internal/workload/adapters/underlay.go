package adapters

import (
	"cmp"
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

// base is a pod that lies under a set's own, which is a strategic merge patch on it.
// The written items keep their indexes, and what only the base has is reported at cause.
type base struct {
	set   *workload.PodSet
	cause *field.Path
	why   string
}

// underlay fills in what a set's template, which is not shared, leaves to another pod.
func underlay(s *workload.PodSet, under *corev1.PodSpec, cause *field.Path, why string) {
	b, pod, at := base{s, cause, why}, &s.Template.Spec, workload.SpecPath
	under = under.DeepCopy()
	for i := range pod.Containers {
		container := workload.Container{Container: &pod.Containers[i], Index: i}
		isSame := func(c corev1.Container) bool { return c.Name == container.Name }
		if j := slices.IndexFunc(under.Containers, isSame); j >= 0 {
			b.container(container, &under.Containers[j])
		}
	}
	addMissing(b, at.Child("containers"), &pod.Containers, under.Containers, workload.ContainerName)
	addMissing(b, at.Child("volumes"), &pod.Volumes, under.Volumes, func(v corev1.Volume) string { return v.Name })
	for key, value := range under.NodeSelector {
		if _, written := pod.NodeSelector[key]; !written {
			pod.NodeSelector = withEntry(pod.NodeSelector, key, value)
			b.added(at.Child("nodeSelector").Key(key))
		}
	}
	if len(pod.Tolerations) == 0 && len(under.Tolerations) > 0 {
		pod.Tolerations = under.Tolerations
		b.added(at.Child("tolerations"))
	}
	mergeOnto(b, at.Child("affinity"), &pod.Affinity, under.Affinity)
	pod.SchedulerName = cmp.Or(pod.SchedulerName, under.SchedulerName)
}

func (b base) added(inPod *field.Path) {
	b.set.Origins = append(b.set.Origins,
		workload.Origin{InPod: inPod.String(), Written: b.cause, Added: true, Why: b.why})
}

func (b base) container(c workload.Container, under *corev1.Container) {
	at := c.Path()
	c.Image = cmp.Or(c.Image, under.Image, c.Name)
	if len(c.Command) == 0 && len(under.Command) > 0 {
		c.Command = under.Command
		b.added(at.Child("command"))
	}
	// KServe puts the written arguments after the runtime's.
	if len(under.Args) > 0 {
		b.added(at.Child("args"))
		for i := range c.Args {
			b.set.AddedFor(at.Child("args").Index(len(under.Args)+i), b.cause.Child("args").Index(i))
		}
		c.Args = slices.Concat(under.Args, c.Args)
	}
	addMissing(b, at.Child("env"), &c.Env, under.Env, envName)
	addMissing(b, at.Child("volumeMounts"), &c.VolumeMounts, under.VolumeMounts,
		func(m corev1.VolumeMount) string { return m.MountPath })
	mergeOnto(b, at.Child("securityContext"), &c.SecurityContext, under.SecurityContext)
	c.Resources.Requests = cluster.WithDefaults(c.Resources.Requests, b.amounts(c, "requests", under.Resources.Requests))
	c.Resources.Limits = cluster.WithDefaults(c.Resources.Limits, b.amounts(c, "limits", under.Resources.Limits))
	dropProbes(c.Container)
}

// amounts records which of the base's amounts the container lacks, and returns them all.
func (b base) amounts(c workload.Container, list string, under corev1.ResourceList) corev1.ResourceList {
	written := c.Resources.Limits
	if list == "requests" {
		written = c.Resources.Requests
	}
	for name := range under {
		if _, ok := written[name]; !ok {
			b.added(c.ResourcePath(list, name))
		}
	}
	return under
}

func addMissing[T any](b base, inPod *field.Path, target *[]T, items []T, key func(T) string) {
	written := make(map[string]bool, len(*target))
	for _, item := range *target {
		written[key(item)] = true
	}
	for _, item := range items {
		if !written[key(item)] {
			b.added(inPod.Index(len(*target)))
			*target = append(*target, item)
		}
	}
}

// mergeOnto replaces a written value by the base's with the written fields set on it.
func mergeOnto[T any](b base, inPod *field.Path, target **T, under *T) {
	if under == nil {
		return
	}
	if *target == nil {
		b.added(inPod)
	} else if text, err := json.Marshal(*target); err != nil || json.Unmarshal(text, under) != nil {
		return
	}
	*target = under
}

// dropProbes is for a container whose probes are only patches on others, and are not valid by themselves.
func dropProbes(c *corev1.Container) {
	c.LivenessProbe, c.ReadinessProbe, c.StartupProbe = nil, nil, nil
}

// leaveToBase prepares a template, which is not shared, whose base is not known.
func leaveToBase(s *workload.PodSet) {
	s.Partial = true
	for container := range workload.Containers(&s.Template.Spec) {
		container.Image = cmp.Or(container.Image, container.Name)
		dropProbes(container.Container)
		for _, mount := range container.VolumeMounts {
			addVolume(s, emptyDir(mount.Name, corev1.StorageMediumDefault), s.Path)
		}
	}
}
