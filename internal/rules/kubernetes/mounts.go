package kubernetes

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidMount = &rules.Rule{
	Name: "invalid-mount", Severity: diag.Error,
	Doc: "Two volumes are mounted at one path, a subPath leaves its volume, " +
		"or a mount has options that exclude each other.",
	Example:   "volumeMounts:\n- {name: data, mountPath: /data, subPath: /train}",
	CheckPods: onPods(checkMounts),

	AlsoReports: []*rules.Rule{undeclaredVolume},
}

var undeclaredVolume = &rules.Rule{
	Name: "undeclared-volume", Severity: diag.Error,
	Doc:     "A container mounts a volume that is not among the pod's volumes.",
	Example: "containers:\n- volumeMounts: [{name: dataset, mountPath: /data}]\nvolumes:\n- name: datasets",
}

// Mirrors ValidateVolumeMounts.
func checkMounts(at fieldRef, pod *corev1.PodSpec) {
	volumes, images := sets.Set[string]{}, map[string]bool{}
	for i := range pod.Volumes {
		volumes[pod.Volumes[i].Name] = sets.Empty{}
		if pod.Volumes[i].Image != nil {
			images[pod.Volumes[i].Name] = true
		}
	}
	var claims sets.Set[string]
	for container := range workload.Containers(pod) {
		at := at.container(container)
		paths := uniqueValues{}
		for i := range container.VolumeMounts {
			at := at.item("volumeMounts", i)
			mount := &container.VolumeMounts[i]
			if images[mount.Name] {
				at = at.since(sinceImageVolume)
			}
			if at.child("name").require(mount.Name) && !volumes.Has(mount.Name) {
				at.child("name").as(undeclaredVolume).undeclared("volume", mount.Name, volumes).
					Resting(at.premise(diag.DeclaredVolumes))
			}
			at.child("mountPath").require(mount.MountPath)
			paths.add(at.child("mountPath"), mount.MountPath, images[mount.Name])
			checkMountOptions(at, mount, container.SecurityContext)
		}
		if len(container.VolumeDevices) > 0 {
			if claims == nil {
				claims = volumeNames(pod, isClaim)
			}
			checkDevices(at, container.Container, claims, paths, images)
		}
	}
}

// Mirrors validateMountPropagation and validateMountRecursiveReadOnly.
func checkMountOptions(at fieldRef, mount *corev1.VolumeMount, security *corev1.SecurityContext) {
	atMostOne(at, option{"subPath", mount.SubPath != ""}, option{"subPathExpr", mount.SubPathExpr != ""})
	at.child("subPath").descending(mount.SubPath)
	at.child("subPathExpr").descending(mount.SubPathExpr)

	propagation := ptr.Deref(mount.MountPropagation, corev1.MountPropagationNone)
	oneOf(at.child("mountPropagation"), propagation, "None", "HostToContainer", "Bidirectional")
	if propagation == corev1.MountPropagationBidirectional && (security == nil || !ptr.Deref(security.Privileged, false)) {
		at.child("mountPropagation").refuse("can be Bidirectional only in a privileged container").
			Resting(at.premise(diag.SecurityFields))
	}

	recursive := ptr.Deref(mount.RecursiveReadOnly, corev1.RecursiveReadOnlyDisabled)
	at = at.child("recursiveReadOnly")
	if oneOf(at, recursive, "Disabled", "IfPossible", "Enabled") &&
		recursive != corev1.RecursiveReadOnlyDisabled && (!mount.ReadOnly || propagation != corev1.MountPropagationNone) {
		at.refuse("needs readOnly: true, and no mountPropagation")
	}
}

// checkDevices checks raw block devices, which share paths and volumes with nothing else in the container.
// Mirrors ValidateVolumeDevices.
func checkDevices(
	at fieldRef, container *corev1.Container, claims sets.Set[string], paths uniqueValues, images map[string]bool,
) {
	if !ptr.Deref(at.pod().HostUsers, true) {
		at.child("volumeDevices").since(34).refuse("cannot be set with hostUsers: false")
	}
	used := uniqueValues{}
	for _, mount := range container.VolumeMounts {
		used[mount.Name] = images[mount.Name]
	}
	for i, device := range container.VolumeDevices {
		at := at.item("volumeDevices", i)
		name, path := at.child("name"), at.child("devicePath")
		if name.require(device.Name) && !claims.Has(device.Name) {
			name.as(undeclaredVolume).undeclared("volume claim", device.Name, claims).
				Resting(at.premise(diag.DeclaredVolumes))
		}
		used.add(name, device.Name, false)
		path.require(device.DevicePath)
		path.noBackstep(device.DevicePath)
		paths.add(path, device.DevicePath, false)
	}
}
