package snapshot

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// isShared reports whether a team's answers depend on other namespaces' objects of a kind.
func isShared(kind *kinds.Kind) bool {
	switch kind {
	case kinds.For[corev1.Pod](), kinds.For[kueue.Workload](), kinds.For[kueue.LocalQueue](),
		kinds.For[gardener.Shoot](), kinds.For[gardener.Worker](), kinds.For[gardener.NamespacedCloudProfile]():
		return true
	}
	return false
}

// abridge cuts a stripped object down to what an answer can depend on, and reports whether that is anything.
func abridge(object kinds.Object, foreign bool) bool {
	switch object := object.(type) {
	case *corev1.Pod:
		return abridgePod(object, foreign)
	case *kueue.Workload:
		return !foreign || !admission.IsFinished(object)
	case *appsv1.ReplicaSet:
		// A Deployment keeps ten of its old ones.
		return !foreign && (len(object.OwnerReferences) == 0 || ptr.Deref(object.Spec.Replicas, 1) > 0)
	case *corev1.ConfigMap:
		if foreign && object.Name == cluster.AutoscalerStatus {
			*object = corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: object.Namespace, Name: object.Name}}
			cluster.KeepMetadataOnly(object)
			return true
		}
	case *apiextensions.CustomResourceDefinition:
		for _, version := range object.Spec.Versions {
			if version.Schema != nil {
				version.Schema.OpenAPIV3Schema = withoutProse(version.Schema.OpenAPIV3Schema)
			}
		}
	}
	return !foreign || isShared(kinds.Of(object))
}

// abridgePod keeps whole only the pods that wait for a node, and those that a person has made and may apply again.
func abridgePod(pod *corev1.Pod, foreign bool) bool {
	switch {
	case !foreign && len(pod.OwnerReferences) == 0:
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, wholeAnnotation, "true")
	case cluster.IsFinished(pod):
		return false
	case foreign || pod.Spec.NodeName != "":
		status := corev1.PodStatus{Phase: pod.Status.Phase, NominatedNodeName: pod.Status.NominatedNodeName, StartTime: pod.Status.StartTime}
		for _, c := range pod.Status.Conditions {
			if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse {
				status.Conditions = []corev1.PodCondition{{Type: c.Type, Status: c.Status, Reason: c.Reason}}
			}
		}
		if stall := cluster.WaitingStateOf(pod); stall != nil && !foreign {
			status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Waiting: stall}}}
		}
		pod.Spec, pod.Status = outline(&pod.Spec), status
	}
	return true
}

// outline returns what a pod takes from others, and while it has no node, where it may go.
func outline(spec *corev1.PodSpec) corev1.PodSpec {
	kept := corev1.PodSpec{
		NodeName: spec.NodeName, Priority: spec.Priority, PriorityClassName: spec.PriorityClassName,
		Containers: slices.Clone(spec.Containers), InitContainers: slices.Clone(spec.InitContainers),
		Overhead: spec.Overhead, Resources: spec.Resources, HostNetwork: spec.HostNetwork,
		ActiveDeadlineSeconds: spec.ActiveDeadlineSeconds, Affinity: spec.Affinity,
		Volumes: slices.DeleteFunc(slices.Clone(spec.Volumes), func(v corev1.Volume) bool { return v.PersistentVolumeClaim == nil }),
	}
	for c := range workload.Containers(&kept) {
		ports := slices.DeleteFunc(slices.Clone(c.Ports), func(port corev1.ContainerPort) bool { return port.HostPort == 0 && !spec.HostNetwork })
		*c.Container = corev1.Container{Name: c.Name, Resources: c.Resources, Ports: ports, RestartPolicy: c.RestartPolicy}
	}
	if spec.NodeName == "" {
		kept.NodeSelector, kept.Tolerations, kept.RuntimeClassName = spec.NodeSelector, spec.Tolerations, spec.RuntimeClassName
	} else if spec.Affinity != nil {
		kept.Affinity = &corev1.Affinity{PodAffinity: spec.Affinity.PodAffinity, PodAntiAffinity: spec.Affinity.PodAntiAffinity}
	}
	return kept
}

// withoutProse returns a schema without its descriptions, which are most of its size. What is no schema it returns as it is.
func withoutProse(schema []byte) []byte {
	var keywords, properties map[string]jsontext.Value
	if json.Unmarshal(schema, &keywords) != nil {
		return schema
	}
	maps.DeleteFunc(keywords, func(name string, _ jsontext.Value) bool { return name == "description" || name == "example" })
	for _, name := range []string{"items", "additionalProperties"} {
		if inner, ok := keywords[name]; ok {
			keywords[name] = withoutProse(inner)
		}
	}
	// What was decoded from JSON always encodes.
	if json.Unmarshal(keywords["properties"], &properties) == nil {
		for name, inner := range properties {
			properties[name] = withoutProse(inner)
		}
		keywords["properties"], _ = json.Marshal(properties, json.Deterministic(true))
	}
	schema, _ = json.Marshal(keywords, json.Deterministic(true))
	return schema
}
