package machines

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
)

func TestFind(t *testing.T) {
	type devices = map[corev1.ResourceName]int64
	type size struct {
		CPUs, MemoryMiB int64
		Devices         devices
		Family, GPU     string
	}
	for name, want := range map[string]size{
		"p5.48xlarge": {192, 2097152, devices{
			"nvidia.com/gpu": 8, "vpc.amazonaws.com/efa": 32, "vpc.amazonaws.com/pod-eni": 120,
		}, "p5", "h100"},
		"inf2.xlarge": {4, 16384, devices{
			"aws.amazon.com/neuron": 1, "aws.amazon.com/neuroncore": 2, "vpc.amazonaws.com/pod-eni": 18,
		}, "inf2", ""},
		"g6f.large":                {2, 8192, devices{"vpc.amazonaws.com/pod-eni": 10}, "g6f", "l4"},
		"standard_nc24ads_a100_v4": {24, 225280, devices{"nvidia.com/gpu": 1}, "N", "A100"},
		"Standard_NP10s":           {10, 172032, nil, "N", ""},
		"g2-standard-24":           {24, 98304, devices{"nvidia.com/gpu": 2}, "g2", "nvidia-l4"},
		"ct6e-standard-4t":         {180, 737280, devices{TPU: 4}, "ct6e", ""},
		"n2-custom-8-32768":        {8, 32768, nil, "n2", ""},
	} {
		found := Find(name)
		if found == nil {
			t.Errorf("%s is not found", name)
			continue
		}
		got := size{found.CPUs, found.MemoryMiB, found.Devices, found.Attributes["family"], found.Attributes["gpu-name"]}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
	for _, name := range []string{"", "p9.48xlarge", "large", "n2-custom-8", "g2-custom-8-32768"} {
		if Find(name) != nil {
			t.Errorf("%q is found", name)
		}
	}
}

func TestEveryTypeHasASizeAndAFamily(t *testing.T) {
	for _, cloud := range []Cloud{AWS, Azure, GCP} {
		if len(cloud.Types()) < 600 {
			t.Errorf("%s has only %d types", cloud, len(cloud.Types()))
		}
		for _, listed := range cloud.Types() {
			if listed.CPUs <= 0 || listed.MemoryMiB <= 0 || listed.Attributes["family"] == "" || Find(listed.Name) != listed {
				t.Errorf("%s is incomplete: %+v", listed.Name, listed)
			}
		}
	}
}

func TestAttributesOf(t *testing.T) {
	for name, want := range map[string]map[string]string{
		"p9e.48xlarge": {"category": "p", "family": "p9e", "generation": "9", "size": "48xlarge", "capability-flex": "false"},
		"u-6tb1.metal": {"category": "u", "family": "u-6tb1", "generation": "1", "size": "metal", "capability-flex": "false"},
		"Standard_ND96isr_B300_v7": {
			"name": "Standard_ND96isr_B300_v7", "family": "N", "series": "NDisr_v7", "version": "7", "gpu-name": "B300",
		},
	} {
		if diff := cmp.Diff(want, AttributesOf(name)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
