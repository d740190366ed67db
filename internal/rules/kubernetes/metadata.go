package kubernetes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var invalidName = &rules.Rule{
	Name: "invalid-name", Severity: diag.Error,
	Doc:     "The object has no name, or its name or namespace has a form that its kind does not allow.",
	Example: "metadata:\n  name: Train_LLM",
	Check:   onObjects(checkName),
}

var invalidMetadata = &rules.Rule{
	Name: "invalid-metadata", Severity: diag.Error,
	Doc:     "A label, annotation, finalizer or owner reference of the object is malformed.",
	Example: "metadata:\n  labels:\n    model: meta-llama/Llama-3",
	Check:   onObjects(checkMetadata),
}

// hasMetadata is false for documents that no API server takes, such as an Armada job,
// and for a Policy, which may be just a file.
func hasMetadata(kind *kinds.Kind) bool { return kind.Resource != "" && kind.Kind != "Policy" }

func nameSyntax(kind *kinds.Kind) *syntax {
	if !kind.Is(kinds.Builtin) {
		return dnsName
	}
	switch kind.Kind {
	case "Namespace", "Service", "StatefulSet":
		return dnsLabel
	case "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "APIService", "CertificateSigningRequest",
		"ClusterTrustBundle", "CSIDriver", "Event", "IPAddress", "LeaseCandidate", "PodDisruptionBudget":
		return urlSegment
	}
	return dnsName
}

// Mirrors ValidateObjectMetaAccessor, k8s.io/apimachinery@v0.36.3 pkg/api/validation.
func checkName(at fieldRef, object kinds.Object) {
	kind := at.pass.Kind
	if !hasMetadata(kind) {
		return
	}
	at = at.child("metadata")
	form := nameSyntax(kind)
	prefix := object.GetGenerateName()
	// The server makes up a name for a LimitRange that has none.
	if object.GetName() != "" || prefix == "" && kind.Kind != "LimitRange" {
		at.child("name").named(form, object.GetName())
	}
	if prefix != "" && at.pass.Old == nil {
		if !form.allows(asPrefix(prefix)) || object.GetName() == "" && !form.allows(finalName(object)) {
			at.child("generateName").optional(form, prefix)
		}
	}
	if !kind.Is(kinds.ClusterScoped) {
		at.child("namespace").optional(dnsLabel, object.GetNamespace())
	}
}

// finalName returns the object's name, or one like those that the server makes from generateName.
func finalName(object kinds.Object) string {
	prefix := object.GetGenerateName()
	if object.GetName() != "" || prefix == "" {
		return object.GetName()
	}
	return prefix[:min(len(prefix), 58)] + "xxxxx"
}

// nameField returns the field that the object's name comes from.
func nameField(root fieldRef) fieldRef {
	if root.pass.Object.GetName() == "" {
		return root.child("metadata.generateName")
	}
	return root.child("metadata.name")
}

func checkMetadata(at fieldRef, object kinds.Object) {
	if !hasMetadata(at.pass.Kind) {
		return
	}
	at = at.child("metadata")
	checkLabels(at.child("labels"), object.GetLabels())
	checkAnnotations(at.child("annotations"), object.GetAnnotations())
	checkFinalizers(at, object.GetFinalizers())
	checkOwners(at, object.GetOwnerReferences())
}

// checkChildMetadata checks what a controller copies from a template to each object that it makes.
func checkChildMetadata(at fieldRef, template *metav1.ObjectMeta) {
	checkLabels(at.child("labels"), template.Labels)
	checkAnnotations(at.child("annotations"), template.Annotations)
}

// Mirrors ValidateOwnerReferences, k8s.io/apimachinery@v0.36.3 pkg/api/validation.
func checkOwners(at fieldRef, owners []metav1.OwnerReference) {
	var controller types.UID
	for i, owner := range owners {
		at := at.item("ownerReferences", i)
		if version, _ := schema.ParseGroupVersion(owner.APIVersion); version.Version == "" {
			at.child("apiVersion").refuse("must be a version, or a group and a version, such as batch/v1")
		}
		at.child("kind").require(owner.Kind)
		at.child("name").require(owner.Name)
		at.child("uid").require(string(owner.UID))
		if !ptr.Deref(owner.Controller, false) {
			continue
		}
		// The server drops an owner that is listed twice.
		if controller != "" && controller != owner.UID {
			at.child("controller").refuse("is true for a second owner, and an object has one controller")
		}
		controller = owner.UID
	}
}

func checkLabels(at fieldRef, labels map[string]string) {
	for key, value := range labels {
		checkKey(at, key, key)
		at.key(key).optional(labelValue, value)
	}
}

// Mirrors ValidateAnnotations, k8s.io/apimachinery@v0.36.3 pkg/api/validation.
func checkAnnotations(at fieldRef, annotations map[string]string) {
	size := 0
	for key, value := range annotations {
		size += len(key) + len(value)
		checkKey(at, key, strings.ToLower(key))
	}
	if size > apivalidation.TotalAnnotationSizeLimitB {
		at.refuse("hold %d bytes, and may hold %d", size, apivalidation.TotalAnnotationSizeLimitB)
	}
}

func checkKey(at fieldRef, written, normalized string) {
	if !labelKey.allows(normalized) {
		at.key(written).report("%.80q cannot be a key of %s", written, subject(at.written())).Helpf("use %s", labelKey.shape)
	}
}

// Mirrors validateKubeFinalizerName and apimachinery's ValidateFinalizers.
func checkFinalizers(at fieldRef, finalizers []string) {
	orphans, waits := false, false
	// Custom resources, among others, take names without a prefix too.
	needsPrefix := slices.Contains([]string{"", "apps", "batch", "scheduling.k8s.io"}, at.pass.Kind.Group)
	for i, name := range finalizers {
		if !at.item("finalizers", i).named(labelKey, name) {
			continue
		}
		switch name {
		case metav1.FinalizerOrphanDependents:
			orphans = true
		case metav1.FinalizerDeleteDependents:
			waits = true
		case string(corev1.FinalizerKubernetes):
		default:
			if !strings.Contains(name, "/") && needsPrefix {
				at.item("finalizers", i).refuse("is %q, and needs a prefix such as example.com/", name)
			}
		}
	}
	if orphans && waits {
		at.child("finalizers").refuse("cannot hold both orphan and foregroundDeletion")
	}
}
