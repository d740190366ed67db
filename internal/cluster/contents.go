package cluster

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/kinds"
)

// MetadataOnlyAnnotation marks a Secret or ConfigMap of which only the metadata was read.
const MetadataOnlyAnnotation = "willrun.dev/metadata-only"

// KeysKnown reports whether a Secret or ConfigMap shows its keys, type and mutability.
// If not, the object exists, and nothing else about it is proved.
func KeysKnown(object kinds.Object) bool {
	_, marked := object.GetAnnotations()[MetadataOnlyAnnotation]
	return !marked
}

// KeepMetadataOnly marks an object that was read without its data. It drops
// the annotations, since "kubectl apply" copies the data into one.
func KeepMetadataOnly(object kinds.Object) {
	object.SetAnnotations(map[string]string{MetadataOnlyAnnotation: "true"})
}

// KeepKeysOnly empties a ConfigMap's values.
func KeepKeysOnly(configMap *corev1.ConfigMap) {
	delete(configMap.Annotations, corev1.LastAppliedConfigAnnotation)
	for key := range configMap.Data {
		configMap.Data[key] = ""
	}
	for key := range configMap.BinaryData {
		configMap.BinaryData[key] = []byte{}
	}
}
