package cluster

import "github.com/willrun/willrun/internal/kinds"

// RedactedAnnotation marks an object that lacks settings which snapshots otherwise keep. The value says why.
const RedactedAnnotation = "willrun.dev/redacted"

// The reasons for RedactedAnnotation.
const (
	// RedactedByFormat1 is on every object of a snapshot of format 1. That format has no device selectors,
	// no values of ConfigMaps, and none of the annotations of namespaces, nodes and other schedulers.
	RedactedByFormat1 = "format-1"
	// RedactedAsPrivate is on another team's Namespace, and on an admission policy that may set a credential.
	RedactedAsPrivate = "private"
)

// IsRedacted reports whether an object's settings are not known, so that an empty one proves nothing.
func IsRedacted(object kinds.Object) bool { return object.GetAnnotations()[RedactedAnnotation] != "" }

// Annotate sets one annotation of an object.
func Annotate(object kinds.Object, key, value string) {
	annotations := object.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations[key] = value
	object.SetAnnotations(annotations)
}
