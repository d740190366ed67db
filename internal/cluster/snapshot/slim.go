package snapshot

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
)

// Nearly all of a cluster is pods and nodes, and cluster.NewPod and NewNode read little of each.
// The slim types have just those fields, so that the decoder skips the rest.

type slimMeta struct {
	Name              string                  `json:"name"`
	Namespace         string                  `json:"namespace"`
	ResourceVersion   string                  `json:"resourceVersion"`
	Labels            map[string]string       `json:"labels"`
	Annotations       map[string]string       `json:"annotations"`
	OwnerReferences   []metav1.OwnerReference `json:"ownerReferences"`
	DeletionTimestamp *metav1.Time            `json:"deletionTimestamp"`
}

func (m *slimMeta) whole() metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Name: m.Name, Namespace: m.Namespace, ResourceVersion: m.ResourceVersion, Labels: m.Labels,
		Annotations: m.Annotations, OwnerReferences: m.OwnerReferences, DeletionTimestamp: m.DeletionTimestamp,
	}
}

type slimPod struct {
	Metadata slimMeta `json:"metadata"`
	Spec     struct {
		NodeName              string          `json:"nodeName"`
		Priority              *int32          `json:"priority"`
		PriorityClassName     string          `json:"priorityClassName"`
		ActiveDeadlineSeconds *int64          `json:"activeDeadlineSeconds"`
		HostNetwork           bool            `json:"hostNetwork"`
		Containers            []slimContainer `json:"containers"`
		InitContainers        []slimContainer `json:"initContainers"`
		Overhead              jsontext.Value  `json:"overhead"`
		Resources             jsontext.Value  `json:"resources"`
		Affinity              struct {
			PodAffinity     *corev1.PodAffinity     `json:"podAffinity"`
			PodAntiAffinity *corev1.PodAntiAffinity `json:"podAntiAffinity"`
		} `json:"affinity"`
		Volumes []struct {
			Claim *corev1.PersistentVolumeClaimVolumeSource `json:"persistentVolumeClaim"`
		} `json:"volumes"`
	} `json:"spec"`
	Status struct {
		Phase     corev1.PodPhase `json:"phase"`
		StartTime *metav1.Time    `json:"startTime"`
		Init      []slimStatus    `json:"initContainerStatuses"`
		Main      []slimStatus    `json:"containerStatuses"`
	} `json:"status"`
}

type slimStatus struct {
	State struct {
		Waiting *corev1.ContainerStateWaiting `json:"waiting"`
	} `json:"state"`
}

func waiting(slims []slimStatus) (statuses []corev1.ContainerStatus) {
	for _, slim := range slims {
		if slim.State.Waiting != nil {
			statuses = append(statuses, corev1.ContainerStatus{State: corev1.ContainerState{Waiting: slim.State.Waiting}})
		}
	}
	return statuses
}

type slimContainer struct {
	Name          string                         `json:"name"`
	Resources     jsontext.Value                 `json:"resources"`
	Ports         []corev1.ContainerPort         `json:"ports"`
	RestartPolicy *corev1.ContainerRestartPolicy `json:"restartPolicy"`
}

type slimNode struct {
	Metadata slimMeta        `json:"metadata"`
	Spec     corev1.NodeSpec `json:"spec"`
	Status   struct {
		Capacity    jsontext.Value         `json:"capacity"`
		Allocatable jsontext.Value         `json:"allocatable"`
		Conditions  []corev1.NodeCondition `json:"conditions"`
		NodeInfo    struct {
			KubeletVersion string `json:"kubeletVersion"`
		} `json:"nodeInfo"`
	} `json:"status"`
}

// decodeQuickly returns nil when something is wrong with the object.
func (r *reader) decodeQuickly(o *manifest.Object) kinds.Object {
	switch o.Type {
	case kinds.For[corev1.Node]():
		return decodeNode(o.JSON)
	case kinds.For[corev1.Pod]():
		if pod := r.boundPod(o.JSON); pod != nil {
			return pod
		}
	}
	if object := o.Type.New(); manifest.Unmarshal(o.JSON, object) {
		return object
	}
	return nil
}

// unmarshalSlim does not look for repeated keys, which takes time and which a dump does not have.
func unmarshalSlim(data []byte, slim any) bool {
	return json.Unmarshal(data, slim, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) == nil
}

// unmarshalAmounts decodes a field that holds quantities, if it is there.
func unmarshalAmounts(data jsontext.Value, target any) bool {
	return data == nil || manifest.Unmarshal(data, target)
}

func decodeNode(data []byte) kinds.Object {
	var slim slimNode
	node := &corev1.Node{}
	if !unmarshalSlim(data, &slim) || !unmarshalAmounts(slim.Status.Capacity, &node.Status.Capacity) ||
		!unmarshalAmounts(slim.Status.Allocatable, &node.Status.Allocatable) {
		return nil
	}
	node.ObjectMeta, node.Spec, node.Status.Conditions = slim.Metadata.whole(), slim.Spec, slim.Status.Conditions
	node.Status.NodeInfo.KubeletVersion = slim.Status.NodeInfo.KubeletVersion
	return node
}

// boundPod returns nil also for a pod that has no node or is marked whole, of which the view keeps everything.
func (r *reader) boundPod(data []byte) *corev1.Pod {
	var slim slimPod
	if !unmarshalSlim(data, &slim) || slim.Spec.NodeName == "" || slim.Metadata.Annotations[wholeAnnotation] != "" {
		return nil
	}
	from := &slim.Spec
	pod := &corev1.Pod{ObjectMeta: slim.Metadata.whole(), Status: corev1.PodStatus{Phase: slim.Status.Phase, StartTime: slim.Status.StartTime}, Spec: corev1.PodSpec{
		NodeName: from.NodeName, Priority: from.Priority, PriorityClassName: from.PriorityClassName,
		ActiveDeadlineSeconds: from.ActiveDeadlineSeconds, HostNetwork: from.HostNetwork,
	}}
	pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses = waiting(slim.Status.Init), waiting(slim.Status.Main)
	spec := &pod.Spec
	if !r.containers(from.Containers, &spec.Containers) || !r.containers(from.InitContainers, &spec.InitContainers) ||
		!unmarshalAmounts(from.Overhead, &spec.Overhead) || !unmarshalAmounts(from.Resources, &spec.Resources) {
		return nil
	}
	if from.Affinity.PodAffinity != nil || from.Affinity.PodAntiAffinity != nil {
		spec.Affinity = &corev1.Affinity{PodAffinity: from.Affinity.PodAffinity, PodAntiAffinity: from.Affinity.PodAntiAffinity}
	}
	for _, volume := range from.Volumes {
		if volume.Claim != nil {
			spec.Volumes = append(spec.Volumes, corev1.Volume{VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: volume.Claim}})
		}
	}
	return pod
}

func (r *reader) containers(slims []slimContainer, into *[]corev1.Container) bool {
	for _, slim := range slims {
		resources, ok := r.resources.Load(string(slim.Resources))
		if !ok {
			var decoded corev1.ResourceRequirements
			if !unmarshalAmounts(slim.Resources, &decoded) {
				return false
			}
			resources, _ = r.resources.LoadOrStore(string(slim.Resources), decoded)
		}
		*into = append(*into, corev1.Container{
			Name: slim.Name, Ports: slim.Ports, RestartPolicy: slim.RestartPolicy, Resources: resources.(corev1.ResourceRequirements),
		})
	}
	return true
}
