package workload

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

var (
	templatePath = SpecPath.Child("template")
	replicasPath = SpecPath.Child("replicas")
)

func fromDeployment(deployment *appsv1.Deployment) *Workload {
	w := queuedOneByOne(deployment.Spec.Replicas, &deployment.Spec.Template)
	w.Sets[0].label(map[string]string{appsv1.DefaultDeploymentUniqueLabelKey: generatedValue})
	w.Owns = func(pod *cluster.Pod) bool {
		return pod.OwnerKind == "ReplicaSet" && isChildName(pod.OwnerName, deployment.Name)
	}
	return w
}

func fromReplicaSet(replicaSet *appsv1.ReplicaSet) *Workload {
	w := queuedOneByOne(replicaSet.Spec.Replicas, &replicaSet.Spec.Template)
	w.Owns = ownedBy("ReplicaSet", replicaSet.Name)
	return w
}

// queuedOneByOne returns servers whose pods Kueue takes as plain pods, so that the label works on the template too.
func queuedOneByOne(replicas *int32, template *corev1.PodTemplateSpec) *Workload {
	set := independentSet(ptr.Deref(replicas, 1), replicasPath, template, templatePath)
	set.Queued = set.Needed
	w := &Workload{Sets: []*PodSet{set}}
	w.queueBy(template.Labels, templatePath)
	return w
}

func fromStatefulSet(statefulSet *appsv1.StatefulSet) *Workload {
	set := independentSet(ptr.Deref(statefulSet.Spec.Replicas, 1), replicasPath, &statefulSet.Spec.Template, templatePath)
	set.label(map[string]string{appsv1.StatefulSetRevisionLabel: generatedValue})
	set.addClaimTemplates(statefulSet.Spec.VolumeClaimTemplates, SpecPath.Child("volumeClaimTemplates"))
	return &Workload{Sets: []*PodSet{set}, Owns: ownedBy("StatefulSet", statefulSet.Name)}
}

// addClaimTemplates gives each pod a volume of its own for each claim template, in place of any of the same name.
// They stand as ephemeral volumes, which also get one claim per pod.
func (s *PodSet) addClaimTemplates(claims []corev1.PersistentVolumeClaim, at *field.Path) {
	if len(claims) == 0 {
		return
	}
	template := *s.Template
	template.Spec.Volumes = slices.Clone(template.Spec.Volumes)
	for i, claim := range claims {
		volumes := &template.Spec.Volumes
		index := slices.IndexFunc(*volumes, func(v corev1.Volume) bool { return v.Name == claim.Name })
		if index < 0 {
			index, *volumes = len(*volumes), append(*volumes, corev1.Volume{})
		}
		(*volumes)[index] = volumeFrom(&claim)
		s.addedFor(SpecPath.Child("volumes").Index(index), at.Index(i))
	}
	s.Template = &template
}

func volumeFrom(claim *corev1.PersistentVolumeClaim) corev1.Volume {
	return corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{
		Ephemeral: &corev1.EphemeralVolumeSource{VolumeClaimTemplate: &corev1.PersistentVolumeClaimTemplate{Spec: claim.Spec}},
	}}
}

// daemonTolerations are those that the DaemonSet controller adds and that bear on scheduling.
var daemonTolerations = []string{
	corev1.TaintNodeUnschedulable, corev1.TaintNodeDiskPressure, corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure,
}

func fromDaemonSet(daemonSet *appsv1.DaemonSet) *Workload {
	template := daemonSet.Spec.Template
	for _, key := range daemonTolerations {
		tolerate(&template.Spec, key)
	}
	set := independentSet(1, nil, &template, templatePath)
	return &Workload{Sets: []*PodSet{set}, EveryNode: true, Owns: ownedBy("DaemonSet", daemonSet.Name)}
}
