package adapters

import (
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/trainer"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

// applyPatch changes the template as a strategic merge patch does, and records where each change is written.
func applyPatch(s *workload.PodSet, patch *trainer.Patch) {
	meta := change{s, workload.MetadataPath, patch.Path.Child("metadata")}
	mergeMap(meta, "labels", &s.Template.Labels, patch.Metadata.Labels)
	mergeMap(meta, "annotations", &s.Template.Annotations, patch.Metadata.Annotations)

	pod, with, spec := &s.Template.Spec, &patch.Spec, change{s, workload.SpecPath, patch.Path.Child("spec")}
	replace(spec, "serviceAccountName", &pod.ServiceAccountName, with.ServiceAccountName, with.ServiceAccountName != "")
	replace(spec, "schedulerName", &pod.SchedulerName, with.SchedulerName, with.SchedulerName != "")
	replace(spec, "tolerations", &pod.Tolerations, with.Tolerations, len(with.Tolerations) > 0)
	replace(spec, "terminationGracePeriodSeconds",
		&pod.TerminationGracePeriodSeconds, with.TerminationGracePeriodSeconds, with.TerminationGracePeriodSeconds != nil)
	mergeMap(spec, "nodeSelector", &pod.NodeSelector, with.NodeSelector)
	overlay(spec, "affinity", &pod.Affinity, with.Affinity)
	overlay(spec, "securityContext", &pod.SecurityContext, with.SecurityContext)
	upsert(spec, "volumes", &pod.Volumes, with.Volumes, func(v corev1.Volume) string { return v.Name })
	upsert(spec, "imagePullSecrets", &pod.ImagePullSecrets, with.ImagePullSecrets,
		func(r corev1.LocalObjectReference) string { return r.Name })
	upsert(spec, "schedulingGates", &pod.SchedulingGates, with.SchedulingGates,
		func(g corev1.PodSchedulingGate) string { return g.Name })
	patchContainers(s, with.InitContainers, spec.written.Child("initContainers"))
	patchContainers(s, with.Containers, spec.written.Child("containers"))
}

func patchContainers(s *workload.PodSet, patches []trainer.ContainerPatch, at *field.Path) {
	for i, patch := range patches {
		if container, inPod := findContainer(s, patch.Name); container != nil {
			change := change{s, inPod, at.Index(i)}
			upsert(change, "env", &container.Env, patch.Env, envName)
			upsert(change, "volumeMounts", &container.VolumeMounts, patch.VolumeMounts,
				func(m corev1.VolumeMount) string { return m.MountPath })
			overlay(change, "securityContext", &container.SecurityContext, patch.SecurityContext)
			mergeResources(change, "resources", container, patch.Resources)
		}
	}
}

func envName(variable corev1.EnvVar) string { return variable.Name }

// change pairs a part of a pod with the place where new values for its fields are written.
type change struct {
	set            *workload.PodSet
	inPod, written *field.Path
}

func replace[T any](c change, name string, target *T, value T, given bool) {
	if given {
		*target = value
		c.set.WrittenAt(c.inPod.Child(name), c.written.Child(name))
	}
}

// mergeResources lays amounts, which are written under the given name, over those of a container.
func mergeResources(c change, name string, container *corev1.Container, resources *corev1.ResourceRequirements) {
	if resources == nil {
		return
	}
	container.Resources.Requests = cluster.WithDefaults(resources.Requests, container.Resources.Requests)
	container.Resources.Limits = cluster.WithDefaults(resources.Limits, container.Resources.Limits)
	c.set.WrittenAt(c.inPod.Child("resources"), c.written.Child(name))
}

func mergeMap(c change, name string, target *map[string]string, entries map[string]string) {
	if len(entries) > 0 {
		replace[map[string]string](c, name, target, labels.Merge(*target, entries), true)
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		c.set.WrittenAt(c.inPod.Child(name).Key(key), c.written.Child(name).Key(key))
	}
}

// upsert puts each item in the place of the one with its key, or at the end.
func upsert[T any](c change, name string, target *[]T, items []T, key func(T) string) {
	if len(items) == 0 {
		return
	}
	positions := make(map[string]int, len(*target))
	for i, item := range *target {
		positions[key(item)] = i
	}
	for i, item := range items {
		at, ok := positions[key(item)]
		if !ok {
			at = len(*target)
			*target = append(*target, item)
		}
		(*target)[at], positions[key(item)] = item, at
		c.set.WrittenAt(c.inPod.Child(name).Index(at), c.written.Child(name).Index(i))
	}
}

// overlay sets the fields that the patch has, at any depth, and keeps the others. Decoding onto a value does just that.
func overlay[T any](c change, name string, target **T, patch *T) {
	if patch == nil {
		return
	}
	if text, err := json.Marshal(patch); err == nil && json.Unmarshal(text, target) == nil {
		c.set.WrittenAt(c.inPod.Child(name), c.written.Child(name))
	}
}
