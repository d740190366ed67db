package workload

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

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

// addPodGroup adds the group's other pods from the checked files. They need not be alike, so none is guessed.
func addPodGroup(w *Workload, pod *corev1.Pod, group string, ctx Context) {
	at := field.NewPath("metadata", "labels").Key(PodGroupLabel)
	for _, other := range cluster.Derived(ctx.Cluster, podGroups)[podGroup{ctx.Namespace, group}] {
		if other.Name == pod.Name && other.GenerateName == pod.GenerateName {
			continue
		}
		w.Sets = append(w.Sets, &PodSet{
			Name: "pod " + other.Name + other.GenerateName, Count: 1, Needed: 1, Queued: 1, Template: templateOf(other),
			Origins: []Origin{{InPod: "spec", Written: at, Added: true}, {InPod: "metadata", Written: at, Added: true}},
			Foreign: true,
		})
	}
	w.Gang, w.Owns = true, labelled(PodGroupLabel, group)
	if size, err := strconv.Atoi(pod.Annotations[PodGroupSizeAnnotation]); err == nil && size != len(w.Sets) {
		w.Sets = w.Sets[:1]
		w.Unmodelled = "Kueue admits the " + strconv.Itoa(size) + " pods of group " + group + " at once, and the checked files do not hold just those"
	}
}

type podGroup struct{ namespace, name string }

func podGroups(view *cluster.View) map[podGroup][]*corev1.Pod {
	groups := map[podGroup][]*corev1.Pod{}
	for pod := range cluster.List[corev1.Pod](view, "") {
		if name := pod.Labels[PodGroupLabel]; name != "" {
			group := podGroup{pod.Namespace, name}
			groups[group] = append(groups[group], pod)
		}
	}
	return groups
}
