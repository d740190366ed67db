package snapshot

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// hideOthers takes the names off other namespaces' workloads. Numbers take their place, in the order of
// the names, so that ties break as before. Labels, which a team's affinity may select, are masked instead.
func (w *Writer) hideOthers(objects []kinds.Object) {
	h := hider{mask: w.header.Mask, workloads: map[string][]hiddenWorkload{}}
	var pods []*corev1.Pod
	for i, object := range objects {
		if volume, ok := object.(*corev1.PersistentVolume); ok {
			hideVolume(volume, w.header.Namespace, i)
		}
		if !w.isForeign(object) {
			continue
		}
		switch object := object.(type) {
		case *corev1.Pod:
			pods = append(pods, object)
		case *kueue.Workload:
			h.hideWorkload(object, numbered("workload", i))
		}
	}
	for i, pod := range pods {
		h.hidePod(pod, numbered("pod", i))
	}
}

func numbered(prefix string, number int) string { return fmt.Sprintf("%s-%07d", prefix, number) }

// hideVolume leaves of another team's volume only that its class has one.
func hideVolume(volume *corev1.PersistentVolume, team string, number int) {
	if claim := volume.Spec.ClaimRef; claim != nil && claim.Namespace != team {
		volume.ObjectMeta = metav1.ObjectMeta{Name: numbered("volume", number)}
		volume.Spec = corev1.PersistentVolumeSpec{StorageClassName: volume.Spec.StorageClassName,
			ClaimRef: &corev1.ObjectReference{Namespace: claim.Namespace}}
	}
}

type hider struct {
	mask cluster.Mask
	// workloads are by namespace.
	workloads map[string][]hiddenWorkload
}

// hiddenWorkload knows its pods by the names that they had.
type hiddenWorkload struct {
	name string
	owns func(*cluster.Pod) bool
}

func (h hider) hideWorkload(w *kueue.Workload, name string) {
	h.workloads[w.Namespace] = append(h.workloads[w.Namespace], hiddenWorkload{name, workload.PodsOf(&kueue.Workload{ObjectMeta: w.ObjectMeta})})
	w.ObjectMeta = metav1.ObjectMeta{Namespace: w.Namespace, Name: name, UID: w.UID,
		CreationTimestamp: w.CreationTimestamp, DeletionTimestamp: w.DeletionTimestamp}

	hideSet := func(name *kueue.PodSetReference) { *name = kueue.PodSetReference(h.mask.Of(string(*name))) }
	for i := range w.Spec.PodSets {
		set := &w.Spec.PodSets[i]
		hideSet(&set.Name)
		set.Template = corev1.PodTemplateSpec{Spec: outline(&set.Template.Spec)}
		h.hideSpec(&set.Template.Spec)
		if request := set.TopologyRequest; request != nil && request.PodSetGroupName != nil {
			request.PodSetGroupName = new(h.mask.Of(*request.PodSetGroupName))
		}
	}
	status := kueue.WorkloadStatus{
		Conditions: w.Status.Conditions, Admission: w.Status.Admission, RequeueState: w.Status.RequeueState, ReclaimablePods: w.Status.ReclaimablePods,
	}
	for i := range status.Conditions {
		status.Conditions[i].Message = ""
	}
	for i := range status.ReclaimablePods {
		hideSet(&status.ReclaimablePods[i].Name)
	}
	for i := 0; status.Admission != nil && i < len(status.Admission.PodSetAssignments); i++ {
		hideSet(&status.Admission.PodSetAssignments[i].Name)
	}
	for _, check := range w.Status.AdmissionChecks {
		status.AdmissionChecks = append(status.AdmissionChecks,
			kueue.AdmissionCheckState{Name: check.Name, State: check.State, LastTransitionTime: check.LastTransitionTime})
	}
	w.Status = status
}

func (h hider) hidePod(pod *corev1.Pod, name string) {
	known := cluster.NewPod(pod)
	meta := metav1.ObjectMeta{Namespace: pod.Namespace, Name: name, Labels: h.masked(pod.Labels), DeletionTimestamp: pod.DeletionTimestamp}
	if known.OwnerKind != "" {
		meta.OwnerReferences = []metav1.OwnerReference{{Kind: known.OwnerKind, Name: "hidden"}}
	}
	if _, static := pod.Annotations[corev1.MirrorPodAnnotationKey]; static {
		metav1.SetMetaDataAnnotation(&meta, corev1.MirrorPodAnnotationKey, "hidden")
	}
	workloads := h.workloads[pod.Namespace]
	if i := slices.IndexFunc(workloads, func(w hiddenWorkload) bool { return w.owns(known) }); i >= 0 {
		metav1.SetMetaDataAnnotation(&meta, kueue.WorkloadAnnotation, workloads[i].name)
	}
	pod.ObjectMeta = meta
	h.hideSpec(&pod.Spec)
}

// hideSpec works on an outline. Claims and affinity bind only the pod itself, but its anti-affinity keeps others away.
func (h hider) hideSpec(spec *corev1.PodSpec) {
	for c := range workload.Containers(spec) {
		if c.Name != cluster.IstioProxy {
			c.Name = fmt.Sprintf("container-%d", c.Index)
		}
		c.Resources.Claims = nil
		for i := range c.Ports {
			c.Ports[i].Name = ""
		}
	}
	nodes, terms := cluster.RequiredNodeAffinity(spec), cluster.RequiredAntiAffinity(spec)
	spec.Volumes, spec.Affinity = nil, nil
	if nodes != nil || terms != nil {
		spec.Affinity = &corev1.Affinity{}
	}
	if nodes != nil {
		spec.Affinity.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: nodes}
	}
	if terms != nil {
		spec.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}
	}
	for _, term := range terms {
		h.hideSelector(term.LabelSelector)
	}
}

func (h hider) hideSelector(selector *metav1.LabelSelector) {
	if selector == nil {
		return
	}
	selector.MatchLabels = h.masked(selector.MatchLabels)
	for _, expression := range selector.MatchExpressions {
		for i, value := range expression.Values {
			expression.Values[i] = h.mask.Of(value)
		}
	}
}

func (h hider) masked(labels map[string]string) map[string]string {
	labels = maps.Clone(labels)
	for key, value := range labels {
		labels[key] = h.mask.Of(value)
	}
	return labels
}
