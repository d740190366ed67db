package adapters

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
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

// daemonTolerations are those that bear on scheduling, of what AddOrUpdateDaemonPodTolerations adds
// (k8s.io/kubernetes@v1.36.3 pkg/controller/daemon/util).
var daemonTolerations = []string{
	corev1.TaintNodeUnschedulable, corev1.TaintNodeDiskPressure,
	corev1.TaintNodeMemoryPressure, corev1.TaintNodePIDPressure,
}

func fromDaemonSet(daemonSet *appsv1.DaemonSet, _ workload.Context) *workload.Workload {
	template := daemonSet.Spec.Template
	workload.Tolerate(&template.Spec, daemonTolerations...)
	set := independentSet(1, nil, &template, templatePath)
	w := &workload.Workload{Sets: []*workload.PodSet{set}, EveryNode: true, Owns: ownedBy("DaemonSet", daemonSet.Name)}
	w.QueueMode = workload.QueuedAsPods
	return w
}
