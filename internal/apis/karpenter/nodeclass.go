package karpenter

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The groups of the providers' node classes, which are also the domains of their labels.
const (
	AWSGroup      = "karpenter.k8s.aws"
	AutoModeGroup = "eks.amazonaws.com"
	AzureGroup    = "karpenter.azure.com"
)

// EC2NodeClass has the settings of Karpenter's AWS provider that change what a node offers.
type EC2NodeClass struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		AMIFamily        string `json:"amiFamily,omitempty"`
		AMISelectorTerms []struct {
			Alias string `json:"alias,omitempty"`
		} `json:"amiSelectorTerms,omitempty"`
		InstanceStorePolicy string               `json:"instanceStorePolicy,omitempty"`
		BlockDeviceMappings []BlockDeviceMapping `json:"blockDeviceMappings,omitempty"`
		Kubelet             *Kubelet             `json:"kubelet,omitempty"`
	} `json:"spec"`
	Status NodeClassStatus `json:"status,omitzero"`
}

// BlockDeviceMapping is one disk of a node.
type BlockDeviceMapping struct {
	DeviceName string `json:"deviceName,omitempty"`
	RootVolume bool   `json:"rootVolume,omitempty"`
	EBS        struct {
		VolumeSize *resource.Quantity `json:"volumeSize,omitempty"`
	} `json:"ebs,omitzero"`
}

// Kubelet has the settings that decide what is allocatable.
type Kubelet struct {
	MaxPods        *int64              `json:"maxPods,omitempty"`
	PodsPerCore    int64               `json:"podsPerCore,omitempty"`
	KubeReserved   corev1.ResourceList `json:"kubeReserved,omitempty"`
	SystemReserved corev1.ResourceList `json:"systemReserved,omitempty"`
	// EvictionHard has a quantity or a percentage for each signal.
	EvictionHard map[string]string `json:"evictionHard,omitempty"`
}

// NodeClassStatus is what a node class on AWS has found.
type NodeClassStatus struct {
	Subnets []struct {
		Zone   string `json:"zone,omitempty"`
		ZoneID string `json:"zoneID,omitempty"`
	} `json:"subnets,omitempty"`
	CapacityReservations []struct {
		ID           string `json:"id,omitempty"`
		InstanceType string `json:"instanceType,omitempty"`
	} `json:"capacityReservations,omitempty"`
}

// AutoModeNodeClass is the NodeClass of EKS Auto Mode.
type AutoModeNodeClass struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		EphemeralStorage struct {
			Size *resource.Quantity `json:"size,omitempty"`
		} `json:"ephemeralStorage,omitzero"`
	} `json:"spec"`
	Status NodeClassStatus `json:"status,omitzero"`
}

// AKSNodeClass has the settings of Karpenter's Azure provider that change what a node offers.
type AKSNodeClass struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		OSDiskSizeGB int64 `json:"osDiskSizeGB,omitempty"`
		MaxPods      int64 `json:"maxPods,omitempty"`
	} `json:"spec"`
}
