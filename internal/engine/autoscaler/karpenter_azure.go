package autoscaler

import (
	"cmp"
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

const skuPrefix = karpenter.AzureGroup + "/sku-"

var azureProvider = karpenterProvider{
	cloud: machines.Azure, group: karpenter.AzureGroup, kind: "AKSNodeClass", labelPrefix: skuPrefix,
	aliases: aliasesWith(map[string]string{
		skuPrefix + "name":                corev1.LabelInstanceTypeStable,
		"kubernetes.azure.com/sku-cpu":    skuPrefix + "cpu",
		"kubernetes.azure.com/sku-memory": skuPrefix + "memory",
	}),
	wellKnown: []string{
		"kubernetes.azure.com/mode", "kubernetes.azure.com/scalesetpriority", "kubernetes.azure.com/priority",
		"kubernetes.azure.com/cluster", karpenter.AzureGroup + "/placement-scope",
	},
	// It leaves out the smallest types, and those with some of their vCPUs turned off.
	starts: func(t *machines.Type) bool {
		return t.CPUs >= 2 && t.MemoryMiB >= 3584 && !strings.Contains(t.Name, "-")
	},
}.withCatalog()

// readAKS mirrors newInstanceType, Karpenter's Azure provider v1.14 pkg/providers/instancetype.
func (c *nodeClass) readAKS(object *karpenter.AKSNodeClass) {
	// The default number of pods is 30 or more, by the cluster's network plugin.
	const defaultDiskGB, fewestPods, mostPods, eviction = 128, 30, 250, 750 * mebibyte
	class := cmp.Or(object, &karpenter.AKSNodeClass{}).Spec
	c.offered[corev1.LabelOSStable] = []string{string(corev1.Linux)}
	c.size = func(t *machines.Type) cluster.Machine {
		nominal := t.MemoryMiB * mebibyte
		capacity := size{
			cpu: t.CPUs * 1000, memory: nominal - int64(math.Ceil(float64(nominal)*vmMemoryOverhead)),
			disk: min(cmp.Or(class.OSDiskSizeGB, defaultDiskGB), 1<<20) * 1e9, pods: cmp.Or(class.MaxPods, fewestPods),
		}
		allocatable := capacity
		allocatable.cpu -= reservedCPUOnAzure(t.CPUs)
		allocatable.memory -= reservedMemoryByBrackets(nominal, gibibyte) + eviction
		// A real node keeps a tenth of its disk free.
		allocatable.disk -= capacity.disk / 10
		most := size{allocatable.cpu, nominal - eviction, capacity.disk, cmp.Or(class.MaxPods, mostPods)}
		if object == nil {
			most.disk = cluster.Unbounded
		}
		return sizedMachine(t, capacity, allocatable, most)
	}
}
