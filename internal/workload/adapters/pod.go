package adapters

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/workload"
)

func fromPod(pod *corev1.Pod, ctx workload.Context) *workload.Workload {
	w := &workload.Workload{
		Sets: []*workload.PodSet{{Name: "main", Count: 1, Needed: 1, Queued: 1, Template: templateOf(pod)}},
		Finishes: pod.Spec.RestartPolicy == corev1.RestartPolicyNever ||
			pod.Spec.RestartPolicy == corev1.RestartPolicyOnFailure,
		Owns: func(other *cluster.Pod) bool { return other.Name == pod.Name },
	}
	w.QueueMode = workload.QueuedAsPods
	if group := pod.Labels[workload.PodGroupLabel]; group != "" && pod.Labels[workload.QueueLabel] != "" {
		addPodGroup(w, pod, group, ctx)
	}
	return w
}

func templateOf(pod *corev1.Pod) *corev1.PodTemplateSpec {
	return &corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}
}
