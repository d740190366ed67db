package cluster

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/kinds"
)

// SelectedNodeAnnotation names the node for which the scheduler has asked for a claim's volume.
const SelectedNodeAnnotation = "volume.kubernetes.io/selected-node"

// keepsStoredParts reports whether applied adds anything to an object of this kind.
func keepsStoredParts(object kinds.Object) bool {
	switch object.(type) {
	case *corev1.PersistentVolumeClaim, *corev1.ResourceQuota, *corev1.Namespace, *resourcev1.ResourceClaim:
		return true
	}
	return false
}

// applied returns what a written object becomes over the stored one, if any: what the cluster filled in stays.
func applied(written, stored kinds.Object) kinds.Object {
	switch stored := stored.(type) {
	case *corev1.PersistentVolumeClaim:
		claim := *written.(*corev1.PersistentVolumeClaim)
		claim.Spec.VolumeName, claim.Status = cmp.Or(claim.Spec.VolumeName, stored.Spec.VolumeName), stored.Status
		claim.Spec.StorageClassName = cmp.Or(claim.Spec.StorageClassName, stored.Spec.StorageClassName)
		if node, selected := stored.Annotations[SelectedNodeAnnotation]; selected {
			claim.Annotations = labels.Merge(claim.Annotations, labels.Set{SelectedNodeAnnotation: node})
		}
		return &claim
	case *resourcev1.ResourceClaim:
		claim := *written.(*resourcev1.ResourceClaim)
		claim.Status = stored.Status
		return &claim
	case *corev1.ResourceQuota:
		quota := *written.(*corev1.ResourceQuota)
		quota.Status.Used = stored.Status.Used
		return &quota
	case *corev1.Namespace:
		// A label that the file lacks stays, unless an earlier apply set it.
		namespace := *written.(*corev1.Namespace)
		namespace.Labels = labels.Merge(stored.Labels, namespace.Labels)
		namespace.Annotations = labels.Merge(stored.Annotations, namespace.Annotations)
		return &namespace
	}
	return written
}
