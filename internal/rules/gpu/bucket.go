package gpu

import (
	"bytes"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

const gcsFuseAnnotation = "gke-gcsfuse/volumes"

// Mirrors NodePublishVolume, GoogleCloudPlatform/gcs-fuse-csi-driver pkg/csi_driver/node.go as of August 2026.
var bucketWithoutSidecar = &rules.Rule{
	Name: "bucket-without-sidecar", Severity: diag.Warning,
	Doc: "A Cloud Storage FUSE volume is served by a sidecar, which GKE adds only to pods with an annotation. " +
		"Without it the pod is placed, and its volume never mounts.",
	Example: "csi: {driver: gcsfuse.csi.storage.gke.io}\n# and no annotation " + gcsFuseAnnotation + `: "true"`,
	CheckPods: func(p *rules.PodPass) {
		pod := p.Set.Pod
		i := slices.IndexFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return needsFuseSidecar(p, &volume) })
		if i < 0 || p.Set.Partial || asksForFuse(p.Set) || !isMounted(pod, pod.Spec.Volumes[i].Name) {
			return
		}
		// An operator may pass on an annotation from a place that its adapter does not read.
		if !p.Kind.Is(kinds.Builtin) && bytes.Contains(p.JSON, []byte(gcsFuseAnnotation)) &&
			!slices.ContainsFunc(p.Workload.Sets, asksForFuse) {
			return
		}
		p.Report(specPath.Child("volumes").Index(i),
			"the volume %q is a Cloud Storage bucket, and without the sidecar that serves it the pod never starts",
			pod.Spec.Volumes[i].Name).
			Helpf(`give the pods the annotation %s: "true"`, gcsFuseAnnotation)
	},
}

func asksForFuse(set *workload.PodSet) bool {
	for container := range workload.Containers(&set.Pod.Spec) {
		if container.Name == "gke-gcsfuse-sidecar" {
			return true
		}
	}
	return strings.EqualFold(set.Pod.Annotations[gcsFuseAnnotation], "true")
}

// isMounted reports whether a container uses a volume. The kubelet leaves the others alone.
func isMounted(pod *corev1.Pod, volume string) bool {
	for container := range workload.Containers(&pod.Spec) {
		if slices.ContainsFunc(container.VolumeMounts, func(mount corev1.VolumeMount) bool { return mount.Name == volume }) {
			return true
		}
	}
	return false
}

func needsFuseSidecar(p *rules.PodPass, volume *corev1.Volume) bool {
	const driver = "gcsfuse.csi.storage.gke.io"
	if volume.CSI != nil {
		return volume.CSI.Driver == driver
	}
	// A mount that a node's pods share has no sidecar, and a snapshot does not show which are.
	if volume.PersistentVolumeClaim == nil || p.Cluster.Stripped {
		return false
	}
	view := p.Cluster.Unrecorded()
	claim, _ := cluster.Get[corev1.PersistentVolumeClaim](view, p.Namespace, volume.PersistentVolumeClaim.ClaimName)
	if claim == nil || claim.Spec.VolumeName == "" {
		return false
	}
	bound, _ := cluster.Get[corev1.PersistentVolume](view, "", claim.Spec.VolumeName)
	return bound != nil && bound.Spec.CSI != nil && bound.Spec.CSI.Driver == driver &&
		bound.Spec.CSI.VolumeAttributes["sharedMount"] != "true"
}
