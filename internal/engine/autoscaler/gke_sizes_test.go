package autoscaler

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/machines"
)

// An e2-standard-8 with the default disk offers 7910m, about 27.7Gi and 43.8Gi.
func TestGKEMachineBracketsANode(t *testing.T) {
	machine := gkeMachine(machines.Find("e2-standard-8"), "", 0, 100, 110)
	for name, offered := range map[corev1.ResourceName]int64{
		corev1.ResourceCPU: 7910, corev1.ResourceMemory: 28360 * mebibyte, corev1.ResourceEphemeralStorage: 47060071478,
	} {
		expected, most := machine.Allocatable.Of(name), machine.MaxAllocatable.Of(name)
		if expected > offered || expected < offered/100*98 || most < offered {
			t.Errorf("%s: expected %d and at most %d, and a node has %d", name, expected, most, offered)
		}
	}
}

func TestGKEMachineWithAttachedGPUs(t *testing.T) {
	machine := gkeMachine(machines.Find("n1-standard-8"), "nvidia-tesla-t4", 2, 0, 0)
	if machine.Allocatable.Of(gke.GPU) != 2 || machine.Labels[gke.AcceleratorLabel] != "nvidia-tesla-t4" {
		t.Errorf("got %v with %v", machine.Allocatable, machine.Labels)
	}
}
