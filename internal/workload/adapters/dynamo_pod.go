package adapters

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/workload"
)

// servicePods assembles the pod of a v1alpha1 service, whose parts are written in several places.
func servicePods(service *dynamo.Service, at *field.Path, claims []dynamo.PVC) *workload.PodSet {
	extra, extraAt := &service.ExtraPodSpec, at.Child("extraPodSpec")
	template := &corev1.PodTemplateSpec{Spec: *extra.DeepCopy()}
	template.Labels, template.Annotations = service.ExtraPodMetadata.Labels, service.ExtraPodMetadata.Annotations
	spec := &template.Spec
	spec.Containers = append(spec.Containers, *extra.MainContainer.DeepCopy())
	main := workload.Container{Container: &spec.Containers[len(spec.Containers)-1], Index: len(spec.Containers) - 1}
	main.Name = cmp.Or(main.Name, dynamo.MainContainer)

	set := &workload.PodSet{Template: template, Path: at}
	set.WrittenAt(workload.SpecPath, extraAt)
	set.WrittenAt(workload.MetadataPath, at.Child("extraPodMetadata"))
	set.WrittenAt(main.Path(), extraAt.Child("mainContainer"))

	// The service's own resources win over those of its main container.
	resources, resourcesAt := main.Path().Child("resources"), at.Child("resources")
	if len(main.Resources.Requests)+len(main.Resources.Limits)+len(main.Resources.Claims) == 0 {
		set.WrittenAt(resources, resourcesAt)
	}
	override := func(list *corev1.ResourceList, side string, amounts *dynamo.Amounts) {
		for _, amount := range amounts.List(resourcesAt.Child(side)) {
			if quantity, ok := amount.Quantity(); ok {
				if *list == nil {
					*list = corev1.ResourceList{}
				}
				(*list)[amount.Name] = quantity
				set.WrittenAt(resources.Child(side).Key(string(amount.Name)), amount.Path)
			}
		}
	}
	override(&main.Resources.Requests, "requests", &service.Resources.Requests)
	override(&main.Resources.Limits, "limits", &service.Resources.Limits)
	if len(service.Resources.Claims) > 0 {
		main.Resources.Claims = service.Resources.Claims
		set.WrittenAt(resources.Child("claims"), resourcesAt.Child("claims"))
	}

	if secret := service.EnvFromSecret; secret != "" {
		inPod := main.Path().Child("envFrom").Index(len(main.EnvFrom))
		main.EnvFrom = append(main.EnvFrom,
			corev1.EnvFromSource{
				SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: secret}},
			})
		set.AddedFor(inPod, at.Child("envFromSecret"))
	}
	for i, mount := range service.VolumeMounts {
		volume := claimVolume(mount.Name, mount.Name)
		if slices.ContainsFunc(claims, func(claim dynamo.PVC) bool { return claim.Name == mount.Name && claim.Create }) {
			// The operator makes this claim, so the cluster need not have it.
			volume = emptyDir(mount.Name, corev1.StorageMediumDefault)
		}
		addVolume(set, volume, at.Child("volumeMounts").Index(i))
	}
	completeDynamoPod(set, main.Container, !service.SharedMemory.Disabled)
	return set
}

// completeDynamoPod fills in what the operator would, so that no gap in the main container counts as a mistake.
func completeDynamoPod(s *workload.PodSet, main *corev1.Container, sharedMemory bool) {
	main.Image = cmp.Or(main.Image, "dynamo-runtime")
	for _, probe := range []**corev1.Probe{&main.LivenessProbe, &main.ReadinessProbe, &main.StartupProbe} {
		// A probe with timings alone is merged into the operator's own.
		if *probe != nil && (*probe).ProbeHandler == (corev1.ProbeHandler{}) {
			*probe = nil
		}
	}
	const volume = "shared-memory"
	if !sharedMemory {
		return
	}
	addVolume(s, emptyDir(volume, corev1.StorageMediumMemory), s.Path)
	isSharedMemory := func(mount corev1.VolumeMount) bool { return mount.MountPath == workload.SharedMemoryPath }
	if !slices.ContainsFunc(main.VolumeMounts, isSharedMemory) {
		main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: volume, MountPath: workload.SharedMemoryPath})
	}
}
