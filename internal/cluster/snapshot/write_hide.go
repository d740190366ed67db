package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/apis/volcano"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/strip"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// hideOthers takes the names off other namespaces' workloads. Numbers take their place, in the order of
// the names, so that ties break as before. Labels, which a team's affinity may select, are masked instead.
func (w *Writer) hideOthers(objects []kinds.Object) {
	h := newHider(newMasker(w.header.Mask, w.header.Namespace, objects))
	var pods []*corev1.Pod
	var claims []*resourcev1.ResourceClaim
	for i, object := range objects {
		if namespace, ok := object.(*corev1.Namespace); ok {
			hideNamespace(namespace, w.header.Namespace)
		}
		if !w.isForeign(object) {
			continue
		}
		switch object := object.(type) {
		case *corev1.Pod:
			pods = append(pods, object)
		case *resourcev1.ResourceClaim:
			claims = append(claims, object)
		case *kueue.Workload:
			h.hideWorkload(object, numbered("workload", i))
		case *kai.PodGroup:
			h.hideKAIGroup(object)
		case *volcano.PodGroup:
			h.hidePodGroup(object)
		case *appsv1.DaemonSet:
			h.hideDaemonSet(object, numbered("daemonset", i))
		}
	}
	// Pods refer to Workloads, and claims to pods.
	volumeClaims := claimNames{}
	for i, pod := range pods {
		name := numbered(podPrefix(pod.Name), i)
		volumes := volumeClaims.hiddenVolumes(pod, name)
		h.hidePod(pod, name)
		pod.Spec.Volumes = volumes
	}
	volumeClaims.hideVolumes(objects, w.header.Namespace)
	for i, claim := range claims {
		h.hideClaim(claim, numbered("claim", i))
	}
}

func numbered(prefix string, number int) string { return fmt.Sprintf("%s-%07d", prefix, number) }

// podPrefix keeps the part of a pod's name that shows an autoscaler or a DRA driver.
func podPrefix(name string) string {
	for _, sign := range []string{"cluster-autoscaler", "karpenter", "dra-driver"} {
		if strings.Contains(name, sign) && !strings.Contains(name, "operator") {
			return sign
		}
	}
	return "pod"
}

// hideNamespace drops the annotations that give another team's pods their selectors and tolerations.
func hideNamespace(namespace *corev1.Namespace, team string) {
	if namespace.Name != team && len(namespace.Annotations) > 0 {
		namespace.Annotations = map[string]string{cluster.RedactedAnnotation: cluster.RedactedAsPrivate}
	}
}

type hider struct {
	masker
	// workloads are by namespace.
	workloads map[string][]hiddenWorkload
	// pods and workloadNames have the new name of each.
	pods, workloadNames map[types.NamespacedName]string
}

func newHider(m masker) hider {
	return hider{m, map[string][]hiddenWorkload{}, map[types.NamespacedName]string{}, map[types.NamespacedName]string{}}
}

// hiddenWorkload knows its pods by the names that they had.
type hiddenWorkload struct {
	name string
	owns func(*cluster.Pod) bool
}

func (h hider) hideWorkload(w *kueue.Workload, name string) {
	owns := workload.PodsOf(&kueue.Workload{ObjectMeta: w.ObjectMeta})
	h.workloads[w.Namespace] = append(h.workloads[w.Namespace], hiddenWorkload{name, owns})
	h.workloadNames[types.NamespacedName{Namespace: w.Namespace, Name: w.Name}] = name
	w.ObjectMeta = metav1.ObjectMeta{
		Namespace: w.Namespace, Name: name, UID: w.UID,
		CreationTimestamp: w.CreationTimestamp, DeletionTimestamp: w.DeletionTimestamp,
	}
	for i := range w.Spec.PodSets {
		set := &w.Spec.PodSets[i]
		h.hideSetName(&set.Name)
		pod := corev1.Pod{Spec: set.Template.Spec}
		outline(&pod)
		h.hideSpec(&pod.Spec)
		set.Template = corev1.PodTemplateSpec{Spec: pod.Spec}
		if request := set.TopologyRequest; request != nil && request.PodSetGroupName != nil {
			request.PodSetGroupName = new(h.mask.Of(*request.PodSetGroupName))
		}
	}
	w.Status = h.hiddenStatus(&w.Status)
}

// hidePodGroup leaves what a group takes of its queue. Its name is masked as that in its pods is.
func (h hider) hidePodGroup(group *volcano.PodGroup) {
	spec := group.Spec
	group.ObjectMeta = metav1.ObjectMeta{Namespace: group.Namespace, Name: h.mask.Of(group.Name)}
	group.Spec = volcano.PodGroupSpec{
		MinMember: spec.MinMember, Queue: spec.Queue, PriorityClassName: spec.PriorityClassName,
		MinResources: spec.MinResources,
	}
	group.Status.Conditions = nil
}

// hideDaemonSet leaves what says which new nodes it runs on, and what it takes of them.
func (h hider) hideDaemonSet(set *appsv1.DaemonSet, name string) {
	pod := corev1.Pod{Spec: set.Spec.Template.Spec}
	outline(&pod)
	h.hideSpec(&pod.Spec)
	*set = appsv1.DaemonSet{
		TypeMeta: set.TypeMeta, ObjectMeta: metav1.ObjectMeta{Namespace: set.Namespace, Name: name},
		Spec: appsv1.DaemonSetSpec{Template: corev1.PodTemplateSpec{Spec: pod.Spec}},
	}
}

func (h hider) hideSetName(name *kueue.PodSetReference) {
	*name = kueue.PodSetReference(h.mask.Of(string(*name)))
}

func (h hider) hiddenStatus(whole *kueue.WorkloadStatus) kueue.WorkloadStatus {
	status := kueue.WorkloadStatus{
		Conditions: whole.Conditions, Admission: whole.Admission,
		RequeueState: whole.RequeueState, ReclaimablePods: whole.ReclaimablePods,
		AccumulatedPastExecutionTimeSeconds: whole.AccumulatedPastExecutionTimeSeconds,
	}
	for i := range status.Conditions {
		status.Conditions[i].Message = ""
	}
	for i := range status.ReclaimablePods {
		h.hideSetName(&status.ReclaimablePods[i].Name)
	}
	if status.Admission != nil {
		for i := range status.Admission.PodSetAssignments {
			h.hideSetName(&status.Admission.PodSetAssignments[i].Name)
		}
	}
	for _, check := range whole.AdmissionChecks {
		status.AdmissionChecks = append(status.AdmissionChecks,
			kueue.AdmissionCheckState{Name: check.Name, State: check.State, LastTransitionTime: check.LastTransitionTime})
	}
	return status
}

// workloadOf returns the new name of a pod's Workload, or "".
func (h hider) workloadOf(pod *cluster.Pod) string {
	if pod.KueueWorkload != "" {
		return h.workloadNames[types.NamespacedName{Namespace: pod.Namespace, Name: pod.KueueWorkload}]
	}
	workloads := h.workloads[pod.Namespace]
	if i := slices.IndexFunc(workloads, func(w hiddenWorkload) bool { return w.owns(pod) }); i >= 0 {
		return workloads[i].name
	}
	return ""
}

func (h hider) hidePod(pod *corev1.Pod, name string) {
	known := cluster.NewPod(pod)
	h.pods[types.NamespacedName{Namespace: pod.Namespace, Name: pod.Name}] = name
	meta := metav1.ObjectMeta{
		Namespace: pod.Namespace, Name: name, Labels: h.podLabels(pod.Labels),
		CreationTimestamp: pod.CreationTimestamp, DeletionTimestamp: pod.DeletionTimestamp,
	}
	if known.OwnerKind != "" {
		meta.OwnerReferences = []metav1.OwnerReference{{Kind: known.OwnerKind, Name: "hidden"}}
	}
	if _, static := pod.Annotations[corev1.MirrorPodAnnotationKey]; static {
		metav1.SetMetaDataAnnotation(&meta, corev1.MirrorPodAnnotationKey, "hidden")
	}
	h.keepForSchedulers(pod, &meta)
	if name := h.workloadOf(known); name != "" {
		metav1.SetMetaDataAnnotation(&meta, kueue.WorkloadAnnotation, name)
	}
	pod.ObjectMeta = meta
	pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses, pod.Status.ResourceClaimStatuses = nil, nil, nil
	h.hideSpec(&pod.Spec)
}

func (h hider) keepForSchedulers(pod *corev1.Pod, hidden *metav1.ObjectMeta) {
	for _, key := range strip.GPUShareAnnotations {
		if value, ok := pod.Annotations[key]; ok {
			metav1.SetMetaDataAnnotation(hidden, key, value)
		}
	}
	h.keepForKAI(pod, hidden)
	if group := pod.Annotations[cluster.VolcanoGroupAnnotation]; group != "" {
		metav1.SetMetaDataAnnotation(hidden, cluster.VolcanoGroupAnnotation, h.mask.Of(group))
	}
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
	if spec.Resources != nil {
		spec.Resources.Claims = nil
	}
	nodes, terms := cluster.RequiredNodeAffinity(spec), cluster.RequiredAntiAffinity(spec)
	spec.Volumes, spec.ResourceClaims, spec.Affinity = nil, nil, nil
	if nodes != nil || terms != nil {
		spec.Affinity = &corev1.Affinity{}
	}
	if nodes != nil {
		h.maskNodeAffinity(nodes)
		spec.Affinity.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: nodes}
	}
	if terms != nil {
		h.maskPodAffinity(terms)
		spec.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}
	}
	spec.NodeSelector = h.selector(spec.NodeSelector)
	h.maskTolerations(spec.Tolerations)
}

// hideClaim leaves of another team's claim the devices that it holds, and the pods that hold it.
func (h hider) hideClaim(claim *resourcev1.ResourceClaim, name string) {
	claim.ObjectMeta = metav1.ObjectMeta{Namespace: claim.Namespace, Name: name}
	claim.Spec = resourcev1.ResourceClaimSpec{}
	claim.Status.Devices = nil
	devices := &claim.Status.Allocation.Devices
	devices.Config = nil
	for i := range devices.Results {
		devices.Results[i].Request = h.mask.Of(devices.Results[i].Request)
		devices.Results[i].Tolerations = nil
	}
	for i, holder := range claim.Status.ReservedFor {
		claim.Status.ReservedFor[i] = resourcev1.ResourceClaimConsumerReference{
			APIGroup: holder.APIGroup, Resource: holder.Resource,
			Name: cmp.Or(h.pods[types.NamespacedName{Namespace: claim.Namespace, Name: holder.Name}], "hidden"),
		}
	}
}
