package adapters

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/workload"
)

func emptyDir(name string, medium corev1.StorageMedium) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		EmptyDir: &corev1.EmptyDirVolumeSource{Medium: medium},
	}}
}

func claimVolume(name, claim string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
	}}
}

// addVolume appends an operator's volume, unless the template has one of its name.
func addVolume(s *workload.PodSet, volume corev1.Volume, cause *field.Path) {
	volumes := &s.Template.Spec.Volumes
	if !slices.ContainsFunc(*volumes, func(v corev1.Volume) bool { return v.Name == volume.Name }) {
		s.AddedFor(workload.SpecPath.Child("volumes").Index(len(*volumes)), cause)
		*volumes = append(slices.Clip(*volumes), volume)
	}
}

// mountVolume gives the pod a volume from a list that is written elsewhere. It reports whether the list has it.
func mountVolume(s *workload.PodSet, name string, volumes []corev1.Volume, written *field.Path) bool {
	isNamed, pod := func(volume corev1.Volume) bool { return volume.Name == name }, &s.Template.Spec
	i := slices.IndexFunc(volumes, isNamed)
	if i >= 0 && !slices.ContainsFunc(pod.Volumes, isNamed) {
		s.WrittenAt(workload.SpecPath.Child("volumes").Index(len(pod.Volumes)), written.Index(i))
		pod.Volumes = append(slices.Clip(pod.Volumes), volumes[i])
	}
	return i >= 0
}

// addClaimTemplates gives each pod a volume of its own for each claim template, in place of any of the same name.
// They stand as ephemeral volumes, which also get one claim per pod.
func addClaimTemplates(s *workload.PodSet, claims []corev1.PersistentVolumeClaim, at *field.Path) {
	if len(claims) == 0 {
		return
	}
	template := *s.Template
	template.Spec.Volumes = slices.Clone(template.Spec.Volumes)
	for i, claim := range claims {
		volumes := &template.Spec.Volumes
		index := slices.IndexFunc(*volumes, func(v corev1.Volume) bool { return v.Name == claim.Name })
		if index < 0 {
			index = len(*volumes)
			*volumes = append(*volumes, corev1.Volume{})
		}
		(*volumes)[index] = volumeFrom(&claim)
		s.AddedFor(workload.SpecPath.Child("volumes").Index(index), at.Index(i))
	}
	s.Template = &template
}

// nameClaims records that each pod's claims are named after it, as a StatefulSet names them.
func nameClaims(s *workload.PodSet, claims []corev1.PersistentVolumeClaim, podName func(int) string, inOrder bool) {
	for i := range claims {
		volume := claims[i].Name
		s.CreatedClaims = append(s.CreatedClaims, workload.CreatedClaim{
			Volume: volume, InOrder: inOrder, Name: func(pod int) string { return volume + "-" + podName(pod) },
		})
	}
}

func volumeFrom(claim *corev1.PersistentVolumeClaim) corev1.Volume {
	return corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{
		Ephemeral: &corev1.EphemeralVolumeSource{
			VolumeClaimTemplate: &corev1.PersistentVolumeClaimTemplate{
				ObjectMeta: metav1.ObjectMeta{Annotations: classAnnotation(claim)}, Spec: claim.Spec,
			},
		},
	}}
}

// classAnnotation returns the old way to name a StorageClass, if a claim uses it.
func classAnnotation(claim *corev1.PersistentVolumeClaim) map[string]string {
	if class, ok := claim.Annotations[corev1.BetaStorageClassAnnotation]; ok {
		return map[string]string{corev1.BetaStorageClassAnnotation: class}
	}
	return nil
}
