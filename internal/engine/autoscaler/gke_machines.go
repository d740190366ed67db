package autoscaler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

const (
	arm64 = "arm64"
	// generalFamily and armFamily are what GKE picks for a pod that leaves the family to it.
	generalFamily, armFamily = "e2", "c4a"
)

// largestOnGCP is above each machine of Google Cloud, also those that the table lacks.
func largestOnGCP() cluster.Amounts {
	return cluster.Amounts{}.Add(
		cluster.Amount{Name: corev1.ResourceCPU, Value: 1920_000},
		cluster.Amount{Name: corev1.ResourceMemory, Value: 32 << 40},
		cluster.Amount{Name: gke.GPU, Value: 16}, cluster.Amount{Name: gke.TPU, Value: 8})
}

// addMachines gives a pool the machines of some hardware. With managed set, the boot disk grows to suit the pod.
func (n *gkeNeed) addMachines(pool *cluster.Pool, h gke.Hardware, managed bool) {
	var choice machineChoice
	switch {
	case h.TPU != gke.TPUChips{} || n.requests.Of(gke.TPU) > 0:
		choice = n.chooseTPUs(pool, h)
	case h.GPU != gke.GPUs{} || n.requests.Of(gke.GPU) > 0:
		choice = n.chooseGPUs(pool, h)
	default:
		choice = n.chooseCPUs(h)
	}
	if name := cmp.Or(h.MachineType, h.MachineFamily); name != "" && !isListedOnGCP(h) {
		choice.unlisted = cluster.UnlistedMachine{Reason: "willrun does not know the machine type " + name}
	}
	diskGiB := max(min(h.Storage.BootDiskSize, 1<<16), 0)
	if managed || h.Storage.LocalSSDCount != 0 || n.asks(gke.LocalSSDLabel) || n.asks(gke.BootDiskSizeLabel) {
		diskGiB = max(diskGiB, gkeDefaultDiskGiB+2*min(n.requests.Of(corev1.ResourceEphemeralStorage)/gibibyte, 1<<15))
	}
	var listed []cluster.Machine
	for _, option := range choice.options {
		if option.suits(h) {
			listed = append(listed, option.machine(diskGiB, choice.sharedBy))
		}
	}
	for _, accelerator := range []corev1.ResourceName{gke.GPU, gke.TPU} {
		if len(listed) > 0 && listed[0].Capacity.Of(accelerator) > 0 && n.requests.Of(accelerator) == 0 {
			doubt(pool, fmt.Sprintf("GKE may start no node with %s for a pod that requests none", accelerator))
		}
	}
	if pool.Labels[gke.FlexStartLabel] != "" || n.named(gke.FlexStartLabel) != "" {
		pool.Delay = "flex-start waits until Google Cloud has the machines, and takes them back within seven days"
	}
	pool.Machines = only(listed...)
	addDaemonSets(n.view, pool)
	for i := range pool.Machines() {
		// Most of GKE's own DaemonSets select labels that cannot be foreseen.
		machine := &pool.Machines()[i]
		machine.Daemons = greater(machine.Daemons, cluster.DerivedFromSetup(n.view, onEveryNode).Amounts)
		machine.MinDaemons = nil
	}
	pool.Unlisted = func(asked []cluster.Requirement) (cluster.UnlistedMachine, bool) {
		return choice.unlisted, choice.unlisted.Reason != "" && !slices.ContainsFunc(listed, func(m cluster.Machine) bool {
			return n.holdsPod(&m, asked)
		})
	}
}

func (n *gkeNeed) holdsPod(machine *cluster.Machine, asked []cluster.Requirement) bool {
	return n.requests.Within(machine.MaxAllocatable) && !slices.ContainsFunc(asked, func(r cluster.Requirement) bool {
		return !cluster.Meets(r, machine.Labels[r.Key], machine.Labels[r.Key] != "")
	})
}

// machineChoice is the machines among which GKE picks.
type machineChoice struct {
	options []machineOption
	// sharedBy is how many of the resource each GPU gives, or 0 for one.
	sharedBy int64
	// unlisted has a Reason if there may be others, for a pod that none of the options holds.
	unlisted cluster.UnlistedMachine
}

// machineOption is a type, with the GPUs that it comes with or that are attached to it.
type machineOption struct {
	*machines.Type
	gpuName string
	gpus    int64
}

func optionOf(t *machines.Type) machineOption {
	return machineOption{t, t.Attributes["gpu-name"], t.Devices[gke.GPU]}
}

func (o machineOption) suits(h gke.Hardware) bool {
	if h.MachineType != "" {
		return o.Name == h.MachineType
	}
	return (h.MachineFamily == "" || o.Attributes["family"] == h.MachineFamily) && !onlyByName(o.Type) &&
		o.CPUs >= h.MinCores && o.MemoryMiB>>10 >= h.MinMemoryGB
}

// onlyByName is true of the variants of other types, and of those with a part of a core or of a GPU.
func onlyByName(t *machines.Type) bool {
	has := func(part string) bool { return strings.Contains(t.Name, part) }
	return slices.ContainsFunc([]string{"nolssd", "edgegpu", "ultranet", "micro", "small", "medium", "custom"}, has) ||
		t.Attributes["family"] == "g4" && t.CPUs < 48
}

// ceiling is its nominal CPU, memory and accelerators.
func (o machineOption) ceiling() cluster.Amounts {
	return slices.DeleteFunc(capacityOf(o.Type).With(gke.GPU, o.gpus), func(a cluster.Amount) bool { return a.Value == 0 })
}

func (o machineOption) machine(diskGiB, sharedBy int64) cluster.Machine {
	machine := gkeMachine(o.Type, o.gpuName, o.gpus*max(sharedBy, 1), diskGiB, 0)
	if o.gpus > 0 {
		machine.Labels[gke.CountLabel] = strconv.FormatInt(o.gpus, 10)
	}
	return machine
}

func isListedOnGCP(h gke.Hardware) bool {
	if h.MachineType != "" {
		t := machines.Find(h.MachineType)
		return t != nil && t.Cloud == machines.GCP
	}
	return slices.ContainsFunc(machines.GCP.Types(), func(t *machines.Type) bool {
		return t.Attributes["family"] == h.MachineFamily
	})
}

func (n *gkeNeed) chooseCPUs(h gke.Hardware) (choice machineChoice) {
	if h.MachineType != "" {
		if isListedOnGCP(h) {
			choice.options = append(choice.options, optionOf(machines.Find(h.MachineType)))
		}
		return choice
	}
	family := generalFamily
	if n.named(corev1.LabelArchStable) == arm64 {
		family = armFamily
	}
	family = cmp.Or(h.MachineFamily, family)
	for _, t := range machines.GCP.Types() {
		if t.Attributes["family"] == family {
			choice.options = append(choice.options, optionOf(t))
		}
	}
	choice.unlisted = cluster.UnlistedMachine{
		Reason:  "no listed machine of the family " + family + " matches it, and GKE may have another",
		Ceiling: largestOnGCP(),
	}
	return choice
}

// attachedGPUs has, for each GPU that is attached to the family N1, the most vCPUs that go with each count.
var attachedGPUs = map[string]map[int64]int64{
	"nvidia-tesla-t4":   {1: 48, 2: 48, 4: 96},
	"nvidia-tesla-v100": {1: 12, 2: 24, 4: 48, 8: 96},
	"nvidia-tesla-p100": {1: 16, 2: 32, 4: 64},
	"nvidia-tesla-p4":   {1: 24, 2: 48, 4: 96},
}

// gpuOptions are all machines with GPUs, those with the fewest first.
var gpuOptions = sync.OnceValue(func() (options []machineOption) {
	for _, t := range machines.GCP.Types() {
		if t.Devices[gke.GPU] > 0 {
			options = append(options, optionOf(t))
		}
		if t.Attributes["family"] == "n1" {
			options = append(options, withAttachedGPUs(t)...)
		}
	}
	slices.SortStableFunc(options, func(a, b machineOption) int { return cmp.Compare(a.gpus, b.gpus) })
	return options
})

func withAttachedGPUs(t *machines.Type) (options []machineOption) {
	for _, name := range slices.Sorted(maps.Keys(attachedGPUs)) {
		for _, count := range slices.Sorted(maps.Keys(attachedGPUs[name])) {
			if t.CPUs <= attachedGPUs[name][count] {
				options = append(options, machineOption{t, name, count})
			}
		}
	}
	return options
}

func gpuNames() (names []string) {
	for _, option := range gpuOptions() {
		names = append(names, option.gpuName)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// mostGPUs returns the most GPUs of a model that one machine has, or 0 for a model that is not listed.
func mostGPUs(name string) (most int64) {
	for _, option := range gpuOptions() {
		if option.gpuName == name {
			most = option.gpus
		}
	}
	return most
}

func (n *gkeNeed) chooseGPUs(pool *cluster.Pool, h gke.Hardware) (choice machineChoice) {
	asked, candidates := h.GPU, gpuOptions()
	if t := machines.Find(h.MachineType); t != nil && t.Attributes["family"] == "n1" {
		candidates = withAttachedGPUs(t)
	}
	largest := cluster.Amounts{}
	for _, option := range candidates {
		if asked.Type != "" && option.gpuName != asked.Type || !option.suits(h) {
			continue
		}
		largest = greater(largest, option.ceiling())
		if asked.Count == 0 || option.gpus == asked.Count {
			choice.options = append(choice.options, option)
		}
	}
	partitions, isKnown := partitionsOfGPU(asked.Sharing.PartitionSize)
	choice.sharedBy = partitions * max(min(asked.Sharing.MaxClients, 1<<10), 1)
	family := cmp.Or(h.MachineFamily, machines.AttributesOf(h.MachineType)["family"])
	isModelOpen := asked.Type == "" && (family == "" || family == "n1")
	switch {
	case asked.Type != "" && mostGPUs(asked.Type) == 0:
		choice.unlisted.Reason = "willrun's table has no GPU " + asked.Type + ", only " + strings.Join(gpuNames(), ", ")
	case !isKnown:
		choice.options, choice.unlisted.Reason = nil, "willrun's table has no GPU partition "+asked.Sharing.PartitionSize
	case isModelOpen:
		doubt(pool, "it selects no one "+gke.AcceleratorLabel+", so which GPU it gets, if any, is open")
		choice.unlisted.Reason, choice.unlisted.Ceiling = "it may get a GPU that willrun does not know", largestOnGCP()
	case pool.Name == autopilotPool && asked.Count > 0 && n.number(gke.CountLabel) == 0:
		choice.unlisted = cluster.UnlistedMachine{
			Reason: fmt.Sprintf("no machine with exactly %d %s holds it, so Autopilot is likely to refuse it",
				asked.Count, asked.Type),
			Ceiling: largest,
		}
		if !n.requests.Within(choice.unlisted.Ceiling) {
			// All its sizes then show what falls short.
			h.GPU.Count = 0
			return n.chooseGPUs(pool, h)
		}
	}
	return choice
}
