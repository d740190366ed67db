package kubernetes

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidPodMetadata = &rules.Rule{
	Name: "invalid-pod-metadata", Severity: diag.Error,
	Doc: "A label or annotation of the pods is malformed, " +
		"or an annotation that Kubernetes reads has a value it does not know.",
	Example:   "template:\n  metadata:\n    labels:\n      owner: ml team",
	CheckPods: onTemplates(checkPodMetadata),
}

func checkPodMetadata(at fieldRef, template *corev1.PodTemplateSpec) {
	at = at.child("metadata")
	// A Pod's own metadata has been checked as an object's.
	if at.set.Path != nil {
		checkChildMetadata(at, &template.ObjectMeta)
		checkFinalizers(at, template.Finalizers)
	}
	checkPodAnnotations(at.child("annotations"), template)
}

// Mirrors ValidatePodSpecificAnnotations.
func checkPodAnnotations(at fieldRef, template *corev1.PodTemplateSpec) {
	var containers sets.Set[string]
	for key, value := range template.Annotations {
		at := at.key(key)
		container, isAppArmor := strings.CutPrefix(key, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix)
		switch {
		case isAppArmor:
			if containers == nil {
				containers = containerNames(&template.Spec)
			}
			checkAppArmorAnnotation(at, value, container, containers)
		case key == corev1.SeccompPodAnnotationKey || strings.HasPrefix(key, corev1.SeccompContainerAnnotationKeyPrefix):
			checkSeccompAnnotation(at, value)
		case key == corev1.PodDeletionCost:
			_, err := strconv.ParseInt(value, 10, 32)
			if err != nil || value[0] == '+' || value[0] == '0' && value != "0" {
				at.refuse("must be a whole number of 32 bits")
			}
		case key == corev1.MirrorPodAnnotationKey && template.Spec.NodeName == "":
			at.refuse("marks a static pod, which needs nodeName")
		}
	}
}

// Mirrors ValidateAppArmorPodAnnotations.
func checkAppArmorAnnotation(at fieldRef, profile, container string, containers sets.Set[string]) {
	if !containers.Has(container) && !at.inStoredPod() {
		at.undeclared("container", container, containers)
	}
	if !strings.HasPrefix(profile, localhostProfile) {
		emptyOr(at, profile, "runtime/default", "unconfined", localhostProfile+"PROFILE")
	}
}

// Mirrors ValidateSeccompProfile.
func checkSeccompAnnotation(at fieldRef, profile string) {
	if file, isLocal := strings.CutPrefix(profile, localhostProfile); isLocal {
		at.descending(file)
	} else {
		oneOf(at, profile, "runtime/default", "docker/default", "unconfined", localhostProfile+"FILE")
	}
}

func containerNames(pod *corev1.PodSpec) sets.Set[string] {
	names := sets.Set[string]{}
	for container := range workload.Containers(pod) {
		names.Insert(container.Name)
	}
	return names
}
