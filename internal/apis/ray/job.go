package ray

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// The ways in which a RayJob's entrypoint reaches its cluster. The first is the default.
const (
	K8sJobMode      = "K8sJobMode"
	HTTPMode        = "HTTPMode"
	InteractiveMode = "InteractiveMode"
	SidecarMode     = "SidecarMode"
)

// Job is a RayJob.
type Job struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   JobSpec              `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// JobSpec makes a cluster, or with ClusterSelector uses one that exists.
type JobSpec struct {
	RayClusterSpec            *ClusterSpec            `json:"rayClusterSpec,omitzero"`
	ClusterSelector           map[string]string       `json:"clusterSelector,omitzero"`
	SubmissionMode            string                  `json:"submissionMode,omitzero"`
	SubmitterPodTemplate      *corev1.PodTemplateSpec `json:"submitterPodTemplate,omitzero"`
	SubmitterConfig           *SubmitterConfig        `json:"submitterConfig,omitzero"`
	Entrypoint                string                  `json:"entrypoint,omitzero"`
	EntrypointNumCPUs         float64                 `json:"entrypointNumCpus,omitzero"`
	EntrypointNumGPUs         float64                 `json:"entrypointNumGpus,omitzero"`
	EntrypointResources       string                  `json:"entrypointResources,omitzero"`
	RuntimeEnvYAML            string                  `json:"runtimeEnvYAML,omitzero"`
	JobID                     string                  `json:"jobId,omitzero"`
	Metadata                  map[string]string       `json:"metadata,omitzero"`
	ActiveDeadlineSeconds     *int32                  `json:"activeDeadlineSeconds,omitzero"`
	PreRunningDeadlineSeconds *int32                  `json:"preRunningDeadlineSeconds,omitzero"`
	BackoffLimit              int32                   `json:"backoffLimit,omitzero"`
	ShutdownAfterJobFinishes  bool                    `json:"shutdownAfterJobFinishes,omitzero"`
	TTLSecondsAfterFinished   int32                   `json:"ttlSecondsAfterFinished,omitzero"`
	DeletionStrategy          *DeletionStrategy       `json:"deletionStrategy,omitzero"`
	Suspend                   *bool                   `json:"suspend,omitzero"`
	ManagedBy                 *string                 `json:"managedBy,omitzero"`
}

// SubmitterConfig is for the Job that submits the entrypoint.
type SubmitterConfig struct {
	BackoffLimit *int32 `json:"backoffLimit,omitzero"`
}

// DeletionStrategy says what is removed once the job ends.
type DeletionStrategy struct {
	OnSuccess     *DeletionPolicy `json:"onSuccess,omitzero"`
	OnFailure     *DeletionPolicy `json:"onFailure,omitzero"`
	DeletionRules []DeletionRule  `json:"deletionRules,omitzero"`
}

// DeletionPolicy names what is removed.
type DeletionPolicy struct {
	Policy string `json:"policy,omitzero"`
}

// DeletionRule names what is removed, and when.
type DeletionRule struct {
	Policy    string            `json:"policy,omitzero"`
	Condition DeletionCondition `json:"condition,omitzero"`
}

// DeletionCondition is a state and the time spent in it.
type DeletionCondition struct {
	JobStatus           string `json:"jobStatus,omitzero"`
	JobDeploymentStatus string `json:"jobDeploymentStatus,omitzero"`
	TTLSeconds          int32  `json:"ttlSeconds,omitzero"`
}

// Service is a RayService.
type Service struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   ServiceSpec          `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// ServiceSpec holds Ray Serve's configuration as YAML in a string.
type ServiceSpec struct {
	RayClusterConfig                   ClusterSpec             `json:"rayClusterConfig,omitzero"`
	ServeConfigV2                      string                  `json:"serveConfigV2,omitzero"`
	ServeService                       *corev1.Service         `json:"serveService,omitzero"`
	ExcludeHeadPodFromServeSvc         bool                    `json:"excludeHeadPodFromServeSvc,omitzero"`
	UpgradeStrategy                    *ServiceUpgradeStrategy `json:"upgradeStrategy,omitzero"`
	RayClusterDeletionDelaySeconds     *int32                  `json:"rayClusterDeletionDelaySeconds,omitzero"`
	ServiceUnhealthySecondThreshold    *int32                  `json:"serviceUnhealthySecondThreshold,omitzero"`
	DeploymentUnhealthySecondThreshold *int32                  `json:"deploymentUnhealthySecondThreshold,omitzero"`
	Suspend                            *bool                   `json:"suspend,omitzero"`
	ManagedBy                          *string                 `json:"managedBy,omitzero"`
}

// ServiceUpgradeStrategy says whether a change makes a new cluster.
type ServiceUpgradeStrategy struct {
	Type                  string                 `json:"type,omitzero"`
	ClusterUpgradeOptions *ClusterUpgradeOptions `json:"clusterUpgradeOptions,omitzero"`
}

// ClusterUpgradeOptions move traffic to the new cluster in steps.
type ClusterUpgradeOptions struct {
	MaxSurgePercent  *int32 `json:"maxSurgePercent,omitzero"`
	StepSizePercent  *int32 `json:"stepSizePercent,omitzero"`
	IntervalSeconds  *int32 `json:"intervalSeconds,omitzero"`
	GatewayClassName string `json:"gatewayClassName,omitzero"`
}
