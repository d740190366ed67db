package autoscaler

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
)

// requirements are what a NodePool, or a pod, demands of the labels of a node.
type requirements []cluster.Requirement

// name reports whether any of them is on a label.
func (rs requirements) name(key string) bool {
	return slices.ContainsFunc(rs, func(r cluster.Requirement) bool { return r.Key == key })
}

// values returns the values that a label can have, or false when the requirements do not list them.
func (rs requirements) values(key string) ([]string, bool) {
	for _, r := range rs {
		if r.Key == key && (r.Operator == corev1.NodeSelectorOpIn || r.Operator == corev1.NodeSelectorOpDoesNotExist) {
			unmet := func(value string) bool { return !cluster.MeetsAll(rs, key, value) }
			return slices.DeleteFunc(slices.Clone(r.Values), unmet), true
		}
	}
	return nil, false
}

func (rs requirements) areMetBy(labels map[string]string) bool {
	for _, r := range rs {
		if value, present := labels[r.Key]; !cluster.Meets(r, value, present) {
			return false
		}
	}
	return true
}

// areNotBrokenBy is areMetBy for labels of which only some are known.
func (rs requirements) areNotBrokenBy(labels map[string]string) bool {
	return !slices.ContainsFunc(rs, func(r cluster.Requirement) bool {
		value, known := labels[r.Key]
		return known && !cluster.Meets(r, value, true)
	})
}

// mayMeet reports whether a node could meet both these requirements and a pod's.
func (rs requirements) mayMeet(asked cluster.Requirement) bool {
	all := append(slices.Clip(rs), asked)
	// "" is the lack of the label, and no requirement can name the other.
	return slices.ContainsFunc(append(cluster.NamedValues(all, asked.Key), "", "\x00"), func(value string) bool {
		return cluster.MeetsAll(all, asked.Key, value)
	})
}

// contradict reports whether no node can meet them all.
func (rs requirements) contradict() bool {
	return slices.ContainsFunc(rs, func(r cluster.Requirement) bool { return !rs.mayMeet(r) })
}

func wholeNumber(text string) (int64, bool) {
	number, err := strconv.ParseInt(text, 10, 32)
	return number, err == nil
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
