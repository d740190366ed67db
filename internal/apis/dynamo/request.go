// Package dynamo holds the types of NVIDIA Dynamo's deployment requests and graph deployments.
// Parts that no rule reads are raw, so that their fields are known and what lies below them passes unchecked.
package dynamo

import (
	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Raw is a part that is kept as JSON.
type Raw = *runtime.RawExtension

// Members returns the members of a raw part. It reports false when the part is there and is no map.
func Members(part Raw) (members map[string]Raw, ok bool) {
	ok = part == nil || json.Unmarshal(part.Raw, &members) == nil
	return members, ok
}

// Request is a v1beta1 DynamoGraphDeploymentRequest: a model and targets, from which a profiling job makes a graph.
type Request struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RequestSpec   `json:"spec"`
	Status RequestStatus `json:"status,omitzero"`
}

// RequestSpec needs only a model.
type RequestSpec struct {
	Model                  string     `json:"model"`
	Backend                *string    `json:"backend,omitempty"`
	Image                  string     `json:"image,omitempty"`
	RuntimeVersionOverride string     `json:"runtimeVersionOverride,omitempty"`
	SearchStrategy         *string    `json:"searchStrategy,omitempty"`
	AutoApply              *bool      `json:"autoApply,omitempty"`
	Hardware               Hardware   `json:"hardware,omitzero"`
	Workload               *Load      `json:"workload,omitempty"`
	SLA                    SLA        `json:"sla,omitzero"`
	ModelCache             ModelCache `json:"modelCache,omitzero"`
	Features               Features   `json:"features,omitzero"`
	Overrides              Overrides  `json:"overrides,omitzero"`
}

// Hardware overrides what the operator would discover from the nodes.
type Hardware struct {
	GPUSKU         *string  `json:"gpuSku,omitempty"`
	VRAMMB         *float64 `json:"vramMb,omitempty"`
	TotalGPUs      *int32   `json:"totalGpus,omitempty"`
	NumGPUsPerNode *int32   `json:"numGpusPerNode,omitempty"`
	Interconnect   string   `json:"interconnect,omitempty"`
	RDMA           *bool    `json:"rdma,omitempty"`
}

// Load is the traffic to plan for.
type Load struct {
	ISL         *int32   `json:"isl,omitempty"`
	OSL         *int32   `json:"osl,omitempty"`
	Concurrency *float64 `json:"concurrency,omitempty"`
	RequestRate *float64 `json:"requestRate,omitempty"`
}

// SLA has the latency targets, in milliseconds.
type SLA struct {
	TTFT             *float64 `json:"ttft,omitempty"`
	ITL              *float64 `json:"itl,omitempty"`
	E2ELatency       *float64 `json:"e2eLatency,omitempty"`
	OptimizationType *string  `json:"optimizationType,omitempty"`
}

// ModelCache is a claim that holds the model's weights.
type ModelCache struct {
	PVCName      string `json:"pvcName,omitempty"`
	PVCModelPath string `json:"pvcModelPath,omitempty"`
	PVCMountPath string `json:"pvcMountPath,omitempty"`
}

// Features are optional parts of the graph to be made.
type Features struct {
	Planner  Raw    `json:"planner,omitempty"`
	Mocker   Switch `json:"mocker,omitzero"`
	KVRouter Switch `json:"kvRouter,omitzero"`
}

// Switch turns a feature on.
type Switch struct {
	Enabled bool `json:"enabled,omitempty"`
}

// Overrides are parts of objects, which cannot be checked as whole ones.
type Overrides struct {
	ProfilingJob Raw `json:"profilingJob,omitempty"`
	DGD          Raw `json:"dgd,omitempty"`
}

// RequestStatus has how far a request has come: in Phase for v1beta1, in State for v1alpha1.
type RequestStatus struct {
	Phase string `json:"phase,omitempty"`
	State string `json:"state,omitempty"`
}

// UnmarshalJSON passes over the rest of a status, which is the operator's.
func (s *RequestStatus) UnmarshalJSON(data []byte) error {
	type plain RequestStatus
	return json.Unmarshal(data, (*plain)(s))
}

// AlphaRequest is a v1alpha1 DynamoGraphDeploymentRequest.
type AlphaRequest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   AlphaRequestSpec `json:"spec"`
	Status RequestStatus    `json:"status,omitzero"`
}

// AlphaRequestSpec leaves targets and hardware to the profiler's free-form config.
type AlphaRequestSpec struct {
	Model               string              `json:"model"`
	Backend             string              `json:"backend"`
	EnableGPUDiscovery  bool                `json:"enableGpuDiscovery,omitempty"`
	UseMocker           bool                `json:"useMocker,omitempty"`
	AutoApply           bool                `json:"autoApply,omitempty"`
	ProfilingConfig     *ProfilingConfig    `json:"profilingConfig,omitempty"`
	DeploymentOverrides DeploymentOverrides `json:"deploymentOverrides,omitzero"`
}

// ProfilingConfig describes the profiling job.
type ProfilingConfig struct {
	ProfilerImage string                      `json:"profilerImage"`
	Config        Raw                         `json:"config,omitempty"`
	ConfigMapRef  *ConfigMapKey               `json:"configMapRef,omitempty"`
	OutputPVC     string                      `json:"outputPVC,omitempty"`
	Resources     corev1.ResourceRequirements `json:"resources,omitzero"`
	Tolerations   []corev1.Toleration         `json:"tolerations,omitempty"`
	NodeSelector  map[string]string           `json:"nodeSelector,omitempty"`
}

// ConfigMapKey names the graph that profiling starts from.
type ConfigMapKey struct {
	Name string `json:"name"`
	Key  string `json:"key,omitempty"`
}

// DeploymentOverrides change the graph to be made.
type DeploymentOverrides struct {
	Name         string            `json:"name,omitempty"`
	Namespace    string            `json:"namespace,omitempty"`
	Labels       map[string]string `json:"labels,omitempty"`
	Annotations  map[string]string `json:"annotations,omitempty"`
	WorkersImage string            `json:"workersImage,omitempty"`
}

// NextRequest is a v1beta2 DynamoGraphDeploymentRequest, whose shape is still changing.
type NextRequest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}
