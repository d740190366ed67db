package machines

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// TPU is the resource of Google's TPU chips.
const TPU corev1.ResourceName = "google.com/tpu"

func completeGCP(t *Type) {
	t.Attributes["family"], _, _ = strings.Cut(t.Name, "-")
	if t.Attributes["gpu-name"] != "" {
		t.Attributes["gpu-manufacturer"] = "nvidia"
		t.offerGPUs()
	}
	// The name of a TPU host ends in its chips: ct6e-standard-4t.
	if chips, isTPU := strings.CutSuffix(t.Name[strings.LastIndex(t.Name, "-")+1:], "t"); isTPU {
		t.offer(TPU, number(chips))
	}
}

// customGCP reads the size from a name such as n2-custom-8-32768, or returns nil. G2's would also have GPUs.
func customGCP(name string) *Type {
	family, size, isCustom := strings.Cut(strings.TrimSuffix(name, "-ext"), "custom-")
	cpus, memory, _ := strings.Cut(size, "-")
	if !isCustom || family == "g2-" || number(cpus) <= 0 || number(memory) <= 0 || len(size) > 12 {
		return nil
	}
	if family = strings.TrimSuffix(family, "-"); family == "" {
		family = "n1"
	}
	t := &Type{Cloud: GCP, Name: name, Arch: "amd64", CPUs: number(cpus), MemoryMiB: number(memory)}
	if strings.HasSuffix(family, "a") {
		t.Arch = "arm64"
	}
	t.Attributes = map[string]string{"family": family, "cpu": cpus, "memory": memory}
	return t
}
