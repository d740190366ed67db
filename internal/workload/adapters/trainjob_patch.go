package adapters

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/trainer"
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
