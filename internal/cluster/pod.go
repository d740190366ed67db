package cluster

import (
	"cmp"
	"math"
	"slices"
	"unique"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"
)

// Pod is what a view keeps of a pod: what placement and quota read, since a cluster has very many.
type Pod struct {
	Namespace, Name string
	Labels          Labels
	// OwnerKind and OwnerName name the pod's controller.
	OwnerKind, OwnerName string
	// KueueWorkload names the Workload whose quota the pod runs on.
	KueueWorkload string
	// PodGroup names the pod's group, where a gang scheduler has that in an annotation.
	PodGroup string
	// NodeName is empty until the pod is bound.
	NodeName string
	Priority int32
	// StartTime is status.startTime in Unix seconds, or 0.
	StartTime uint32
	Scopes
	// Requests include one of "pods".
	Requests Amounts
	// Limits are only those that a ResourceQuota can count.
	Limits Amounts
	// Permanent pods, of DaemonSets and static ones, never finish.
	Permanent bool
	// Planned is set for a pod that a plan has added.
	Planned bool
	// Finished pods hold no resources.
	Finished bool
	// Terminating pods hold their resources until they are gone.
	Terminating bool
	// NativeIstio is set when istio-proxy is among the init containers.
	NativeIstio bool
	// ActiveDeadlineSeconds counts from StartTime. It is 0 for a pod with no deadline.
	ActiveDeadlineSeconds uint32
	GraceSeconds          uint32
	// PodExtras holds what few pods have. It is never nil.
	*PodExtras
}

// Ref names an object by its kind alone, as an owner reference does.
type Ref struct{ Kind, Namespace, Name string }

// These are in the names of planned pods' owners. No object can have such a name.
const (
	// GeneratedMark follows a generateName.
	GeneratedMark = "#"
	// ReplicaMark follows a server's name, for each replica after the first that a queue takes by itself.
	ReplicaMark = " (replica "
)

// Owner names the pod's controller, or else the pod.
func (p *Pod) Owner() Ref {
	if p.OwnerKind == "" {
		return Ref{"Pod", p.Namespace, p.Name}
	}
	return Ref{p.OwnerKind, p.Namespace, p.OwnerName}
}

// PodExtras is the part of a Pod that is nearly always empty, and then shared.
type PodExtras struct {
	HostPorts    []corev1.ContainerPort
	AntiAffinity []AffinityTerm
	// Claims are the PersistentVolumeClaims that the pod mounts.
	Claims []string
	// EphemeralVolumes are the volumes that have a claim of their own, which is named after the pod and the volume.
	EphemeralVolumes []string
	// PlannedVolumes is set for a pod that a plan has placed, and whose claims have no volume yet.
	PlannedVolumes []PlannedVolume
	// GPUShares are the parts of single GPUs that the pod holds.
	GPUShares []GPUShare
	// sharesByKAI is set when KAI gave them, and implied for a reservation pod that only such shares show.
	sharesByKAI, implied bool
	// RuntimeClass is the one that the pod names.
	RuntimeClass string
	// Pending is the whole pod while it has no node, so that it can be judged.
	Pending *corev1.Pod
	// Waiting says why a pod that has a node does not run.
	Waiting *corev1.ContainerStateWaiting
	// Failure is set for a pod that has failed or is being evicted, or one of whose containers has failed.
	Failure *Failure
	// NominatedNodeName is the node that the scheduler holds for a pod that is not bound yet.
	NominatedNodeName string
	// Unschedulable is set when the scheduler has tried the pod and found no node.
	Unschedulable bool
}

// PlannedVolume is what one claim of a pod would take.
type PlannedVolume struct {
	// PodVolume names the pod's volume, and Claim its claim if other pods can mount that too.
	PodVolume, Claim string
	// NewClaim is set when the cluster does not have the claim yet.
	NewClaim      bool
	Class, Driver string
	Size          int64
	// Volume names the PersistentVolume that it binds, or Capacity the CSIStorageCapacity that it draws on.
	Volume, Capacity string
}

var noExtras PodExtras

// HasExtras is false for a pod whose PodExtras are the shared, empty ones.
func (p *Pod) HasExtras() bool { return p.PodExtras != &noExtras }

// The annotations that name a pod's PodGroup.
const (
	VolcanoGroupAnnotation = "scheduling.k8s.io/group-name"
	KAIGroupAnnotation     = "pod-group-name"
)

// IstioProxy is the name of Istio's sidecar.
const IstioProxy = "istio-proxy"

// UnfinishedPods is the field selector that leaves out the pods for which IsFinished is true.
const UnfinishedPods = "status.phase!=Succeeded,status.phase!=Failed"

// IsFinished reports whether a pod has ended, and so holds nothing.
func IsFinished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// NewPod keeps what a view needs of a pod. The fields that it reads must be in the lists of fields.go.
func NewPod(pod *corev1.Pod) *Pod {
	kept := &Pod{
		Namespace:             intern(pod.Namespace),
		Name:                  pod.Name,
		Labels:                LabelsOf(pod.Labels),
		KueueWorkload:         intern(pod.Annotations[kueue.WorkloadAnnotation]),
		PodGroup:              intern(cmp.Or(pod.Annotations[VolcanoGroupAnnotation], pod.Annotations[KAIGroupAnnotation])),
		NodeName:              intern(pod.Spec.NodeName),
		Priority:              ptr.Deref(pod.Spec.Priority, 0),
		Scopes:                ScopesOf(pod),
		Finished:              IsFinished(pod),
		Terminating:           pod.DeletionTimestamp != nil,
		NativeIstio:           slices.ContainsFunc(pod.Spec.InitContainers, isIstioProxy),
		ActiveDeadlineSeconds: clampUint32(ptr.Deref(pod.Spec.ActiveDeadlineSeconds, 0)),
		GraceSeconds:          GraceSeconds(&pod.Spec),
		PodExtras:             &noExtras,
	}
	if started := pod.Status.StartTime; started != nil {
		kept.StartTime = clampUint32(started.Unix())
	}
	owner := metav1.GetControllerOfNoCopy(pod)
	if owner == nil && len(pod.OwnerReferences) > 0 {
		owner = &pod.OwnerReferences[0]
	}
	if owner != nil {
		kept.OwnerKind, kept.OwnerName = intern(owner.Kind), intern(owner.Name)
	}
	_, static := pod.Annotations[corev1.MirrorPodAnnotationKey]
	kept.Permanent = static || kept.OwnerKind == "DaemonSet" || kept.OwnerKind == "Node"
	if kept.Finished {
		if failure := failureOf(pod); failure != nil {
			kept.PodExtras = &PodExtras{Failure: failure}
		}
		return kept
	}

	// A pod that a person wrote into a cluster file has not been through the API server's defaults.
	defaulted := *pod
	DefaultRequests(&defaulted.Spec)
	kept.Requests, kept.Limits = internNames(Requests(&defaulted)), internNames(Limits(&defaulted))
	kept.PodExtras = extrasOf(pod)
	return kept
}

func extrasOf(pod *corev1.Pod) *PodExtras {
	ofKAI := kaiShares(pod)
	extras := PodExtras{
		HostPorts:    HostPorts(&pod.Spec),
		AntiAffinity: AffinityTermsOf(pod, RequiredAntiAffinity(&pod.Spec)),
		Waiting:      WaitingStateOf(pod),
		RuntimeClass: intern(ptr.Deref(pod.Spec.RuntimeClassName, "")),
		Failure:      failureOf(pod),
		GPUShares:    append(hamiShares(pod), ofKAI...),
		sharesByKAI:  ofKAI != nil,
	}
	for i := range pod.Spec.Volumes {
		if claim := pod.Spec.Volumes[i].PersistentVolumeClaim; claim != nil {
			extras.Claims = append(extras.Claims, claim.ClaimName)
		} else if pod.Spec.Volumes[i].Ephemeral != nil {
			extras.EphemeralVolumes = append(extras.EphemeralVolumes, pod.Spec.Volumes[i].Name)
		}
	}
	if pod.Spec.NodeName == "" {
		extras.Pending = pod
		extras.NominatedNodeName = pod.Status.NominatedNodeName
		extras.Unschedulable = slices.ContainsFunc(pod.Status.Conditions, isUnschedulable)
	} else if extras.HostPorts == nil && extras.AntiAffinity == nil && extras.Claims == nil &&
		extras.EphemeralVolumes == nil && extras.Waiting == nil && extras.Failure == nil && extras.GPUShares == nil &&
		extras.RuntimeClass == "" {
		return &noExtras
	}
	// A copy, so that the common case above allocates nothing.
	return new(extras)
}

func isIstioProxy(container corev1.Container) bool { return container.Name == IstioProxy }

func isUnschedulable(condition corev1.PodCondition) bool {
	return condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse &&
		condition.Reason == corev1.PodReasonUnschedulable
}

// GraceSeconds returns how long a pod may take to end.
func GraceSeconds(spec *corev1.PodSpec) uint32 {
	return clampUint32(ptr.Deref(spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds))
}

func clampUint32(n int64) uint32 { return uint32(min(max(n, 0), math.MaxUint32)) }

func intern(text string) string {
	if text == "" {
		return ""
	}
	return unique.Make(text).Value()
}

func internNames(amounts Amounts) Amounts {
	for i := range amounts {
		amounts[i].Name = corev1.ResourceName(intern(string(amounts[i].Name)))
	}
	return amounts
}

// HasClaim reports whether a volume is backed by a PersistentVolumeClaim.
func HasClaim(volume corev1.Volume) bool {
	return volume.PersistentVolumeClaim != nil || volume.Ephemeral != nil
}

// IsSidecar reports whether an init container keeps running beside the main ones.
func IsSidecar(container *corev1.Container) bool {
	return ptr.Deref(container.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways
}

// HostPorts returns the ports that a pod takes on its node, with protocol and host port filled in.
func HostPorts(spec *corev1.PodSpec) []corev1.ContainerPort {
	var ports []corev1.ContainerPort
	add := func(container *corev1.Container) {
		for _, port := range container.Ports {
			if spec.HostNetwork && port.HostPort == 0 {
				port.HostPort = port.ContainerPort
			}
			if port.Protocol == "" {
				port.Protocol = corev1.ProtocolTCP
			}
			if port.HostPort > 0 {
				ports = append(ports, port)
			}
		}
	}
	for i := range spec.InitContainers {
		if IsSidecar(&spec.InitContainers[i]) {
			add(&spec.InitContainers[i])
		}
	}
	for i := range spec.Containers {
		add(&spec.Containers[i])
	}
	return ports
}

// RequiredAntiAffinity returns the terms by which a pod keeps others away.
func RequiredAntiAffinity(spec *corev1.PodSpec) []corev1.PodAffinityTerm {
	if spec.Affinity == nil || spec.Affinity.PodAntiAffinity == nil {
		return nil
	}
	return spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}
