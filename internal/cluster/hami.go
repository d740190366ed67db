package cluster

import (
	"cmp"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/apis/hami"
)

// hamiGPUs returns the GPUs that a node registers with HAMi.
func hamiGPUs(node *corev1.Node) (gpus []SharedGPU) {
	text, registered := node.Annotations[hami.RegisterAnnotation]
	if !registered {
		return nil
	}
	devices, err := hami.Devices(text)
	if err != nil {
		return []SharedGPU{{Opaque: true}}
	}
	cordoned := map[string]bool{}
	for id := range strings.SplitSeq(node.Annotations[hami.CordonAnnotation], ",") {
		cordoned[strings.TrimSpace(id)] = id != ""
	}
	for _, d := range devices {
		gpus = append(gpus, SharedGPU{
			ID: d.ID, Type: intern(d.Type), Mode: intern(d.Mode), NUMA: d.NUMA,
			Memory: int64(d.Memory), Cores: int64(d.Cores), Slots: int64(d.Count),
			Unavailable: !d.Healthy || cordoned[d.ID], Opaque: d.Mode == hami.MIGMode,
		})
	}
	return gpus
}

// hamiShares returns what HAMi has given a pod.
func hamiShares(pod *corev1.Pod) (shares []GPUShare) {
	for _, held := range hami.Allocations(pod) {
		shares = append(shares, GPUShare{held.ID, ShareSize{Memory: held.Memory, Cores: held.Cores}})
	}
	return shares
}

// HAMiRequest returns what a container asks for, without its place in the pod.
// Mirrors GenerateResourceRequests, HAMi v2.10 pkg/device/nvidia.
func HAMiRequest(c *corev1.Container, settings *hami.Settings) ShareRequest {
	const whole = 100
	limit := func(name corev1.ResourceName, fallback int64) int64 {
		if quantity, ok := c.Resources.Limits[name]; ok {
			fallback = AmountOf(name, quantity).Value
		}
		return min(max(fallback, 0), math.MaxInt32)
	}
	request := ShareRequest{GPUs: int(limit(settings.Count, 0))}
	request.Cores = min(limit(settings.Cores, settings.DefaultCores), whole)
	switch memory, percent := limit(settings.Memory, 0), limit(settings.MemoryPercent, 0); {
	case memory > 0:
		request.Memory = memory * settings.MemoryFactor
	case percent == 0 && settings.DefaultMemory > 0:
		request.Memory = settings.DefaultMemory
	default:
		request.MemoryPercent = float64(min(cmp.Or(percent, whole), whole))
	}
	return request
}

// HAMi is what a cluster shows of it.
type HAMi struct {
	hami.Settings
	// SettingsAssumed is set when they are the shipped ones, as the ConfigMap is not known.
	SettingsAssumed bool
	// GPUs has the Memory and Opaque of those that the nodes register, each pair once.
	GPUs []SharedGPU
	// Nodes are those that register GPUs.
	Nodes []*Node
	// OtherGPUNode names a node that offers GPUs and registers none.
	OtherGPUNode string
}

// HAMiOf returns nil unless some node registers GPUs with HAMi.
func HAMiOf(view *View) *HAMi { return DerivedFromSetup(view.Unrecorded(), readHAMi) }

func readHAMi(view *View) *HAMi {
	if !slices.ContainsFunc(view.Nodes, func(node *Node) bool { return len(node.SharedGPUs) > 0 }) {
		return nil
	}
	config := hami.Config{NVIDIA: hami.Shipped()}
	found, presence := view.ConfigMapsNamed(hami.ConfigName)
	installed := InstalledAmong(found, metav1.NamespaceSystem, "hami")
	if len(found) == 1 {
		installed = found[0]
	}
	if installed != nil {
		// What does not parse stays as shipped.
		_ = yaml.Unmarshal([]byte(installed.Data[hami.ConfigKey]), &config)
	}
	h := &HAMi{Settings: config.NVIDIA, SettingsAssumed: installed == nil && presence != Absent}
	h.MemoryFactor = min(max(h.MemoryFactor, 1), math.MaxInt32)
	for _, node := range view.Nodes {
		if len(node.SharedGPUs) > 0 {
			h.Nodes = append(h.Nodes, node)
		} else if node.Allocatable.Of(h.Count) > 0 {
			h.OtherGPUNode = node.Name()
		}
		for _, gpu := range node.SharedGPUs {
			if sample := (SharedGPU{Memory: gpu.Memory, Opaque: gpu.Opaque}); !slices.Contains(h.GPUs, sample) {
				h.GPUs = append(h.GPUs, sample)
			}
		}
	}
	return h
}
