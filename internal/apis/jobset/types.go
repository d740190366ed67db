// Package jobset has the fields of jobset.x-k8s.io/v1alpha2, as of JobSet 0.12.
// The operators' own API packages link controller-runtime or OpenAPI tables, which would slow the command's start.
package jobset

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// NameLabel is on every pod of a JobSet, and ReplicatedJobLabel says of which part.
const (
	NameLabel          = "jobset.sigs.k8s.io/jobset-name"
	ReplicatedJobLabel = "jobset.sigs.k8s.io/replicatedjob-name"
)

// JobSet is a group of Jobs that is managed as one.
type JobSet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   Spec                 `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// Spec is also what a training runtime holds.
type Spec struct {
	ReplicatedJobs          []ReplicatedJob     `json:"replicatedJobs,omitzero"`
	Network                 *Network            `json:"network,omitzero"`
	SuccessPolicy           *SuccessPolicy      `json:"successPolicy,omitzero"`
	FailurePolicy           *FailurePolicy      `json:"failurePolicy,omitzero"`
	StartupPolicy           *StartupPolicy      `json:"startupPolicy,omitzero"`
	Suspend                 *bool               `json:"suspend,omitzero"`
	Coordinator             *Coordinator        `json:"coordinator,omitzero"`
	ManagedBy               *string             `json:"managedBy,omitzero"`
	TTLSecondsAfterFinished *int32              `json:"ttlSecondsAfterFinished,omitzero"`
	VolumeClaimPolicies     []VolumeClaimPolicy `json:"volumeClaimPolicies,omitzero"`
}

// ReplicatedJob is a number of identical Jobs.
type ReplicatedJob struct {
	Name      string                  `json:"name,omitzero"`
	GroupName string                  `json:"groupName,omitzero"`
	Template  batchv1.JobTemplateSpec `json:"template,omitzero"`
	Replicas  *int32                  `json:"replicas,omitzero"`
	DependsOn []Dependency            `json:"dependsOn,omitzero"`
}

// Dependency holds a replicated job back until an earlier one is Ready or Complete.
type Dependency struct {
	Name   string `json:"name,omitzero"`
	Status string `json:"status,omitzero"`
}

// Network sets up the headless Service.
type Network struct {
	EnableDNSHostnames       *bool  `json:"enableDNSHostnames,omitzero"`
	Subdomain                string `json:"subdomain,omitzero"`
	PublishNotReadyAddresses *bool  `json:"publishNotReadyAddresses,omitzero"`
}

// SuccessPolicy says which Jobs must finish.
type SuccessPolicy struct {
	Operator             string   `json:"operator,omitzero"`
	TargetReplicatedJobs []string `json:"targetReplicatedJobs,omitzero"`
}

// FailurePolicy says what a failed Job leads to.
type FailurePolicy struct {
	MaxRestarts     int32         `json:"maxRestarts,omitzero"`
	RestartStrategy string        `json:"restartStrategy,omitzero"`
	Rules           []FailureRule `json:"rules,omitzero"`
}

// FailureRule is one case of a FailurePolicy.
type FailureRule struct {
	Name                        string   `json:"name,omitzero"`
	Action                      string   `json:"action,omitzero"`
	OnJobFailureReasons         []string `json:"onJobFailureReasons,omitzero"`
	OnJobFailureMessagePatterns []string `json:"onJobFailureMessagePatterns,omitzero"`
	TargetReplicatedJobs        []string `json:"targetReplicatedJobs,omitzero"`
}

// StartupPolicy is the older way to order replicated jobs.
type StartupPolicy struct {
	StartupPolicyOrder string `json:"startupPolicyOrder,omitzero"`
}

// Coordinator names the pod whose address all others are told.
type Coordinator struct {
	ReplicatedJob string `json:"replicatedJob,omitzero"`
	JobIndex      int    `json:"jobIndex,omitzero"`
	PodIndex      int    `json:"podIndex,omitzero"`
}

// VolumeClaimPolicy makes claims that containers mount without declaring a volume.
type VolumeClaimPolicy struct {
	Templates       []corev1.PersistentVolumeClaim `json:"templates,omitzero"`
	RetentionPolicy *RetentionPolicy               `json:"retentionPolicy,omitzero"`
}

// RetentionPolicy says whether claims outlive the JobSet.
type RetentionPolicy struct {
	WhenDeleted string `json:"whenDeleted,omitzero"`
}
