package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// KueueSettings are parts of Kueue's own Configuration, which no object shows. The names are Kueue's.
type KueueSettings struct {
	// ManageJobsWithoutQueueName holds back jobs that name no queue.
	ManageJobsWithoutQueueName bool `json:"manageJobsWithoutQueueName,omitempty"`
	// ManagedJobsNamespaceSelector picks the namespaces that Kueue looks at.
	// Unset, jobs that name no queue are left alone in kube-system and kueue-system.
	ManagedJobsNamespaceSelector *metav1.LabelSelector `json:"managedJobsNamespaceSelector,omitempty"`
	// Frameworks are Kueue's integrations.frameworks, such as batch/job. Unset, it queues every kind that it can.
	Frameworks []string `json:"frameworks,omitempty"`
	// FairSharing says that Kueue preempts by fair share. Unset, a ClusterQueue's status tells.
	FairSharing *bool `json:"fairSharing,omitempty"`
	// PreemptionStrategies are those of fair sharing. Unset, both apply.
	// +kubebuilder:validation:items:Enum=LessThanOrEqualToFinalShare;LessThanInitialShare
	PreemptionStrategies []string `json:"preemptionStrategies,omitempty"`
	// EveryJobIsGang takes the pods of every queued Job to need each other. It is no setting of Kueue's own.
	EveryJobIsGang bool `json:"everyJobIsGang,omitempty"`
	// Resources says how requests become quota.
	Resources KueueResources `json:"resources,omitempty"`
}

// KueueResources says how Kueue turns a pod's requests into quota.
type KueueResources struct {
	// ExcludeResourcePrefixes name resources that take no quota.
	ExcludeResourcePrefixes []string `json:"excludeResourcePrefixes,omitempty"`
	// Transformations charge one resource as others.
	Transformations []KueueTransformation `json:"transformations,omitempty"`
	// QuotaCheckStrategy is IgnoreUndeclared where a resource that a queue does not cover is free.
	// +kubebuilder:validation:Enum=BlockUndeclared;IgnoreUndeclared
	QuotaCheckStrategy string `json:"quotaCheckStrategy,omitempty"`
	// DeviceClassMappings charge the devices of DRA claims as resources.
	DeviceClassMappings []KueueDeviceClassMapping `json:"deviceClassMappings,omitempty"`
}

// KueueDeviceClassMapping charges one of the resource Name for each device of some DeviceClasses.
type KueueDeviceClassMapping struct {
	Name             corev1.ResourceName `json:"name"`
	DeviceClassNames []string            `json:"deviceClassNames"`
	// Sources, where set, charge what a device draws from a counter instead.
	Sources []KueueDeviceSource `json:"sources,omitempty"`
}

// KueueDeviceSource is one thing that a device is charged by.
type KueueDeviceSource struct {
	// Counter is unset for a source of another kind, which gives the verdict unknown.
	Counter *KueueCounterSource `json:"counter,omitempty"`
}

// KueueCounterSource names a counter of a driver's partitionable devices.
type KueueCounterSource struct {
	Name   string `json:"name"`
	Driver string `json:"driver"`
	// DeviceSelector picks the devices that it applies to.
	DeviceSelector resourcev1.DeviceSelector `json:"deviceSelector,omitzero"`
}

// KueueTransformation charges Outputs for each unit of Input.
type KueueTransformation struct {
	Input corev1.ResourceName `json:"input"`
	// Strategy is Replace where the input itself takes no quota.
	// +kubebuilder:validation:Enum=Retain;Replace
	Strategy string `json:"strategy,omitempty"`
	// MultiplyBy names a resource whose request multiplies the input's.
	MultiplyBy corev1.ResourceName `json:"multiplyBy,omitempty"`
	Outputs    corev1.ResourceList `json:"outputs,omitempty"`
}
