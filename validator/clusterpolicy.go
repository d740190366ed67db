package validator

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ClusterPolicy is the nvidia.com/v1 object that configures the GPU Operator.
type ClusterPolicy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   Spec   `json:"spec"`
	Status Status `json:"status,omitzero"`
}

// Spec has every field of the CRD. The API server demands the first nine keys, though each may be empty.
//
// Mirrors ClusterPolicySpec, github.com/NVIDIA/gpu-operator@v26.7.0 api/nvidia/v1/clusterpolicy_types.go.
type Spec struct {
	Operator           Operator     `json:"operator"`
	DaemonSets         DaemonSets   `json:"daemonsets"`
	Driver             Driver       `json:"driver"`
	Toolkit            Toolkit      `json:"toolkit"`
	DevicePlugin       DevicePlugin `json:"devicePlugin"`
	DCGM               DCGM         `json:"dcgm"`
	DCGMExporter       DCGMExporter `json:"dcgmExporter"`
	GFD                Operand      `json:"gfd"`
	NodeStatusExporter Operand      `json:"nodeStatusExporter"`

	Validator  Validator    `json:"validator,omitzero"`
	HostPaths  HostPaths    `json:"hostPaths,omitzero"`
	CDI        CDI          `json:"cdi,omitzero"`
	MIG        MIG          `json:"mig,omitzero"`
	MIGManager MIGManager   `json:"migManager,omitzero"`
	GDS        KernelModule `json:"gds,omitzero"`
	GDRCopy    KernelModule `json:"gdrcopy,omitzero"`
	PSA        Switch       `json:"psa,omitzero"`
	PSP        Switch       `json:"psp,omitzero"`

	SandboxWorkloads        SandboxWorkloads  `json:"sandboxWorkloads,omitzero"`
	SandboxDevicePlugin     Operand           `json:"sandboxDevicePlugin,omitzero"`
	KataSandboxDevicePlugin Operand           `json:"kataSandboxDevicePlugin,omitzero"`
	KataManager             KataManager       `json:"kataManager,omitzero"`
	CCManager               CCManager         `json:"ccManager,omitzero"`
	VFIOManager             VFIOManager       `json:"vfioManager,omitzero"`
	VGPUManager             VGPUManager       `json:"vgpuManager,omitzero"`
	VGPUDeviceManager       VGPUDeviceManager `json:"vgpuDeviceManager,omitzero"`
}

// Status is what the operator reports.
type Status struct {
	State      string             `json:"state,omitempty"`
	Namespace  string             `json:"namespace,omitempty"`
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// Switch is an enabled field. Whether its absence means on or off depends on what it switches.
type Switch struct {
	Enabled *bool `json:"enabled,omitempty"`
}

// On reports whether enabled is true. It suits what is off by default.
func (s Switch) On() bool { return s.Enabled != nil && *s.Enabled }

// Off reports whether enabled is false. It suits what is on by default.
func (s Switch) Off() bool { return s.Enabled != nil && !*s.Enabled }

// EnvVar is an environment variable. Unlike a pod's, it has no valueFrom.
type EnvVar struct {
	Name  string `json:"name"`
	Value string `json:"value,omitempty"`
}

// Resources are a container's requests and limits.
type Resources struct {
	Limits   corev1.ResourceList `json:"limits,omitempty"`
	Requests corev1.ResourceList `json:"requests,omitempty"`
}

// Container is what a policy can say of any container.
type Container struct {
	ImageSpec
	Args []string `json:"args,omitempty"`
	Env  []EnvVar `json:"env,omitempty"`
}

// Pod is what a policy can say of any DaemonSet's pods.
type Pod struct {
	Container
	Resources   *Resources `json:"resources,omitempty"`
	HostNetwork bool       `json:"hostNetwork,omitzero"`
}

// Validator configures both validator DaemonSets. Its own env and args reach only the container that sleeps
// once all validations have passed.
type Validator struct {
	Pod
	Driver      Validation `json:"driver,omitzero"`
	Toolkit     Validation `json:"toolkit,omitzero"`
	CUDA        Validation `json:"cuda,omitzero"`
	Plugin      Validation `json:"plugin,omitzero"`
	VFIOPCI     Validation `json:"vfioPCI,omitzero"`
	VGPUManager Validation `json:"vgpuManager,omitzero"`
	VGPUDevices Validation `json:"vgpuDevices,omitzero"`
}

// Validation configures the init container of one component.
type Validation struct {
	Env []EnvVar `json:"env,omitempty"`
}

// Operator holds the settings of the operator itself.
type Operator struct {
	RuntimeClass        string            `json:"runtimeClass,omitempty"`
	DefaultRuntime      string            `json:"defaultRuntime,omitempty"`
	InitContainer       ImageSpec         `json:"initContainer,omitzero"`
	Labels              map[string]string `json:"labels,omitempty"`
	Annotations         map[string]string `json:"annotations,omitempty"`
	UseOCPDriverToolkit bool              `json:"use_ocp_driver_toolkit,omitzero"`
	Metrics             struct {
		ServiceMonitor ServiceMonitor `json:"serviceMonitor,omitzero"`
	} `json:"metrics,omitzero"`
}

// DaemonSets holds what all of the operator's DaemonSets share.
type DaemonSets struct {
	Labels             map[string]string          `json:"labels,omitempty"`
	Annotations        map[string]string          `json:"annotations,omitempty"`
	Tolerations        []corev1.Toleration        `json:"tolerations,omitempty"`
	PriorityClassName  string                     `json:"priorityClassName,omitempty"`
	PodSecurityContext *corev1.PodSecurityContext `json:"podSecurityContext,omitempty"`
	UpdateStrategy     string                     `json:"updateStrategy,omitempty"`
	RollingUpdate      RollingUpdate              `json:"rollingUpdate,omitzero"`
}

// RollingUpdate bounds an update. MaxUnavailable is a string even when it holds a number.
type RollingUpdate struct {
	MaxUnavailable string `json:"maxUnavailable,omitempty"`
}

// HostPaths says where things are on a node.
type HostPaths struct {
	RootFS           string `json:"rootFS,omitempty"`
	DriverInstallDir string `json:"driverInstallDir,omitempty"`
	KubeletRootDir   string `json:"kubeletRootDir,omitempty"`
}

// CDI configures the Container Device Interface, which is on by default.
type CDI struct {
	Switch
	Default          bool `json:"default,omitzero"`
	NRIPluginEnabled bool `json:"nriPluginEnabled,omitzero"`
}

// MIG says how MIG slices are offered: none, single or mixed.
type MIG struct {
	Strategy string `json:"strategy,omitempty"`
}

// SandboxWorkloads turns on the operands for virtual machines.
type SandboxWorkloads struct {
	Switch
	DefaultWorkload string `json:"defaultWorkload,omitempty"`
	Mode            string `json:"mode,omitempty"`
}

// What a node's GPUs are used for: the values of sandboxWorkloads.defaultWorkload and of [WorkloadLabel].
const (
	WorkloadContainer   = "container"
	WorkloadPassthrough = "vm-passthrough"
	WorkloadVGPU        = "vm-vgpu"
)
