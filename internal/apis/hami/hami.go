// Package hami reads what HAMi v2.10 writes on nodes and pods, and its settings.
//
// HAMi's nodes advertise each GPU ten times, and none of its memory or cores. So the real GPUs come from the node
// annotation hami.io/node-nvidia-register, and the shares in use from the pod annotation
// hami.io/vgpu-devices-allocated.
package hami

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// The names that HAMi's chart gives its parts.
const (
	SchedulerName = "hami-scheduler"
	WebhookName   = "vgpu.hami.io"
	// WebhookLabel, with the value "ignore" on a pod or its namespace, keeps the webhook away.
	WebhookLabel = "hami.io/webhook"
	ConfigName   = "hami-scheduler-device"
	ConfigKey    = "device-config.yaml"
)

// Annotations of nodes.
const (
	RegisterAnnotation = "hami.io/node-nvidia-register"
	CordonAnnotation   = "hami.io/device-cordon"
)

// Annotations of pods.
const (
	AllocatedAnnotation = "hami.io/vgpu-devices-allocated"
	PolicyAnnotation    = "hami.io/gpu-scheduler-policy"
	UseTypeAnnotation   = "nvidia.com/use-gputype"
	NoUseTypeAnnotation = "nvidia.com/nouse-gputype"
	UseIDAnnotation     = "nvidia.com/use-gpuuuid"
	NoUseIDAnnotation   = "nvidia.com/nouse-gpuuuid"
	ModeAnnotation      = "nvidia.com/vgpu-mode"
	NUMAAnnotation      = "nvidia.com/numa-bind"
)

// Config is the part of device-config.yaml that decides what a container asks for.
type Config struct {
	NVIDIA Settings `json:"nvidia"`
}

// Settings are those for NVIDIA's GPUs.
type Settings struct {
	Count         corev1.ResourceName `json:"resourceCountName"`
	Memory        corev1.ResourceName `json:"resourceMemoryName"`
	MemoryPercent corev1.ResourceName `json:"resourceMemoryPercentageName"`
	Cores         corev1.ResourceName `json:"resourceCoreName"`
	Priority      corev1.ResourceName `json:"resourcePriorityName"`
	DefaultMemory int64               `json:"defaultMemory"`
	DefaultCores  int64               `json:"defaultCores"`
	DefaultGPUs   int64               `json:"defaultGPUNum"`
	MemoryFactor  int64               `json:"memoryFactor"`
	RuntimeClass  string              `json:"runtimeClassName"`
}

// Shipped returns the chart's values.
func Shipped() Settings {
	return Settings{
		Count: "nvidia.com/gpu", Memory: "nvidia.com/gpumem", MemoryPercent: "nvidia.com/gpumem-percentage",
		Cores: "nvidia.com/gpucores", Priority: "nvidia.com/priority", DefaultGPUs: 1, MemoryFactor: 1,
	}
}

// Device is a GPU that a node registers. Count is how many containers may share it, and Memory is in MiB.
type Device struct {
	ID      string `json:"id"`
	Count   int32  `json:"count"`
	Memory  int32  `json:"devmem"`
	Cores   int32  `json:"devcore"`
	Type    string `json:"type"`
	NUMA    int32  `json:"numa"`
	Mode    string `json:"mode"`
	Healthy bool   `json:"health"`
}

// MIGMode is that of a GPU which HAMi cuts into MIG instances on demand.
const MIGMode = "mig"

// Devices reads RegisterAnnotation: JSON, or the lists of earlier releases (DecodeNodeDevices, pkg/device).
func Devices(text string) (devices []Device, err error) {
	if strings.HasPrefix(text, "[") {
		err = json.Unmarshal([]byte(text), &devices)
		return devices, err
	}
	for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ':' }) {
		f := strings.Split(entry, ",")
		if len(f) != 7 && len(f) != 9 {
			return nil, fmt.Errorf("a device has %d fields", len(f))
		}
		device := Device{ID: f[0], Type: f[4], Mode: "hami-core", Healthy: f[6] == "true"}
		if len(f) == 9 {
			device.Mode = f[8]
		}
		numbers := strings.Join([]string{f[1], f[2], f[3], f[5]}, " ")
		if _, err := fmt.Sscan(numbers, &device.Count, &device.Memory, &device.Cores, &device.NUMA); err != nil {
			return nil, err
		}
		devices = append(devices, device)
	}
	return devices, nil
}

// Allocation is what one container holds of one GPU.
type Allocation struct {
	ID            string
	Memory, Cores int64
}

// Allocations reads AllocatedAnnotation (DecodePodDevices, pkg/device). It leaves out the entries of init containers,
// which give their shares back, and which only recent releases list.
func Allocations(pod *corev1.Pod) (held []Allocation) {
	text, ok := pod.Annotations[AllocatedAnnotation]
	if !ok {
		return nil
	}
	containers := strings.Split(strings.TrimSuffix(text, ";"), ";")
	if inits := len(pod.Spec.InitContainers); len(containers) == inits+len(pod.Spec.Containers) {
		containers = containers[inits:]
	}
	for entry := range strings.SplitSeq(strings.Join(containers, ":"), ":") {
		if f := strings.Split(entry, ","); len(f) >= 4 {
			memory, _ := strconv.ParseUint(f[2], 10, 31)
			cores, _ := strconv.ParseUint(f[3], 10, 31)
			held = append(held, Allocation{f[0], int64(memory), int64(cores)})
		}
	}
	return held
}
