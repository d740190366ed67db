// Package lws has the fields of leaderworkerset.x-k8s.io/v1, as of LeaderWorkerSet 0.10.
package lws

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// LeaderWorkerSet is a number of groups of pods, each with one leader.
type LeaderWorkerSet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   Spec                 `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// Spec counts groups, not pods.
type Spec struct {
	Replicas             *int32          `json:"replicas,omitzero"`
	LeaderWorkerTemplate Group           `json:"leaderWorkerTemplate,omitzero"`
	RolloutStrategy      RolloutStrategy `json:"rolloutStrategy,omitzero"`
	StartupPolicy        string          `json:"startupPolicy,omitzero"`
	NetworkConfig        *NetworkConfig  `json:"networkConfig,omitzero"`
}

// Group describes the pods of one replica. Size includes the leader.
type Group struct {
	LeaderTemplate       *corev1.PodTemplateSpec        `json:"leaderTemplate,omitzero"`
	WorkerTemplate       corev1.PodTemplateSpec         `json:"workerTemplate,omitzero"`
	Size                 *int32                         `json:"size,omitzero"`
	RestartPolicy        string                         `json:"restartPolicy,omitzero"`
	SubGroupPolicy       *SubGroupPolicy                `json:"subGroupPolicy,omitzero"`
	VolumeClaimTemplates []corev1.PersistentVolumeClaim `json:"volumeClaimTemplates,omitzero"`

	PersistentVolumeClaimRetentionPolicy *ClaimRetentionPolicy `json:"persistentVolumeClaimRetentionPolicy,omitzero"`
}

// ClaimRetentionPolicy is passed on to the StatefulSets.
type ClaimRetentionPolicy = appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy

// SubGroupPolicy divides a group.
type SubGroupPolicy struct {
	SubGroupPolicyType string `json:"subGroupPolicyType,omitzero"`
	SubGroupSize       *int32 `json:"subGroupSize,omitzero"`
}

// RolloutStrategy says how groups are replaced.
type RolloutStrategy struct {
	Type                       string         `json:"type,omitzero"`
	RollingUpdateConfiguration *RollingUpdate `json:"rollingUpdateConfiguration,omitzero"`
}

// RollingUpdate counts groups.
type RollingUpdate struct {
	Partition      *int32              `json:"partition,omitzero"`
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitzero"`
	MaxSurge       *intstr.IntOrString `json:"maxSurge,omitzero"`
}

// NetworkConfig says whether groups share a headless Service.
type NetworkConfig struct {
	SubdomainPolicy string `json:"subdomainPolicy,omitzero"`
}

// With these annotations, each group or each subgroup gets a topology domain to itself.
const (
	ExclusiveAnnotation         = "leaderworkerset.sigs.k8s.io/exclusive-topology"
	SubGroupExclusiveAnnotation = "leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology"
)
