package validator

import "k8s.io/apimachinery/pkg/util/intstr"

// Operand is one of the DaemonSets that the operator runs.
type Operand struct {
	Switch
	Pod
}

// KernelModule is a container of the driver's pod that builds and loads one more module.
type KernelModule struct {
	Switch
	Container
}

// ConfigMapRef names a ConfigMap in the operator's namespace.
type ConfigMapRef struct {
	Name string `json:"name,omitempty"`
}

// ConfigChoice names a ConfigMap, and the key in it that applies to nodes which choose none.
type ConfigChoice struct {
	Name    string `json:"name,omitempty"`
	Default string `json:"default,omitempty"`
}

// Driver configures the driver's DaemonSet.
type Driver struct {
	Operand
	UseNvidiaDriverCRD   bool          `json:"useNvidiaDriverCRD,omitzero"`
	UsePrecompiled       bool          `json:"usePrecompiled,omitzero"`
	UseOpenKernelModules bool          `json:"useOpenKernelModules,omitzero"`
	KernelModuleType     string        `json:"kernelModuleType,omitempty"`
	KernelModuleConfig   ConfigMapRef  `json:"kernelModuleConfig,omitzero"`
	CertConfig           ConfigMapRef  `json:"certConfig,omitzero"`
	SecretEnv            string        `json:"secretEnv,omitempty"`
	Manager              DriverManager `json:"manager,omitzero"`
	StartupProbe         Probe         `json:"startupProbe,omitzero"`
	LivenessProbe        Probe         `json:"livenessProbe,omitzero"`
	ReadinessProbe       Probe         `json:"readinessProbe,omitzero"`
	UpgradePolicy        UpgradePolicy `json:"upgradePolicy,omitzero"`
	RDMA                 struct {
		Switch
		UseHostMOFED bool `json:"useHostMofed,omitzero"`
	} `json:"rdma,omitzero"`
	RepoConfig struct {
		ConfigMapName string `json:"configMapName,omitempty"`
	} `json:"repoConfig,omitzero"`
	LicensingConfig struct {
		ConfigMapName string `json:"configMapName,omitempty"`
		SecretName    string `json:"secretName,omitempty"`
		NLSEnabled    *bool  `json:"nlsEnabled,omitempty"`
	} `json:"licensingConfig,omitzero"`
	VirtualTopology struct {
		Config string `json:"config,omitempty"`
	} `json:"virtualTopology,omitzero"`
}

// DriverManager is the init container that clears a node for a new driver.
type DriverManager struct {
	ImageSpec
	Env []EnvVar `json:"env,omitempty"`
}

// Probe holds the timings of a probe.
type Probe struct {
	InitialDelaySeconds *int32 `json:"initialDelaySeconds,omitempty"`
	TimeoutSeconds      *int32 `json:"timeoutSeconds,omitempty"`
	PeriodSeconds       *int32 `json:"periodSeconds,omitempty"`
	SuccessThreshold    *int32 `json:"successThreshold,omitempty"`
	FailureThreshold    *int32 `json:"failureThreshold,omitempty"`
}

// UpgradePolicy says how nodes are taken through a driver upgrade.
type UpgradePolicy struct {
	AutoUpgrade         bool                `json:"autoUpgrade,omitzero"`
	MaxParallelUpgrades *int64              `json:"maxParallelUpgrades,omitempty"`
	MaxUnavailable      *intstr.IntOrString `json:"maxUnavailable,omitempty"`
	PodDeletion         PodDeletion         `json:"podDeletion,omitzero"`
	Drain               struct {
		PodDeletion
		Enable      bool   `json:"enable,omitzero"`
		PodSelector string `json:"podSelector,omitempty"`
	} `json:"drain,omitzero"`
	WaitForCompletion struct {
		PodSelector    string `json:"podSelector,omitempty"`
		TimeoutSeconds *int64 `json:"timeoutSeconds,omitempty"`
	} `json:"waitForCompletion,omitzero"`
}

// PodDeletion says how pods are removed for an upgrade.
type PodDeletion struct {
	Force          bool   `json:"force,omitzero"`
	DeleteEmptyDir bool   `json:"deleteEmptyDir,omitzero"`
	TimeoutSeconds *int64 `json:"timeoutSeconds,omitempty"`
}

// Toolkit configures the container toolkit.
type Toolkit struct {
	Operand
	InstallDir string `json:"installDir,omitempty"`
}

// DevicePlugin configures the device plugin.
type DevicePlugin struct {
	Operand
	Config ConfigChoice `json:"config,omitzero"`
	MPS    struct {
		Root string `json:"root,omitempty"`
	} `json:"mps,omitzero"`
}

// DCGM configures the standalone DCGM engine.
type DCGM struct {
	Operand
	HostPort int32 `json:"hostPort,omitzero"`
}

// DCGMExporter configures the GPU metrics exporter.
type DCGMExporter struct {
	Operand
	Annotations            map[string]string `json:"annotations,omitempty"`
	Config                 ConfigMapRef      `json:"config,omitzero"`
	HostPID                bool              `json:"hostPID,omitzero"`
	EnablePodLabels        bool              `json:"enablePodLabels,omitzero"`
	EnablePodUID           bool              `json:"enablePodUID,omitzero"`
	PodLabelAllowlistRegex []string          `json:"podLabelAllowlistRegex,omitempty"`
	ServiceMonitor         ServiceMonitor    `json:"serviceMonitor,omitzero"`
	HPCJobMapping          struct {
		Switch
		Directory string `json:"directory,omitempty"`
	} `json:"hpcJobMapping,omitzero"`
	Service struct {
		Type                  string `json:"type,omitempty"`
		InternalTrafficPolicy string `json:"internalTrafficPolicy,omitempty"`
	} `json:"service,omitzero"`
}

// ServiceMonitor configures scraping by the Prometheus operator.
type ServiceMonitor struct {
	Switch
	Interval         string            `json:"interval,omitempty"`
	ScrapeTimeout    string            `json:"scrapeTimeout,omitempty"`
	HonorLabels      bool              `json:"honorLabels,omitzero"`
	AdditionalLabels map[string]string `json:"additionalLabels,omitempty"`
	Relabelings      []Relabeling      `json:"relabelings,omitempty"`
}

// Relabeling is a Prometheus relabelling step.
type Relabeling struct {
	Action       string   `json:"action,omitempty"`
	SourceLabels []string `json:"sourceLabels,omitempty"`
	Separator    *string  `json:"separator,omitempty"`
	TargetLabel  string   `json:"targetLabel,omitempty"`
	Regex        string   `json:"regex,omitempty"`
	Modulus      uint64   `json:"modulus,omitzero"`
	Replacement  *string  `json:"replacement,omitempty"`
}

// MIGManager configures what partitions GPUs.
type MIGManager struct {
	Operand
	Config           ConfigChoice `json:"config,omitzero"`
	GPUClientsConfig ConfigMapRef `json:"gpuClientsConfig,omitzero"`
}

// CCManager configures confidential computing.
type CCManager struct {
	Operand
	DefaultMode string `json:"defaultMode,omitempty"`
}

// VFIOManager configures what binds GPUs for passing through.
type VFIOManager struct {
	Operand
	DriverManager DriverManager `json:"driverManager,omitzero"`
}

// VGPUManager configures the host driver for virtual GPUs.
type VGPUManager struct {
	Operand
	DriverManager      DriverManager `json:"driverManager,omitzero"`
	KernelModuleConfig ConfigMapRef  `json:"kernelModuleConfig,omitzero"`
}

// VGPUDeviceManager configures what creates virtual GPUs.
type VGPUDeviceManager struct {
	Operand
	Config ConfigChoice `json:"config,omitzero"`
}

// KataManager is still accepted, and no longer deployed.
type KataManager struct {
	Operand
	Config struct {
		ArtifactsDir   string             `json:"artifactsDir,omitempty"`
		RuntimeClasses []KataRuntimeClass `json:"runtimeClasses,omitempty"`
	} `json:"config,omitzero"`
}

// KataRuntimeClass is a runtime class that the Kata manager once installed.
type KataRuntimeClass struct {
	Name         string            `json:"name"`
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	Artifacts    struct {
		URL        string `json:"url"`
		PullSecret string `json:"pullSecret,omitempty"`
	} `json:"artifacts"`
}
