package adapters

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/workload"
)

// withEntry returns a copy of a map with one more entry.
func withEntry[M ~map[K]V, K comparable, V any](entries M, key K, value V) M {
	with := make(M, len(entries)+1)
	maps.Copy(with, entries)
	with[key] = value
	return with
}

// appendItems adds to a list of the pod the items of a list that is written elsewhere.
func appendItems[T any](s *workload.PodSet, inPod *field.Path, target *[]T, items []T, written *field.Path) {
	for i := range items {
		s.WrittenAt(inPod.Index(len(*target)+i), written.Index(i))
	}
	*target = append(slices.Clip(*target), items...)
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

func claimVolume(name, claim string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
	}}
}

// restricted gives a container the security context that the Pod Security level of that name asks for.
func restricted(container *corev1.Container) *corev1.Container {
	container.SecurityContext = &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false), RunAsNonRoot: new(true),
		Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	return container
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
