// Package trainer has the fields of trainer.kubeflow.org/v1alpha1, as of Kubeflow Trainer 2.3.
// Fields that only 2.1 and 2.2 have are here too, as clusters still run those.
package trainer

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/willrun/willrun/internal/apis/jobset"
	"github.com/willrun/willrun/internal/apis/volcano"
)

// TrainJob is a runtime's JobSet with a few values changed.
type TrainJob struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   TrainJobSpec         `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// TrainJobSpec has no pod template of its own.
type TrainJobSpec struct {
	RuntimeRef            RuntimeRef     `json:"runtimeRef,omitzero"`
	Initializer           *Initializers  `json:"initializer,omitzero"`
	Trainer               *Trainer       `json:"trainer,omitzero"`
	RuntimePatches        []RuntimePatch `json:"runtimePatches,omitzero"`
	Suspend               *bool          `json:"suspend,omitzero"`
	ActiveDeadlineSeconds *int64         `json:"activeDeadlineSeconds,omitzero"`
	ManagedBy             *string        `json:"managedBy,omitzero"`

	// RuntimePatches took the place of these.
	PodTemplateOverrides []PodTemplateOverride `json:"podTemplateOverrides,omitzero"`
	Labels               map[string]string     `json:"labels,omitzero"`
	Annotations          map[string]string     `json:"annotations,omitzero"`
}

// RuntimeRef names a ClusterTrainingRuntime, unless Kind says otherwise.
type RuntimeRef struct {
	Name     string `json:"name,omitzero"`
	APIGroup string `json:"apiGroup,omitzero"`
	Kind     string `json:"kind,omitzero"`
}

// Initializers fetch what the trainer reads.
type Initializers struct {
	Dataset *Initializer `json:"dataset,omitzero"`
	Model   *Initializer `json:"model,omitzero"`
}

// Initializer is one download.
type Initializer struct {
	StorageURI string                       `json:"storageUri,omitzero"`
	Env        []corev1.EnvVar              `json:"env,omitzero"`
	SecretRef  *corev1.LocalObjectReference `json:"secretRef,omitzero"`
}

// Trainer changes the runtime's container "node".
type Trainer struct {
	Image            string                       `json:"image,omitzero"`
	Command          []string                     `json:"command,omitzero"`
	Args             []string                     `json:"args,omitzero"`
	Env              []corev1.EnvVar              `json:"env,omitzero"`
	NumNodes         *int32                       `json:"numNodes,omitzero"`
	ResourcesPerNode *corev1.ResourceRequirements `json:"resourcesPerNode,omitzero"`
	NumProcPerNode   *intstr.IntOrString          `json:"numProcPerNode,omitzero"`
}

// RuntimePatch is one manager's changes to the runtime.
type RuntimePatch struct {
	Manager             string           `json:"manager,omitzero"`
	Time                *metav1.Time     `json:"time,omitzero"`
	TrainingRuntimeSpec RuntimeSpecPatch `json:"trainingRuntimeSpec,omitzero"`
}

// RuntimeSpecPatch mirrors RuntimeSpec.
type RuntimeSpecPatch struct {
	Template Template[JobSetPatch] `json:"template,omitzero"`
}

// Template is metadata with a spec.
type Template[Spec any] struct {
	Metadata metav1.ObjectMeta `json:"metadata,omitzero"`
	Spec     Spec              `json:"spec,omitzero"`
}

// JobSetPatch mirrors a JobSet's spec.
type JobSetPatch struct {
	ReplicatedJobs []ReplicatedJobPatch `json:"replicatedJobs,omitzero"`
}

// ReplicatedJobPatch changes the replicated job of its name.
type ReplicatedJobPatch struct {
	Name     string             `json:"name,omitzero"`
	Template Template[JobPatch] `json:"template,omitzero"`
}

// JobPatch mirrors a Job's spec.
type JobPatch struct {
	Template Template[PodPatch] `json:"template,omitzero"`
}

// PodTemplateOverride changes the pods of the named replicated jobs.
type PodTemplateOverride struct {
	TargetJobs []corev1.LocalObjectReference `json:"targetJobs,omitzero"`
	Metadata   metav1.ObjectMeta             `json:"metadata,omitzero"`
	Spec       PodPatch                      `json:"spec,omitzero"`
}

// PodPatch is the part of a pod's spec that a TrainJob may change.
type PodPatch struct {
	SchedulerName                 string                        `json:"schedulerName,omitzero"`
	ServiceAccountName            string                        `json:"serviceAccountName,omitzero"`
	Volumes                       []corev1.Volume               `json:"volumes,omitzero"`
	InitContainers                []ContainerPatch              `json:"initContainers,omitzero"`
	Containers                    []ContainerPatch              `json:"containers,omitzero"`
	ImagePullSecrets              []corev1.LocalObjectReference `json:"imagePullSecrets,omitzero"`
	SecurityContext               *corev1.PodSecurityContext    `json:"securityContext,omitzero"`
	NodeSelector                  map[string]string             `json:"nodeSelector,omitzero"`
	Affinity                      *corev1.Affinity              `json:"affinity,omitzero"`
	Tolerations                   []corev1.Toleration           `json:"tolerations,omitzero"`
	SchedulingGates               []corev1.PodSchedulingGate    `json:"schedulingGates,omitzero"`
	TerminationGracePeriodSeconds *int64                        `json:"terminationGracePeriodSeconds,omitzero"`
}

// ContainerPatch changes the container of its name.
type ContainerPatch struct {
	Resources       *corev1.ResourceRequirements `json:"resources,omitzero"`
	Name            string                       `json:"name,omitzero"`
	Env             []corev1.EnvVar              `json:"env,omitzero"`
	VolumeMounts    []corev1.VolumeMount         `json:"volumeMounts,omitzero"`
	SecurityContext *corev1.SecurityContext      `json:"securityContext,omitzero"`
}

// ClusterTrainingRuntime serves every namespace.
type ClusterTrainingRuntime struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec RuntimeSpec `json:"spec,omitzero"`
}

// TrainingRuntime serves its own namespace.
type TrainingRuntime struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec RuntimeSpec `json:"spec,omitzero"`
}

// RuntimeSpec is a JobSet to be filled in.
type RuntimeSpec struct {
	MLPolicy       *MLPolicy             `json:"mlPolicy,omitzero"`
	PodGroupPolicy *PodGroupPolicy       `json:"podGroupPolicy,omitzero"`
	Template       Template[jobset.Spec] `json:"template,omitzero"`
}

// MLPolicy names the framework.
type MLPolicy struct {
	NumNodes *int32       `json:"numNodes,omitzero"`
	Torch    *TorchPolicy `json:"torch,omitzero"`
	MPI      *MPIPolicy   `json:"mpi,omitzero"`
	Flux     *FluxPolicy  `json:"flux,omitzero"`
	JAX      *struct{}    `json:"jax,omitzero"`
	XGBoost  *struct{}    `json:"xgboost,omitzero"`
}

// TorchPolicy has the operator set torchrun's variables.
type TorchPolicy struct {
	EnvInjection   *EnvInjection        `json:"envInjection,omitzero"`
	NumProcPerNode *intstr.IntOrString  `json:"numProcPerNode,omitzero"`
	ElasticPolicy  runtime.RawExtension `json:"elasticPolicy,omitzero"`
}

// EnvInjection gives those variables to more containers.
type EnvInjection struct {
	Targets []EnvTarget `json:"targets,omitzero"`
}

// EnvTarget names containers of one replicated job.
type EnvTarget struct {
	JobName        string   `json:"jobName,omitzero"`
	ContainerNames []string `json:"containerNames,omitzero"`
}

// MPIPolicy has the operator write a hostfile and SSH keys.
type MPIPolicy struct {
	NumProcPerNode    *int32 `json:"numProcPerNode,omitzero"`
	MPIImplementation string `json:"mpiImplementation,omitzero"`
	SSHAuthMountPath  string `json:"sshAuthMountPath,omitzero"`
	RunLauncherAsNode bool   `json:"runLauncherAsNode,omitzero"`
}

// FluxPolicy has the operator install Flux.
type FluxPolicy struct {
	NumProcPerNode *int32 `json:"numProcPerNode,omitzero"`
}

// PodGroupPolicy has the operator make a PodGroup for a gang scheduler.
type PodGroupPolicy struct {
	Coscheduling *Coscheduling `json:"coscheduling,omitzero"`
	Volcano      *Volcano      `json:"volcano,omitzero"`
}

// Coscheduling is for the scheduler plugin of that name.
type Coscheduling struct {
	ScheduleTimeoutSeconds *int32 `json:"scheduleTimeoutSeconds,omitzero"`
}

// Volcano is for Volcano's scheduler.
type Volcano struct {
	NetworkTopology *volcano.NetworkTopology `json:"networkTopology,omitzero"`
}
