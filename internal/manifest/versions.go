package manifest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// removal is the release from which Kubernetes no longer serves some kinds of an API version, or all if none is named.
type removal struct{ apiVersion, release, kinds string }

// From Kubernetes' "Deprecated API Migration Guide" and release notes. The first entry that matches counts.
var removals = []removal{
	{"extensions/v1beta1", "1.22", "Ingress"},
	{"extensions/v1beta1", "1.16", ""},
	{"apps/v1beta1", "1.16", ""},
	{"apps/v1beta2", "1.16", ""},
	{"batch/v2alpha1", "1.21", ""},
	{"batch/v1beta1", "1.25", ""},
	{"policy/v1beta1", "1.25", ""},
	{"autoscaling/v2beta1", "1.25", ""},
	{"autoscaling/v2beta2", "1.26", ""},
	{"admissionregistration.k8s.io/v1beta1", "1.22", "MutatingWebhookConfiguration ValidatingWebhookConfiguration"},
	{"apiextensions.k8s.io/v1beta1", "1.22", ""},
	{"apiregistration.k8s.io/v1beta1", "1.22", ""},
	{"certificates.k8s.io/v1beta1", "1.22", "CertificateSigningRequest"},
	{"coordination.k8s.io/v1beta1", "1.22", "Lease"},
	{"networking.k8s.io/v1beta1", "1.22", "Ingress IngressClass"},
	{"rbac.authorization.k8s.io/v1beta1", "1.22", ""},
	{"rbac.authorization.k8s.io/v1alpha1", "1.23", ""},
	{"scheduling.k8s.io/v1beta1", "1.22", "PriorityClass"},
	{"scheduling.k8s.io/v1alpha1", "1.23", "PriorityClass"},
	{"storage.k8s.io/v1beta1", "1.22", "CSIDriver CSINode StorageClass VolumeAttachment"},
	{"storage.k8s.io/v1beta1", "1.27", "CSIStorageCapacity"},
	{"discovery.k8s.io/v1beta1", "1.25", ""},
	{"events.k8s.io/v1beta1", "1.25", ""},
	{"node.k8s.io/v1beta1", "1.25", "RuntimeClass"},
	{"flowcontrol.apiserver.k8s.io/v1beta1", "1.26", ""},
	{"flowcontrol.apiserver.k8s.io/v1beta2", "1.29", ""},
	{"flowcontrol.apiserver.k8s.io/v1beta3", "1.32", ""},
}

// builtinNamed returns the preferred version of the built-in kind with a name, or nil.
func builtinNamed(name string) *kinds.Kind {
	return findBuiltin(func(k *kinds.Kind) bool { return k.Kind == name })
}

func findBuiltin(match func(*kinds.Kind) bool) *kinds.Kind {
	for _, kind := range kinds.All() {
		if kind.Is(kinds.Builtin) && match(kind) {
			return kind
		}
	}
	return nil
}

// checkHeader reports an unlisted apiVersion and kind that no server serves. Any other may be a custom or a newer kind.
func (o *Object) checkHeader() {
	if !o.reportRemoved() {
		o.reportWrongKind()
	}
}

func (o *Object) reportRemoved() bool {
	at := yamldoc.Find(o.node, "apiVersion", false)
	for _, gone := range removals {
		if gone.apiVersion != o.APIVersion || gone.kinds != "" && !slices.Contains(strings.Fields(gone.kinds), o.Kind) {
			continue
		}
		finding := o.report(RuleRemovedAPI, "apiVersion", at,
			"%s %s was removed in Kubernetes %s", o.APIVersion, o.Kind, gone.release)
		if sameName := builtinNamed(o.Kind); sameName != nil {
			finding.Helpf("use %s, whose fields may differ", sameName.GroupVersion())
		} else if o.Kind == "PodSecurityPolicy" {
			finding.Helpf("use Pod Security admission: label the namespace with pod-security.kubernetes.io/enforce")
		}
		return true
	}
	return false
}

func (o *Object) reportWrongKind() {
	at, atKind := yamldoc.Find(o.node, "apiVersion", false), yamldoc.Find(o.node, "kind", false)
	sameName := builtinNamed(o.Kind)
	written, err := schema.ParseGroupVersion(o.APIVersion)
	builtinGroup := findBuiltin(func(k *kinds.Kind) bool { return k.Group == written.Group }) != nil
	isPrerelease := strings.Contains(written.Version, "alpha") || strings.Contains(written.Version, "beta")
	switch {
	case err != nil:
		o.report(RuleWrongKind, "apiVersion", at, "apiVersion %q is neither GROUP/VERSION nor a version", o.APIVersion)
	case strings.Trim(strings.ToLower(o.Kind), "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		o.report(RuleWrongKind, "kind", atKind, "no kind can be called %.80q: a kind has only letters and digits", o.Kind)
	case !builtinGroup && strings.Contains(written.Group, "."):
		// A custom resource. Their groups always have a dot.
	case builtinGroup && written.Group != "" && isPrerelease:
		// A server may have it switched on.
	case sameName != nil:
		o.report(RuleWrongKind, "apiVersion", at, "Kubernetes has no %s in apiVersion %q", o.Kind, o.APIVersion).
			Helpf("use %s", sameName.GroupVersion())
	default:
		// Only a near miss is proof: a newer Kubernetes may have added a kind to the group.
		name := strings.ToLower(o.Kind[:min(len(o.Kind), 100)])
		meant := findBuiltin(func(k *kinds.Kind) bool {
			return k.GroupVersion() == written && levenshtein.ComputeDistance(name, strings.ToLower(k.Kind)) <= 2
		})
		if meant != nil {
			o.report(RuleWrongKind, "kind", atKind, "%s has no kind %q", o.APIVersion, o.Kind).
				Helpf("did you mean %q?", meant.Kind)
		}
	}
}
