// Package kubeflow has the fields of the kubeflow.org jobs, as of training-operator 1.9 and mpi-operator 0.8.
package kubeflow

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Roles holds a job's pods by role: Master, Worker and the like.
type Roles map[string]*Role

// Role is a number of identical pods. Its RestartPolicy replaces the template's.
type Role struct {
	Replicas      *int32                 `json:"replicas,omitzero"`
	Template      corev1.PodTemplateSpec `json:"template,omitzero"`
	RestartPolicy string                 `json:"restartPolicy,omitzero"`
}

// RunPolicy is the same in every kind.
type RunPolicy struct {
	CleanPodPolicy          string            `json:"cleanPodPolicy,omitzero"`
	TTLSecondsAfterFinished *int32            `json:"ttlSecondsAfterFinished,omitzero"`
	ActiveDeadlineSeconds   *int64            `json:"activeDeadlineSeconds,omitzero"`
	BackoffLimit            *int32            `json:"backoffLimit,omitzero"`
	SchedulingPolicy        *SchedulingPolicy `json:"schedulingPolicy,omitzero"`
	Suspend                 *bool             `json:"suspend,omitzero"`
	ManagedBy               *string           `json:"managedBy,omitzero"`
}

// SchedulingPolicy is passed to a gang scheduler, where the operator is set up with one.
type SchedulingPolicy struct {
	MinAvailable           *int32              `json:"minAvailable,omitzero"`
	Queue                  string              `json:"queue,omitzero"`
	MinResources           corev1.ResourceList `json:"minResources,omitzero"`
	PriorityClass          string              `json:"priorityClass,omitzero"`
	ScheduleTimeoutSeconds *int32              `json:"scheduleTimeoutSeconds,omitzero"`
}

// PyTorchJob runs torch.distributed.
type PyTorchJob struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   PyTorchJobSpec       `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// PyTorchJobSpec takes NprocPerNode as a number in a string, or as "auto", "cpu" or "gpu".
type PyTorchJobSpec struct {
	RunPolicy           RunPolicy             `json:"runPolicy,omitzero"`
	ElasticPolicy       *PyTorchElasticPolicy `json:"elasticPolicy,omitzero"`
	PyTorchReplicaSpecs Roles                 `json:"pytorchReplicaSpecs,omitzero"`
	NprocPerNode        *string               `json:"nprocPerNode,omitzero"`
}

// ElasticPolicy lets a job run with fewer or more pods.
type ElasticPolicy struct {
	MinReplicas *int32                     `json:"minReplicas,omitzero"`
	MaxReplicas *int32                     `json:"maxReplicas,omitzero"`
	MaxRestarts *int32                     `json:"maxRestarts,omitzero"`
	Metrics     []autoscalingv2.MetricSpec `json:"metrics,omitzero"`
}

// PyTorchElasticPolicy adds torchrun's rendezvous settings.
type PyTorchElasticPolicy struct {
	ElasticPolicy `json:",inline"`

	RdzvBackend  string              `json:"rdzvBackend,omitzero"`
	RdzvPort     *int32              `json:"rdzvPort,omitzero"`
	RdzvHost     string              `json:"rdzvHost,omitzero"`
	RdzvID       string              `json:"rdzvId,omitzero"`
	RdzvConf     []RendezvousSetting `json:"rdzvConf,omitzero"`
	Standalone   *bool               `json:"standalone,omitzero"`
	NProcPerNode *int32              `json:"nProcPerNode,omitzero"`
}

// RendezvousSetting is one pair of torchrun's --rdzv-conf.
type RendezvousSetting struct {
	Key   string `json:"key,omitzero"`
	Value string `json:"value,omitzero"`
}

// TFJob runs TensorFlow.
type TFJob struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   TFJobSpec            `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// TFJobSpec takes roles of any name.
type TFJobSpec struct {
	RunPolicy           RunPolicy `json:"runPolicy,omitzero"`
	SuccessPolicy       string    `json:"successPolicy,omitzero"`
	TFReplicaSpecs      Roles     `json:"tfReplicaSpecs,omitzero"`
	EnableDynamicWorker bool      `json:"enableDynamicWorker,omitzero"`
}

// JAXJob runs JAX.
type JAXJob struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   JAXJobSpec           `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// JAXJobSpec has workers alone.
type JAXJobSpec struct {
	RunPolicy       RunPolicy `json:"runPolicy,omitzero"`
	JAXReplicaSpecs Roles     `json:"jaxReplicaSpecs,omitzero"`
}

// XGBoostJob runs XGBoost.
type XGBoostJob struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   XGBoostJobSpec       `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// XGBoostJobSpec must have a master.
type XGBoostJobSpec struct {
	RunPolicy       RunPolicy `json:"runPolicy,omitzero"`
	XGBReplicaSpecs Roles     `json:"xgbReplicaSpecs,omitzero"`
}

// PaddleJob runs PaddlePaddle.
type PaddleJob struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   PaddleJobSpec        `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// PaddleJobSpec has a master, workers or both.
type PaddleJobSpec struct {
	RunPolicy          RunPolicy      `json:"runPolicy,omitzero"`
	ElasticPolicy      *ElasticPolicy `json:"elasticPolicy,omitzero"`
	PaddleReplicaSpecs Roles          `json:"paddleReplicaSpecs,omitzero"`
}

// MPIJob is mpi-operator's kubeflow.org/v2beta1.
type MPIJob struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   MPIJobSpec           `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// MPIJobSpec has a launcher that reaches the workers by SSH.
type MPIJobSpec struct {
	SlotsPerWorker         *int32    `json:"slotsPerWorker,omitzero"`
	RunLauncherAsWorker    bool      `json:"runLauncherAsWorker,omitzero"`
	RunPolicy              RunPolicy `json:"runPolicy,omitzero"`
	MPIReplicaSpecs        Roles     `json:"mpiReplicaSpecs,omitzero"`
	SSHAuthMountPath       string    `json:"sshAuthMountPath,omitzero"`
	LauncherCreationPolicy string    `json:"launcherCreationPolicy,omitzero"`
	MPIImplementation      string    `json:"mpiImplementation,omitzero"`
}

// MPIJobV1 is training-operator's kubeflow.org/v1 MPIJob.
type MPIJobV1 struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   MPIJobV1Spec         `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// MPIJobV1Spec has a launcher that reaches the workers by kubectl exec.
type MPIJobV1Spec struct {
	SlotsPerWorker  *int32    `json:"slotsPerWorker,omitzero"`
	CleanPodPolicy  string    `json:"cleanPodPolicy,omitzero"`
	MPIReplicaSpecs Roles     `json:"mpiReplicaSpecs,omitzero"`
	MainContainer   string    `json:"mainContainer,omitzero"`
	RunPolicy       RunPolicy `json:"runPolicy,omitzero"`
}
