package autoscaler

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
)

// describesInstance reports whether a label follows from the instance type, and so goes with a size.
func describesInstance(key string) bool {
	_, name, _ := strings.Cut(key, "/")
	return key == corev1.LabelArchStable || strings.HasPrefix(name, "instance-") || strings.HasPrefix(name, "sku-")
}

// requirements are what a NodePool demands of the labels of its nodes.
type requirements []corev1.NodeSelectorRequirement

func allows(r corev1.NodeSelectorRequirement, value string) bool {
	switch r.Operator {
	case corev1.NodeSelectorOpIn:
		return slices.Contains(r.Values, value)
	case corev1.NodeSelectorOpNotIn:
		return !slices.Contains(r.Values, value)
	case corev1.NodeSelectorOpDoesNotExist:
		return false
	case corev1.NodeSelectorOpGt, "Gte", corev1.NodeSelectorOpLt, "Lte":
		return withinBound(r, value)
	}
	return true
}

// withinBound applies a comparison. One whose bound is no number rules nothing out.
func withinBound(r corev1.NodeSelectorRequirement, value string) bool {
	bound, isBound := wholeNumber(strings.Join(r.Values, ","))
	number, isNumber := wholeNumber(value)
	switch {
	case !isBound:
		return true
	case !isNumber:
		return false
	case number > bound:
		return r.Operator == corev1.NodeSelectorOpGt || r.Operator == "Gte"
	case number < bound:
		return r.Operator == corev1.NodeSelectorOpLt || r.Operator == "Lte"
	}
	return r.Operator == "Gte" || r.Operator == "Lte"
}

func wholeNumber(text string) (int64, bool) {
	number, err := strconv.ParseInt(text, 10, 32)
	return number, err == nil
}

func (rs requirements) allow(key, value string) bool {
	return !slices.ContainsFunc(
		rs,
		func(r corev1.NodeSelectorRequirement) bool { return r.Key == key && !allows(r, value) },
	)
}

// values returns the values that a label can have, or false when the requirements do not list them.
func (rs requirements) values(key string) ([]string, bool) {
	for _, r := range rs {
		if r.Key == key && (r.Operator == corev1.NodeSelectorOpIn || r.Operator == corev1.NodeSelectorOpDoesNotExist) {
			return slices.DeleteFunc(slices.Clone(r.Values), func(value string) bool { return !rs.allow(key, value) }), true
		}
	}
	return nil, false
}

// admitInstance reports whether a node's instance type is still one that the pool would choose.
func (rs requirements) admitInstance(node *cluster.Node) bool {
	return !slices.ContainsFunc(rs, func(r corev1.NodeSelectorRequirement) bool {
		value, ok := node.Object.Labels[r.Key]
		return ok && describesInstance(r.Key) && !allows(r, value)
	})
}

// mayMeet reports whether a node could meet both these requirements and a pod's.
func (rs requirements) mayMeet(asked corev1.NodeSelectorRequirement) bool {
	// Karpenter gives a node a label of the user's own only where the pool names it.
	if !setByPlatform(asked.Key) &&
		!slices.ContainsFunc(rs, func(r corev1.NodeSelectorRequirement) bool { return r.Key == asked.Key }) {
		return false
	}
	values, listed := append(slices.Clip(rs), asked).values(asked.Key)
	return !listed || len(values) > 0
}

// setByPlatform reports whether Karpenter, the cloud, the kubelet or feature discovery may set a label.
func setByPlatform(key string) bool {
	domain, _, qualified := strings.Cut(key, "/")
	return qualified && key != corev1.LabelHostname &&
		slices.ContainsFunc(
			[]string{"karpenter", "kubernetes", "k8s", "topology.", "amazonaws.com", "nvidia.com"},
			func(part string) bool {
				return strings.Contains(domain, part)
			},
		)
}

// sizeLabel is a label whose value gives a node's amount of a resource, in some unit.
type sizeLabel struct {
	resource corev1.ResourceName
	unit     int64
}

// sizeLabelOf knows them by their name without the domain, which differs between AWS, EKS Auto Mode and Azure.
func sizeLabelOf(key string) (sizeLabel, bool) {
	switch _, name, _ := strings.Cut(key, "/"); name {
	case "instance-cpu", "sku-cpu":
		return sizeLabel{corev1.ResourceCPU, 1000}, true
	case "instance-memory", "sku-memory":
		return sizeLabel{corev1.ResourceMemory, 1 << 20}, true
	case "instance-gpu-count", "sku-gpu-count":
		return sizeLabel{nvidia.GPU, 1}, true
	}
	return sizeLabel{}, false
}

// ceiling returns the most that the requirements let one node have.
func (rs requirements) ceiling() cluster.Amounts {
	var ceiling cluster.Amounts
	for _, r := range rs {
		values, listed := rs.values(r.Key)
		label, isSize := sizeLabelOf(r.Key)
		switch {
		case isSize && listed:
			var most int64
			for _, value := range values {
				number, _ := wholeNumber(value)
				most = max(most, number)
			}
			ceiling = append(ceiling, cluster.Amount{Name: label.resource, Value: most * label.unit})
		case isSize && (r.Operator == corev1.NodeSelectorOpLt || r.Operator == "Lte"):
			if bound, ok := wholeNumber(strings.Join(r.Values, ",")); ok && r.Operator == "Lte" {
				ceiling = append(ceiling, cluster.Amount{Name: label.resource, Value: bound * label.unit})
			} else if ok {
				ceiling = append(ceiling, cluster.Amount{Name: label.resource, Value: (bound - 1) * label.unit})
			}
		case listed && isAWSFamily(r.Key) && !slices.ContainsFunc(values, hasNvidiaGPUs):
			ceiling = append(ceiling, cluster.Amount{Name: nvidia.GPU, Value: 0})
		}
	}
	return ceiling
}

func isAWSFamily(key string) bool {
	domain, name, _ := strings.Cut(key, "/")
	return (domain == "karpenter.k8s.aws" || domain == "eks.amazonaws.com") &&
		(name == "instance-category" || name == "instance-family")
}

// hasNvidiaGPUs reports whether an AWS instance family or category may have them: g, p, and u for UltraServers.
func hasNvidiaGPUs(family string) bool {
	return strings.HasPrefix(family, "g") || strings.HasPrefix(family, "p") || strings.HasPrefix(family, "u")
}

// size returns the one size that the requirements allow. It reports false unless they pin CPU and memory.
func (rs requirements) size() (cluster.Amounts, bool) {
	var size cluster.Amounts
	for _, r := range rs {
		values, _ := rs.values(r.Key)
		if label, ok := sizeLabelOf(r.Key); ok && len(values) == 1 && size.Of(label.resource) == 0 {
			number, _ := wholeNumber(values[0])
			size = size.Add(cluster.Amount{Name: label.resource, Value: number * label.unit})
		}
	}
	return size, size.Of(corev1.ResourceCPU) > 0 && size.Of(corev1.ResourceMemory) > 0
}
