package autoscaler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/machines"
)

// machines returns the types of the cloud's table that the pool allows, and those of its nodes that the table lacks.
func (k *karpenterPool) machines() (all []cluster.Machine) {
	own, samples := k.onMachine(k.requirements), membersByType(k.Members)
	catalog := k.class.catalog()
	for i, t := range k.class.cloud.Types() {
		if !own.areMetBy(catalog.labels[i]) || !k.class.starts(t) || k.lacksReservation(t.Name) {
			continue
		}
		machine := k.class.size(t)
		machine.Labels = catalog.labels[i]
		if alike := samples[t.Name]; len(alike) > 0 && alike[0].Provisioned == nil {
			correctBy(&machine, machineLike(alike[0]))
		}
		all = append(all, machine)
	}
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		sample := samples[name][0]
		if k.class.lists(name) || !own.areNotBrokenBy(sample.Object.Labels) {
			continue
		}
		machine := machineLike(sample)
		machine.Labels = maps.Clone(sample.Object.Labels)
		maps.DeleteFunc(machine.Labels, func(key, _ string) bool { return !k.class.describesMachine(key) })
		all = append(all, machine)
	}
	k.applyOverlays(all)
	return all
}

// onMachine returns the requirements on labels that follow from the machine type.
func (k *karpenterPool) onMachine(all requirements) requirements {
	return slices.DeleteFunc(slices.Clone(all), func(r cluster.Requirement) bool {
		return !k.class.describesMachine(r.Key)
	})
}

// lacksReservation reports whether the pool starts only reserved capacity, and its class has none of a type.
func (k *karpenterPool) lacksReservation(machineType string) bool {
	if k.class.reservedTypes == nil || slices.Contains(k.class.reservedTypes, machineType) {
		return false
	}
	allowed, _ := k.requirements.values(karpenter.CapacityTypeLabel)
	return slices.Equal(allowed, []string{"reserved"})
}

// correctBy takes from a running node what the table only estimates. The AWS provider does so for memory.
func correctBy(machine *cluster.Machine, running cluster.Machine) {
	for _, seen := range running.Allocatable {
		expected, most := machine.Allocatable.Of(seen.Name), machine.MaxAllocatable.Of(seen.Name)
		switch {
		case expected == 0:
			// Karpenter does not know that the type has it.
		case seen.Name == corev1.ResourceMemory:
			machine.Allocatable = machine.Allocatable.With(seen.Name, seen.Value)
			machine.MaxAllocatable = machine.MaxAllocatable.With(seen.Name, max(seen.Value, expected))
		case most == cluster.Unbounded:
			machine.Allocatable = machine.Allocatable.With(seen.Name, seen.Value)
		case seen.Value > most:
			// Time slices, for one, hold more pods than Karpenter plans with.
			machine.MaxAllocatable = machine.MaxAllocatable.With(seen.Name, seen.Value)
		}
	}
}

// applyOverlays sets the resources that NodeOverlays state, the heaviest last.
// Their feature gate is off as shipped, so only a Ready one is known to count.
func (k *karpenterPool) applyOverlays(all []cluster.Machine) {
	byWeight := func(a, b *karpenter.NodeOverlay) int { return cmp.Compare(a.Spec.Weight, b.Spec.Weight) }
	for _, overlay := range slices.SortedStableFunc(cluster.List[karpenter.NodeOverlay](k.view, ""), byWeight) {
		match, ready := k.Match(overlay.Spec.Requirements), overlay.Status.Conditions.Ready().Status
		for i := range all {
			unmet, doubtful := match.On(all[i].Labels)
			if unmet != nil || ready == metav1.ConditionFalse {
				continue
			}
			machine := &all[i]
			for _, amount := range cluster.BoundsOf(overlay.Spec.Capacity) {
				if ready == metav1.ConditionTrue && doubtful == nil {
					machine.Capacity = machine.Capacity.With(amount.Name, amount.Value)
					machine.Allocatable = machine.Allocatable.With(amount.Name, amount.Value)
				}
				machine.MaxAllocatable = greater(machine.MaxAllocatable, cluster.Amounts{amount})
			}
		}
	}
}

// isMachineDevice reports whether the tables say which types have a resource.
func isMachineDevice(name corev1.ResourceName) bool {
	return name == nvidia.GPU || name == cluster.AMDGPU || strings.HasPrefix(string(name), "aws.amazon.com/neuron")
}

// unlisted reports whether the pool may start a type that the table lacks: the pool or the pod names one,
// or a family or GPU that it lacks, or nothing narrows the types to known ones and none of those has the labels.
func (k *karpenterPool) unlisted(asked []cluster.Requirement) (cluster.UnlistedMachine, bool) {
	all := k.onMachine(slices.Concat(k.requirements, requirements(asked)))
	if all.contradict() {
		return cluster.UnlistedMachine{}, false
	}
	what := k.unlistedAmong(all)
	if what == "" {
		return cluster.UnlistedMachine{}, false
	}
	reason := fmt.Sprintf("%s may start %s, and willrun does not know its size", k.Name, what)
	return cluster.UnlistedMachine{Reason: reason, Ceiling: all.ceiling()}, true
}

// unlistedAmong names a machine that meets the requirements and is not known, or returns "".
func (k *karpenterPool) unlistedAmong(all requirements) string {
	if names, listed := all.values(corev1.LabelInstanceTypeStable); listed {
		running := valuesOn(k.Members, corev1.LabelInstanceTypeStable)
		for _, name := range names {
			if !k.class.lists(name) && !slices.Contains(running, name) && all.areNotBrokenBy(k.class.labelsOfName(name)) {
				return name
			}
		}
		return ""
	}
	catalog := k.class.catalog()
	for _, attribute := range []string{"series", "family", "gpu-name", "accelerator-name"} {
		key := k.class.labelPrefix + attribute
		values, listed := all.values(key)
		// On Azure a family is a letter, and holds many generations.
		if !listed || k.class.cloud == machines.Azure && attribute == "family" {
			continue
		}
		for _, value := range values {
			if !catalog.has(key, value) && (attribute != "family" || all.areNotBrokenBy(k.class.labelsOfName(value+"."))) {
				return "a machine with " + key + "=" + value
			}
		}
		return ""
	}
	if slices.ContainsFunc(catalog.labels, all.areMetBy) {
		return ""
	}
	return "a machine"
}
