package autoscaler

import (
	"math"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

const (
	mebibyte = 1 << 20
	gibibyte = 1 << 30
	// kubeletMaxPods is the kubelet's default.
	kubeletMaxPods = 110
	// memoryEviction is the kubelet's default margin.
	memoryEviction = 100 * mebibyte
)

// size is what every node has. CPU is in thousandths, and memory and disk in bytes.
type size struct{ cpu, memory, disk, pods int64 }

// with returns the size and a machine's devices as amounts.
func (s size) with(devices map[corev1.ResourceName]int64) cluster.Amounts {
	amounts := append(make(cluster.Amounts, 0, len(devices)+5),
		cluster.Amount{Name: corev1.ResourceCPU, Value: s.cpu},
		cluster.Amount{Name: corev1.ResourceEphemeralStorage, Value: s.disk},
		cluster.Amount{Name: corev1.ResourceMemory, Value: s.memory},
		cluster.Amount{Name: corev1.ResourcePods, Value: s.pods})
	for name, count := range devices {
		amounts = amounts.Add(cluster.Amount{Name: name, Value: count})
	}
	return amounts
}

var oneNode = cluster.Amount{Name: cluster.ResourceNodes, Value: 1}

// sizedMachine is a machine of a type, with the capacity and allocatable that are expected, and the most of the latter.
func sizedMachine(t *machines.Type, capacity, allocatable, most size) cluster.Machine {
	return cluster.Machine{
		Type: t.Name, Capacity: capacity.with(t.Devices).Add(oneNode),
		Allocatable: allocatable.with(t.Devices), MaxAllocatable: most.with(t.Devices),
	}
}

// exactMachine is a machine whose allocatable is known.
func exactMachine(machineType string, allocatable corev1.ResourceList) cluster.Machine {
	machine := machineLike(cluster.NewNode(&corev1.Node{Status: corev1.NodeStatus{Capacity: allocatable}}))
	machine.Type = machineType
	return machine
}

// machineLike is a machine of the same size as a node that exists.
func machineLike(sample *cluster.Node) cluster.Machine {
	allocatable := sample.Allocatable
	for _, amount := range sample.Capacity {
		// A device that has failed in the sample works in a new node.
		if cluster.IsExtended(amount.Name) && amount.Value > allocatable.Of(amount.Name) {
			allocatable = allocatable.With(amount.Name, amount.Value)
		}
	}
	return cluster.Machine{
		Type: sample.Label(corev1.LabelInstanceTypeStable), Capacity: sample.CapacityInPool(),
		Allocatable: allocatable, MaxAllocatable: allocatable,
	}
}

// nominalMachine is a machine of which only the capacity is known. What the system keeps is taken generously.
func nominalMachine(machineType string, capacity cluster.Amounts) cluster.Machine {
	if capacity.Of(corev1.ResourcePods) == 0 {
		capacity = capacity.With(corev1.ResourcePods, kubeletMaxPods)
	}
	cpu, memory := capacity.Of(corev1.ResourceCPU), capacity.Of(corev1.ResourceMemory)
	reserved := cluster.Amounts{
		{Name: corev1.ResourceCPU, Value: reservedCPUOnAzure(cpu / 1000)},
		{Name: corev1.ResourceEphemeralStorage, Value: capacity.Of(corev1.ResourceEphemeralStorage) / 5},
		{Name: corev1.ResourceMemory, Value: memory/32 + reservedMemoryByBrackets(memory, gibibyte) + memoryEviction},
	}
	return cluster.Machine{
		Type: machineType, Capacity: capacity.With(oneNode.Name, 1),
		Allocatable: capacity.Less(reserved, 1), MaxAllocatable: capacity,
	}
}

// capacityOf returns the nominal CPU, memory and devices of a machine type.
func capacityOf(t *machines.Type) cluster.Amounts {
	return size{cpu: t.CPUs * 1000, memory: t.MemoryMiB * mebibyte}.with(t.Devices)
}

func only(machine ...cluster.Machine) func() []cluster.Machine {
	return func() []cluster.Machine { return machine }
}

// bracket is a rate on the part of an amount that lies between the bracket before and upTo.
type bracket struct{ upTo, rate float64 }

func sumOfBrackets(amount float64, brackets []bracket) (sum float64) {
	lower := 0.0
	for _, b := range brackets {
		sum += max(min(amount, b.upTo)-lower, 0) * b.rate
		lower = b.upTo
	}
	return sum
}

// reservedCPU is what EKS and GKE keep of some vCPUs, in thousandths.
func reservedCPU(cpus int64) int64 {
	return int64(sumOfBrackets(float64(cpus), []bracket{{1, 60}, {2, 10}, {4, 5}, {math.MaxInt32, 2.5}}))
}

// reservedCPUOnAzure is reservedCPU for AKS.
func reservedCPUOnAzure(cpus int64) int64 {
	return int64(sumOfBrackets(float64(cpus), []bracket{{1, 60}, {2, 40}, {4, 20}, {math.MaxInt32, 10}}))
}

// reservedMemoryByBrackets is what GKE, and Karpenter on Azure, keep of some bytes. They differ in the brackets' unit.
func reservedMemoryByBrackets(memory, unit int64) int64 {
	brackets := []bracket{{4, 0.25}, {8, 0.2}, {16, 0.1}, {128, 0.06}, {math.MaxInt32, 0.02}}
	return int64(sumOfBrackets(float64(memory)/float64(unit), brackets) * float64(unit))
}
