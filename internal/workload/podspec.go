package workload

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

// SharedMemoryPath is where processes of one container share memory.
const SharedMemoryPath = "/dev/shm"

// SystemPriorities are the PriorityClasses that every cluster has.
var SystemPriorities = map[string]int32{"system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000}

// Constrain adds a node selector and tolerations to a spec, without changing what the spec shares with others.
func Constrain(spec *corev1.PodSpec, nodeSelector map[string]string, tolerations []corev1.Toleration) {
	if len(nodeSelector) > 0 {
		spec.NodeSelector = labels.Merge(nodeSelector, spec.NodeSelector)
	}
	spec.Tolerations = append(slices.Clip(spec.Tolerations), tolerations...)
}

// Require adds to each term of a pod's required node affinity, without changing what the spec shares with others.
func Require(spec *corev1.PodSpec, requirements ...corev1.NodeSelectorRequirement) {
	required := cluster.RequiredNodeAffinity(spec).DeepCopy()
	if required == nil {
		required = &corev1.NodeSelector{NodeSelectorTerms: make([]corev1.NodeSelectorTerm, 1)}
	}
	for i := range required.NodeSelectorTerms {
		term := &required.NodeSelectorTerms[i]
		term.MatchExpressions = append(term.MatchExpressions, requirements...)
	}
	affinity := ptr.Deref(spec.Affinity, corev1.Affinity{})
	affinity.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}
	spec.Affinity = &affinity
}

// AddTolerations adds those that a spec lacks, without changing what it shares with others.
func AddTolerations(spec *corev1.PodSpec, tolerations ...corev1.Toleration) {
	for _, toleration := range tolerations {
		if !slices.ContainsFunc(spec.Tolerations, func(t corev1.Toleration) bool { return t.MatchToleration(&toleration) }) {
			spec.Tolerations = append(slices.Clip(spec.Tolerations), toleration)
		}
	}
}

// Tolerate lets a pod onto nodes with NoSchedule taints of some keys, as AddTolerations does.
func Tolerate(spec *corev1.PodSpec, keys ...string) {
	for _, key := range keys {
		AddTolerations(spec, corev1.Toleration{
			Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule,
		})
	}
}

// KeepOrder puts the items of a changed list back in their original order, and those that were added behind them.
func KeepOrder[T any](items, original []T, name func(T) string) {
	rank := func(item T) int {
		if i := slices.IndexFunc(original, func(old T) bool { return name(old) == name(item) }); i >= 0 {
			return i
		}
		return len(original)
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(rank(a), rank(b)) })
}

// ContainerDefaults returns the requests and limits that one item of a LimitRange gives containers that lack them.
// Mirrors SetDefaults_LimitRangeItem, k8s.io/kubernetes@v1.36.3 pkg/apis/core/v1: the default limit falls back
// to max, and the default request to that, or to min.
func ContainerDefaults(item *corev1.LimitRangeItem) (requests, limits corev1.ResourceList) {
	if item.Type != corev1.LimitTypeContainer {
		return nil, nil
	}
	limits = cluster.WithDefaults(item.Default, item.Max)
	return cluster.WithDefaults(cluster.WithDefaults(item.DefaultRequest, limits), item.Min), limits
}

// ApplyLimitRange fills in the requests and limits that containers lack. It copies what it changes.
// Mirrors mergePodResourceRequirements, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/limitranger.
func ApplyLimitRange(spec *corev1.PodSpec, limitRange *corev1.LimitRange) {
	spec.Containers, spec.InitContainers = slices.Clone(spec.Containers), slices.Clone(spec.InitContainers)
	// Of two items that name one resource, the later wins.
	for i := range slices.Backward(limitRange.Spec.Limits) {
		requests, limits := ContainerDefaults(&limitRange.Spec.Limits[i])
		for container := range Containers(spec) {
			container.Resources.Requests = cluster.WithDefaults(container.Resources.Requests, requests)
			container.Resources.Limits = cluster.WithDefaults(container.Resources.Limits, limits)
		}
	}
}
