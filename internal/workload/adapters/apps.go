package adapters

import (
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

var (
	templatePath = workload.SpecPath.Child("template")
	replicasPath = workload.SpecPath.Child("replicas")
)

func fromDeployment(deployment *appsv1.Deployment, ctx workload.Context) *workload.Workload {
	w := queuedOneByOne(deployment.Spec.Replicas, &deployment.Spec.Template)
	addLabels(w.Sets[0], map[string]string{appsv1.DefaultDeploymentUniqueLabelKey: workload.GeneratedValue})
	w.Owns = ownedThrough(kinds.For[appsv1.ReplicaSet](), deployment.Name, workload.GeneratedFrom, ctx)
	return w
}

func fromReplicaSet(replicaSet *appsv1.ReplicaSet, _ workload.Context) *workload.Workload {
	w := queuedOneByOne(replicaSet.Spec.Replicas, &replicaSet.Spec.Template)
	w.Owns = ownedBy("ReplicaSet", replicaSet.Name)
	return w
}

func fromReplicationController(controller *corev1.ReplicationController, _ workload.Context) *workload.Workload {
	if controller.Spec.Template == nil {
		return nil
	}
	w := queuedOneByOne(controller.Spec.Replicas, controller.Spec.Template)
	w.Owns = ownedBy("ReplicationController", controller.Name)
	return w
}

// queuedOneByOne returns servers whose pods Kueue takes as plain pods, so that the label works on the template too.
func queuedOneByOne(replicas *int32, template *corev1.PodTemplateSpec) *workload.Workload {
	set := independentSet(ptr.Deref(replicas, 1), replicasPath, template, templatePath)
	set.Queued = set.Needed
	w := &workload.Workload{Sets: []*workload.PodSet{set}}
	w.QueueMode = workload.QueuedAsPods
	setQueueFrom(w, template.Labels, templatePath)
	return w
}

func fromStatefulSet(statefulSet *appsv1.StatefulSet, _ workload.Context) *workload.Workload {
	set := independentSet(ptr.Deref(statefulSet.Spec.Replicas, 1), replicasPath, &statefulSet.Spec.Template, templatePath)
	addLabels(set, map[string]string{appsv1.StatefulSetRevisionLabel: workload.GeneratedValue})
	spec := &statefulSet.Spec
	if len(spec.VolumeClaimTemplates) > 0 {
		first := int(ptr.Deref(spec.Ordinals, appsv1.StatefulSetOrdinals{}).Start)
		podName := func(pod int) string { return statefulSet.Name + "-" + strconv.Itoa(first+pod) }
		addClaimTemplates(set, spec.VolumeClaimTemplates, workload.SpecPath.Child("volumeClaimTemplates"))
		nameClaims(set, spec.VolumeClaimTemplates, podName, spec.PodManagementPolicy != appsv1.ParallelPodManagement)
	}
	return &workload.Workload{Sets: []*workload.PodSet{set}, Owns: ownedBy("StatefulSet", statefulSet.Name)}
}

// addClaimTemplates gives each pod a volume of its own for each claim template, in place of any of the same name.
// They stand as ephemeral volumes, which also get one claim per pod.
func addClaimTemplates(s *workload.PodSet, claims []corev1.PersistentVolumeClaim, at *field.Path) {
	if len(claims) == 0 {
		return
	}
	template := *s.Template
	template.Spec.Volumes = slices.Clone(template.Spec.Volumes)
	for i, claim := range claims {
		volumes := &template.Spec.Volumes
		index := slices.IndexFunc(*volumes, func(v corev1.Volume) bool { return v.Name == claim.Name })
		if index < 0 {
			index = len(*volumes)
			*volumes = append(*volumes, corev1.Volume{})
		}
		(*volumes)[index] = volumeFrom(&claim)
		s.AddedFor(workload.SpecPath.Child("volumes").Index(index), at.Index(i))
	}
	s.Template = &template
}

// nameClaims records that each pod's claims are named after it, as a StatefulSet names them.
func nameClaims(s *workload.PodSet, claims []corev1.PersistentVolumeClaim, podName func(int) string, inOrder bool) {
	for i := range claims {
		volume := claims[i].Name
		s.CreatedClaims = append(s.CreatedClaims, workload.CreatedClaim{
			Volume: volume, InOrder: inOrder, Name: func(pod int) string { return volume + "-" + podName(pod) },
		})
	}
}

func volumeFrom(claim *corev1.PersistentVolumeClaim) corev1.Volume {
	return corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{
		Ephemeral: &corev1.EphemeralVolumeSource{
			VolumeClaimTemplate: &corev1.PersistentVolumeClaimTemplate{
				ObjectMeta: metav1.ObjectMeta{Annotations: classAnnotation(claim)}, Spec: claim.Spec,
			},
		},
	}}
}

// classAnnotation returns the old way to name a StorageClass, if a claim uses it.
func classAnnotation(claim *corev1.PersistentVolumeClaim) map[string]string {
	if class, ok := claim.Annotations[corev1.BetaStorageClassAnnotation]; ok {
		return map[string]string{corev1.BetaStorageClassAnnotation: class}
	}
	return nil
}

// daemonTolerations are those that bear on scheduling, of what AddOrUpdateDaemonPodTolerations adds
// (k8s.io/kubernetes@v1.36.3 pkg/controller/daemon/util).
var daemonTolerations = []string{
	corev1.TaintNodeUnschedulable, corev1.TaintNodeDiskPressure,
	corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure,
}

func fromDaemonSet(daemonSet *appsv1.DaemonSet, _ workload.Context) *workload.Workload {
	template := daemonSet.Spec.Template
	for _, key := range daemonTolerations {
		workload.Tolerate(&template.Spec, key)
	}
	set := independentSet(1, nil, &template, templatePath)
	w := &workload.Workload{Sets: []*workload.PodSet{set}, EveryNode: true, Owns: ownedBy("DaemonSet", daemonSet.Name)}
	w.QueueMode = workload.QueuedAsPods
	return w
}
