package kubernetes

import (
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

var invalidVolume = &rules.Rule{
	Name: "invalid-volume", Severity: diag.Error,
	Doc:       "A volume has no name of its own, has two sources, or its source lacks a field or has a wrong one.",
	Example:   "volumes:\n- name: token\n  secret: {secretName: hub, defaultMode: 644}",
	CheckPods: onPods(checkVolumes),
}

// Mirrors ValidateVolumes and validateVolumeSource.
func checkVolumes(at fieldRef, pod *corev1.PodSpec) {
	names := uniqueValues{}
	for i := range pod.Volumes {
		at := at.item("volumes", i)
		volume := &pod.Volumes[i]
		if volume.Image != nil {
			at = at.since(sinceImageVolume)
		}
		at.child("name").named(dnsLabel, volume.Name)
		names.add(at.child("name"), volume.Name, volume.Image != nil)
		// A StatefulSet's claim templates stand here as volumes, and are checked where they are written.
		if at.added() {
			continue
		}
		checkOneSource(at, &volume.VolumeSource)
		checkCommonSources(at, &volume.VolumeSource)
		checkFileSources(at, &volume.VolumeSource)
		checkCloudDisks(at, &volume.VolumeSource)
		checkNetworkStorage(at, volume)
	}
}

// uniqueValues holds volume names or mount paths, and for each whether only image volumes have it so far.
// A server without the feature gate drops those volumes and their mounts first (dropImageVolumes, pkg/api/pod).
type uniqueValues map[string]bool

// add reports a value that was added before.
func (u uniqueValues) add(at fieldRef, value string, ofImage bool) {
	onlyImages, seen := u[value]
	u[value] = ofImage && (onlyImages || !seen)
	if !seen || value == "" {
		return
	}
	if onlyImages {
		at = at.since(sinceImageVolume)
	}
	at.repeated(value)
}

// checkOneSource accepts a volume with no source too, which is an emptyDir.
func checkOneSource(at fieldRef, source *corev1.VolumeSource) {
	fields := reflect.ValueOf(source).Elem()
	first := -1
	for i := range fields.NumField() {
		if fields.Field(i).IsNil() {
			continue
		}
		if first < 0 {
			first = i
			continue
		}
		atMostOne(at, option{jsonName(fields.Type().Field(first)), true}, option{jsonName(fields.Type().Field(i)), true})
	}
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func checkCommonSources(at fieldRef, source *corev1.VolumeSource) {
	if dir := source.EmptyDir; dir != nil && dir.SizeLimit != nil {
		at.child("emptyDir.sizeLimit").notNegative(*dir.SizeLimit)
	}
	if claim := source.PersistentVolumeClaim; claim != nil {
		at.child("persistentVolumeClaim.claimName").require(claim.ClaimName)
	}
	if host := source.HostPath; host != nil {
		at := at.child("hostPath")
		at.child("path").require(host.Path)
		at.child("path").noBackstep(host.Path)
		if host.Type != nil {
			emptyOr(at.child("type"), *host.Type,
				"Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice")
		}
	}
	if image := source.Image; image != nil {
		at := at.child("image")
		at.child("reference").require(image.Reference)
		checkPullPolicy(at.child("pullPolicy"), image.PullPolicy)
	}
	if csi := source.CSI; csi != nil {
		at := at.child("csi")
		if len(csi.Driver) > 63 {
			at.child("driver").named(dnsLabel, csi.Driver)
		} else {
			at.child("driver").named(dnsName, strings.ToLower(csi.Driver))
		}
		if ref := csi.NodePublishSecretRef; ref != nil {
			at.child("nodePublishSecretRef.name").named(dnsName, ref.Name)
		}
	}
	if source.Ephemeral != nil {
		checkClaimTemplate(at.child("ephemeral.volumeClaimTemplate"), source.Ephemeral.VolumeClaimTemplate)
	}
}

// Mirrors ValidatePersistentVolumeClaimTemplate.
func checkClaimTemplate(at fieldRef, template *corev1.PersistentVolumeClaimTemplate) {
	if template == nil {
		at.missing()
		return
	}
	checkClaimSpec(at.child("spec"), &template.Spec)
	at = at.child("metadata")
	checkChildMetadata(at, &template.ObjectMeta)
	allowed := metav1.ObjectMeta{Labels: template.Labels, Annotations: template.Annotations}
	if !reflect.DeepEqual(template.ObjectMeta, allowed) {
		at.refuse("may hold only labels and annotations")
	}
}

func volumeNames(pod *corev1.PodSpec, wanted func(*corev1.VolumeSource) bool) sets.Set[string] {
	names := sets.Set[string]{}
	for i := range pod.Volumes {
		if wanted(&pod.Volumes[i].VolumeSource) {
			names.Insert(pod.Volumes[i].Name)
		}
	}
	return names
}

func isEmptyDir(source *corev1.VolumeSource) bool {
	return source.EmptyDir != nil || *source == corev1.VolumeSource{}
}

func isClaim(source *corev1.VolumeSource) bool {
	return source.PersistentVolumeClaim != nil || source.Ephemeral != nil
}
