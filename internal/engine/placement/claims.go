package placement

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

func claimPath(volume int) *field.Path {
	return workload.SpecPath.Child("volumes").Index(volume).Child("persistentVolumeClaim", "claimName")
}

var missingClaim = &rules.Rule{
	Name: "missing-volume-claim", Severity: diag.Error, Verdict: diag.Never,
	Doc: "The pods mount a PersistentVolumeClaim that their namespace does not have, " +
		"so the scheduler never places them.",
	Example: "volumes:\n- name: data\n  persistentVolumeClaim: {claimName: corpsu}",
	CheckPods: func(p *rules.PodPass) {
		for i, volume := range p.Set.Pod.Spec.Volumes {
			if volume.PersistentVolumeClaim == nil || p.Set.Count == 0 || p.Set.Added(claimPath(i).String()) {
				continue
			}
			name := volume.PersistentVolumeClaim.ClaimName
			_, presence := cluster.Get[corev1.PersistentVolumeClaim](p.Cluster, p.Namespace, name)
			if presence == cluster.Absent && !claimIsExpected(p.Pass, name) {
				p.Report(claimPath(i), "namespace %s has no PersistentVolumeClaim %q", p.Namespace, name).
					Helpf("create the claim, or check it together with this file").
					Suggest(name, cluster.Names[corev1.PersistentVolumeClaim](p.Cluster, p.Namespace))
			}
		}
	},
}

// claimIsExpected reports whether a controller creates a claim: the object's own operator, or that of any StatefulSet.
func claimIsExpected(p *rules.Pass, name string) bool {
	if slices.Contains(p.Workload.CreatedClaims, name) {
		return true
	}
	stem := strings.TrimRight(name, "0123456789")
	for set := range cluster.List[appsv1.StatefulSet](p.Cluster.Unrecorded(), p.Namespace) {
		for _, claim := range set.Spec.VolumeClaimTemplates {
			if stem == claim.Name+"-"+set.Name+"-" {
				return true
			}
		}
	}
	return false
}

var unboundClaim = &rules.Rule{
	Name: "unbound-volume-claim", Severity: diag.Warning, Verdict: diag.Unknown,
	Doc: "The pods mount a claim that has no volume, and whose StorageClass does not exist. " +
		"They start only once someone provides one.",
	Example: "kind: PersistentVolumeClaim\nspec: {storageClassName: fast-sdd}",
	CheckPods: func(p *rules.PodPass) {
		for i, volume := range p.Set.Pod.Spec.Volumes {
			var claim *corev1.PersistentVolumeClaim
			if source := volume.PersistentVolumeClaim; source != nil {
				claim, _ = cluster.Get[corev1.PersistentVolumeClaim](p.Cluster, p.Namespace, source.ClaimName)
			} else if source := volume.Ephemeral; source != nil && source.VolumeClaimTemplate != nil {
				claim = &corev1.PersistentVolumeClaim{Spec: source.VolumeClaimTemplate.Spec}
			}
			if claim == nil || claim.Spec.VolumeName != "" || claim.Status.Phase == corev1.ClaimBound {
				continue
			}
			class := storageClass(claim.Annotations, ptr.Deref(claim.Spec.StorageClassName, ""))
			if class != "" && lacksStorage(p.Cluster, class) {
				p.Report(workload.SpecPath.Child("volumes").Index(i),
					"volume %q asks for the StorageClass %q, which the cluster does not have, and no PersistentVolume has that class",
					volume.Name, class).
					Suggest(class, cluster.Names[storagev1.StorageClass](p.Cluster, ""))
			}
		}
	},
}

// storageClass lets the old annotation win over the field, as Kubernetes does.
// Its own helper would link client-go's scheme.
func storageClass(annotations map[string]string, field string) string {
	if class, ok := annotations[corev1.BetaStorageClassAnnotation]; ok {
		return class
	}
	return field
}

func lacksStorage(view *cluster.View, class string) bool {
	if _, presence := cluster.Get[storagev1.StorageClass](view, "", class); presence != cluster.Absent {
		return false
	}
	for volume := range cluster.List[corev1.PersistentVolume](view, "") {
		if storageClass(volume.Annotations, volume.Spec.StorageClassName) == class {
			return false
		}
	}
	return cluster.RequireKnown[corev1.PersistentVolume](view, "")
}
