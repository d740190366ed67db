package workload

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
)

// Kueue admits the pods that share the first label at once, when there are as many as the annotation says.
const (
	PodGroupLabel          = "kueue.x-k8s.io/pod-group-name"
	PodGroupSizeAnnotation = "kueue.x-k8s.io/pod-group-total-count"
)

func fromPod(pod *corev1.Pod, ctx Context) *Workload {
	w := &Workload{
		Sets:     []*PodSet{{Name: "main", Count: 1, Needed: 1, Queued: 1, Template: templateOf(pod)}},
		Finishes: pod.Spec.RestartPolicy == corev1.RestartPolicyNever || pod.Spec.RestartPolicy == corev1.RestartPolicyOnFailure,
		Owns:     func(other *cluster.Pod) bool { return other.Name == pod.Name },
	}
	if group := pod.Labels[PodGroupLabel]; group != "" && pod.Labels[QueueLabel] != "" {
		addPodGroup(w, pod, group, ctx)
	}
	return w
}

func templateOf(pod *corev1.Pod) *corev1.PodTemplateSpec {
	return &corev1.PodTemplateSpec{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}
}
