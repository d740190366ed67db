//go:build integration

package karpenter

import (
	"maps"
	"slices"
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/machines"
)

const (
	awsPrefix         = "karpenter.k8s.aws/instance-"
	familyLabel       = awsPrefix + "family"
	cpuLabel          = awsPrefix + "cpu"
	memoryLabel       = awsPrefix + "memory"
	gpuCountLabel     = awsPrefix + "gpu-count"
	gpuNameLabel      = awsPrefix + "gpu-name"
	typeLabel         = corev1.LabelInstanceTypeStable
	zoneLabel         = corev1.LabelTopologyZone
	capacityTypeLabel = "karpenter.sh/capacity-type"
	poolLabel         = "karpenter.sh/nodepool"

	gpu = corev1.ResourceName("nvidia.com/gpu")
)

var (
	awsLabels = []string{
		familyLabel, cpuLabel, memoryLabel, gpuCountLabel, gpuNameLabel, awsPrefix + "category", awsPrefix + "generation",
		awsPrefix + "size", awsPrefix + "gpu-memory", awsPrefix + "gpu-manufacturer", awsPrefix + "accelerator-name",
		awsPrefix + "accelerator-count", awsPrefix + "local-nvme",
	}
	zones         = []string{"north-1a", "north-1b", "north-1c"}
	capacityTypes = []string{"spot", "on-demand"}

	typeNames = slices.Sorted(maps.Keys(allocatable))
)

// allocatable lists the types that kwok is given, with the millicores and MiB that the AWS provider's reference of
// instance types has for them, v1.14.1. willrun computes its own.
var allocatable = map[string]struct{ cpu, memory int }{
	"t3.medium": {1930, 3246}, "m5.large": {1930, 6903}, "m5.2xlarge": {7910, 29317},
	"m5.24xlarge": {95690, 355262}, "m6id.xlarge": {3920, 14162}, "m6id.8xlarge": {31850, 118312},
	"c6i.large": {1930, 3114}, "c6i.2xlarge": {7910, 14162}, "c6i.8xlarge": {31850, 57691},
	"r6i.xlarge": {3920, 29317}, "r6i.12xlarge": {47810, 360795}, "m7g.medium": {940, 3286},
	"m7g.2xlarge": {7910, 29258}, "c7g.xlarge": {3920, 6525}, "c7g.12xlarge": {47810, 87943},
	"g4dn.xlarge": {3920, 14481}, "g4dn.12xlarge": {47810, 178933}, "g4ad.xlarge": {3920, 14712},
	"g5g.2xlarge": {7910, 14103}, "g5.xlarge": {3920, 14162}, "g5.8xlarge": {31850, 118312},
	"g5.12xlarge": {47810, 173400}, "g5.48xlarge": {191450, 723299}, "g6.xlarge": {3920, 14162},
	"g6.2xlarge": {7910, 29317}, "g6.12xlarge": {47810, 178933}, "g6.48xlarge": {191450, 718987},
	"g6f.xlarge": {3920, 14162}, "g6e.xlarge": {3920, 29317}, "g6e.12xlarge": {47810, 360157},
	"g6e.48xlarge": {191450, 1449132}, "p4d.24xlarge": {95690, 1082712}, "p5.48xlarge": {191450, 1938410},
	"inf2.xlarge": {3920, 14162}, "inf2.24xlarge": {95690, 355262}, "trn1.32xlarge": {127610, 481894},
}

// instanceType is an AWS type at Karpenter's default settings.
type instanceType struct {
	name                  string
	labels                map[string]string
	capacity, allocatable corev1.ResourceList
}

var instanceTypes = sync.OnceValue(func() (types []*instanceType) {
	for _, name := range typeNames {
		types = append(types, newInstanceType(machines.Find(name)))
	}
	return types
})

func newInstanceType(machine *machines.Type) *instanceType {
	size, pods := allocatable[machine.Name], int(machine.MaxPods)
	t := &instanceType{
		name:   machine.Name,
		labels: map[string]string{typeLabel: machine.Name, corev1.LabelArchStable: machine.Arch},
		allocatable: corev1.ResourceList{
			corev1.ResourceCPU: millicores(size.cpu), corev1.ResourceMemory: mebibytes(size.memory),
			corev1.ResourcePods: count(pods), corev1.ResourceEphemeralStorage: mebibytes(17 << 10),
		},
	}
	for attribute, value := range machine.Attributes {
		t.labels[awsPrefix+attribute] = value
	}
	for name, amount := range machine.Devices {
		t.allocatable[name] = count(int(amount))
	}
	t.capacity = t.allocatable.DeepCopy()
	t.capacity[corev1.ResourceCPU] = count(int(machine.CPUs))
	// The provider keeps back 255Mi, 11Mi for each pod, and 100Mi as the eviction margin.
	t.capacity[corev1.ResourceMemory] = mebibytes(size.memory + 355 + 11*pods)
	return t
}

func typeNamed(name string) *instanceType { return instanceTypes()[slices.Index(typeNames, name)] }

// number returns the value of a label, or 0.
func (t *instanceType) number(label string) int {
	number, _ := strconv.Atoi(t.labels[label])
	return number
}

func (t *instanceType) has(name corev1.ResourceName) int {
	amount := t.allocatable[name]
	return int(amount.Value())
}

func (t *instanceType) mebibytes() int { return t.has(corev1.ResourceMemory) >> 20 }

// price only orders the types: Karpenter starts the cheapest that a NodeClaim allows.
func (t *instanceType) price() float64 {
	devices := t.number(gpuCountLabel) + t.number(awsPrefix+"accelerator-count")
	return 0.03*float64(t.number(cpuLabel)) + 0.004*float64(t.number(memoryLabel))/1024 + 0.6*float64(devices)
}
