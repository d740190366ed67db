package autoscaler

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

const (
	gkeDefaultDiskGiB = 100
	gkeMostPods       = 512
	// gkeBracketUnit is the gigabyte of GKE's memory brackets.
	gkeBracketUnit = 1000 * mebibyte
)

// gkeMachine is a node of GKE, as pkg/cloudprovider/gke/reserved.go of its autoscaler (7d25050) predicts it.
// gpuName and gpus are for GPUs that the type does not come with. An argument that is 0 is not known: its default is
// expected, and more may be there.
func gkeMachine(t *machines.Type, gpuName string, gpus, diskGiB, maxPods int64) cluster.Machine {
	pods := cmp.Or(maxPods, kubeletMaxPods)
	capacity := size{t.CPUs * 1000, t.MemoryMiB * mebibyte, cmp.Or(diskGiB, gkeDefaultDiskGiB) * gibibyte, pods}
	reservedMemory := max(reservedMemoryByBrackets(capacity.memory, gkeBracketUnit), 255*mebibyte)
	// Image streaming, which may be on, keeps 4% more.
	kernel, streaming := capacity.memory/64+200*mebibyte, reservedMemory/25
	expected := size{
		cpu:    capacity.cpu - reservedCPUOnGKE(t, pods),
		memory: capacity.memory - kernel - reservedMemory - streaming - memoryEviction,
		disk:   allocatableDiskOnGKE(capacity.disk), pods: pods,
	}
	// From 1.37 GKE may keep at most one CPU, and of memory 500Mi and 15Mi for each pod.
	most := size{
		cpu:    capacity.cpu - min(reservedCPU(t.CPUs), 1000),
		memory: capacity.memory - min(reservedMemory, (500+15*maxPods)*mebibyte) - memoryEviction,
		disk:   capacity.disk, pods: cmp.Or(maxPods, gkeMostPods),
	}
	if diskGiB == 0 || hasLocalSSD(t) {
		most.disk = cluster.Unbounded
	}
	sized := *t
	if gpus > 0 {
		sized.Devices = map[corev1.ResourceName]int64{gke.GPU: gpus}
	}
	machine := sizedMachine(&sized, capacity, expected, most)
	machine.Labels = map[string]string{
		corev1.LabelInstanceTypeStable: t.Name, corev1.LabelArchStable: t.Arch, gke.FamilyLabel: t.Attributes["family"],
	}
	if name := cmp.Or(gpuName, t.Attributes["gpu-name"]); name != "" {
		machine.Labels[gke.AcceleratorLabel] = name
	}
	if chips := t.Devices[machines.TPU]; chips > 0 {
		maps.Copy(machine.Labels, map[string]string{
			gke.TPULabel: gke.TPUOfFamily[t.Attributes["family"]], gke.CountLabel: strconv.FormatInt(chips, 10),
		})
	}
	return machine
}

func reservedCPUOnGKE(t *machines.Type, pods int64) int64 {
	reserved := reservedCPU(t.CPUs)
	if slices.Contains([]string{"e2-micro", "e2-small", "e2-medium"}, t.Name) {
		// These share their cores, and one of two counts.
		reserved = 1000 + reservedCPU(1)
	}
	if pods > kubeletMaxPods {
		reserved += 400
	}
	return reserved
}

// allocatableDiskOnGKE is what the file system, the eviction margin and the kubelet leave of a boot disk.
func allocatableDiskOnGKE(disk int64) int64 {
	fileSystem := disk - disk/64 - 4300*mebibyte
	return max(fileSystem-fileSystem/10-min(disk/2, 6*gibibyte+disk/100*35, 100*gibibyte), 0)
}

// hasLocalSSD reports whether a type comes with local disks, which GKE may use for ephemeral storage.
func hasLocalSSD(t *machines.Type) bool {
	comesWith := func(prefix string) bool { return strings.HasPrefix(t.Name, prefix) }
	return !strings.HasSuffix(t.Name, "-nolssd") &&
		(strings.Contains(t.Name, "lssd") || slices.ContainsFunc([]string{"a2-ultragpu", "a3", "a4", "z3"}, comesWith))
}
