package kubernetes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidEnv = &rules.Rule{
	Name: "invalid-env", Severity: diag.Error,
	Doc:       "An environment variable has no usable name, has two sources, or refers to something that cannot exist.",
	Example:   "env:\n- name: NODE\n  valueFrom:\n    fieldRef: {fieldPath: spec.nodename}",
	CheckPods: onPods(checkEnv),
}

// Mirrors ValidateEnv.
func checkEnv(at fieldRef, pod *corev1.PodSpec) {
	var emptyDirs sets.Set[string]
	for container := range workload.Containers(pod) {
		for i := range container.Env {
			at := at.container(container).item("env", i)
			variable := &container.Env[i]
			checkEnvName(at.child("name"), variable.Name)
			if variable.ValueFrom == nil {
				continue
			}
			file := variable.ValueFrom.FileKeyRef
			if file != nil {
				at = at.since(sinceEnvFiles)
			}
			atMostOne(at, option{"value", variable.Value != ""}, option{"valueFrom", true})
			checkEnvSource(at.child("valueFrom"), variable.ValueFrom)
			if file != nil {
				if emptyDirs == nil {
					emptyDirs = volumeNames(pod, isEmptyDir)
				}
				checkEnvFile(at.child("valueFrom.fileKeyRef"), file, emptyDirs)
			}
		}
		for i := range container.EnvFrom {
			checkEnvFrom(at.container(container).item("envFrom", i), &container.EnvFrom[i])
		}
	}
}

func checkEnvName(at fieldRef, name string) {
	// What follows '=' is a value, which may be secret.
	if before, _, found := strings.Cut(name, "="); found {
		at.refuse("has '=' after %.80q", before).Helpf("put the name in name, and the value in value")
	} else {
		at.named(envName, name)
	}
}

// Mirrors validateEnvVarValueFrom.
func checkEnvSource(at fieldRef, source *corev1.EnvVarSource) {
	exactlyOne(at, option{"fieldRef", source.FieldRef != nil}, option{"resourceFieldRef", source.ResourceFieldRef != nil},
		option{"configMapKeyRef", source.ConfigMapKeyRef != nil}, option{"secretKeyRef", source.SecretKeyRef != nil},
		option{"fileKeyRef", source.FileKeyRef != nil})
	if ref := source.FieldRef; ref != nil {
		checkObjectFieldSelector(at.child("fieldRef"), ref,
			"metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName",
			"spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs")
	}
	if ref := source.ResourceFieldRef; ref != nil {
		checkResourceFieldSelector(at.child("resourceFieldRef"), ref)
	}
	if ref := source.ConfigMapKeyRef; ref != nil {
		at.child("configMapKeyRef.name").named(dnsName, ref.Name)
		at.child("configMapKeyRef.key").named(dataKey, ref.Key)
	}
	if ref := source.SecretKeyRef; ref != nil {
		at.child("secretKeyRef.name").named(dnsName, ref.Name)
		at.child("secretKeyRef.key").named(dataKey, ref.Key)
	}
}

// Mirrors validateFileKeySelector and validateFileKeyRefVolumes.
func checkEnvFile(at fieldRef, file *corev1.FileKeySelector, emptyDirs sets.Set[string]) {
	checkEnvName(at.child("key"), file.Key)
	if at.child("path").require(file.Path) {
		at.child("path").noBackstep(file.Path)
	}
	at = at.child("volumeName")
	if at.require(file.VolumeName) && !emptyDirs.Has(file.VolumeName) {
		at.undeclared("emptyDir volume", file.VolumeName, emptyDirs).Resting(at.premise(diag.DeclaredVolumes))
	}
}

// Mirrors ValidateEnvFrom.
func checkEnvFrom(at fieldRef, source *corev1.EnvFromSource) {
	if source.Prefix != "" {
		checkEnvName(at.child("prefix"), source.Prefix)
	}
	exactlyOne(at, option{"configMapRef", source.ConfigMapRef != nil}, option{"secretRef", source.SecretRef != nil})
	// The server judges these names as prefixes.
	if ref := source.ConfigMapRef; ref != nil && !dnsName.allows(asPrefix(ref.Name)) {
		at.child("configMapRef.name").named(dnsName, ref.Name)
	}
	if ref := source.SecretRef; ref != nil && !dnsName.allows(asPrefix(ref.Name)) {
		at.child("secretRef.name").named(dnsName, ref.Name)
	}
}

// checkObjectFieldSelector checks a reference to one of the given fields of the pod, or to one label or annotation.
// Mirrors validateObjectFieldSelector.
func checkObjectFieldSelector(at fieldRef, ref *corev1.ObjectFieldSelector, fields ...string) {
	emptyOr(at.child("apiVersion"), ref.APIVersion, "v1")
	at = at.child("fieldPath")
	inner, closed := strings.CutSuffix(ref.FieldPath, "']")
	parent, key, opened := strings.Cut(inner, "['")
	switch {
	case closed && opened && parent == "metadata.labels":
		at.named(labelKey, key)
	case closed && opened && parent == "metadata.annotations":
		at.named(labelKey, strings.ToLower(key))
	case ref.FieldPath == "spec.host" && slices.Contains(fields, "spec.nodeName"):
		// An old name for it.
	case !slices.Contains(fields, ref.FieldPath):
		oneOf(at, ref.FieldPath, slices.Concat(fields, []string{"metadata.labels['KEY']", "metadata.annotations['KEY']"})...)
	}
}

// Mirrors validateContainerResourceFieldSelector and validateContainerResourceDivisor.
func checkResourceFieldSelector(at fieldRef, ref *corev1.ResourceFieldSelector) {
	isHugePages := strings.HasPrefix(ref.Resource, "limits.hugepages-") ||
		strings.HasPrefix(ref.Resource, "requests.hugepages-")
	if !isHugePages && !oneOf(at.child("resource"), ref.Resource,
		"limits.cpu", "limits.memory", "limits.ephemeral-storage",
		"requests.cpu", "requests.memory", "requests.ephemeral-storage") {
		return
	}
	switch divisor := ref.Divisor; {
	case divisor.IsZero():
	case strings.HasSuffix(ref.Resource, ".cpu"):
		oneOf(at.child("divisor"), divisor.String(), "1", "1m")
	default:
		oneOf(at.child("divisor"), divisor.String(),
			"1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei")
	}
}
