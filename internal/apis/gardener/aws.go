package gardener

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// AWS is the provider type, and AWSGroup and AWSVersion make the apiVersion of its extension.
const (
	AWS        = "aws"
	AWSGroup   = "aws.provider.extensions.gardener.cloud"
	AWSVersion = "v1alpha1"
)

// WorkerConfig is a pool's providerConfig. It has every field, as the extension refuses unknown ones.
type WorkerConfig struct {
	metav1.TypeMeta `json:",inline"`

	Volume                  VolumeSpeed            `json:"volume,omitzero"`
	DataVolumes             []DataVolumeConfig     `json:"dataVolumes,omitempty"`
	IAMInstanceProfile      *InstanceProfile       `json:"iamInstanceProfile,omitempty"`
	NodeTemplate            *NodeTemplate          `json:"nodeTemplate,omitempty"`
	InstanceMetadataOptions MetadataOptions        `json:"instanceMetadataOptions,omitzero"`
	CPUOptions              CPUOptions             `json:"cpuOptions,omitzero"`
	Placement               Placement              `json:"placement,omitzero"`
	CapacityReservation     CapacityReservation    `json:"capacityReservation,omitzero"`
	NetworkInterfaces       []NetworkInterface     `json:"networkInterfaces,omitempty"`
	InstanceMarketOptions   *InstanceMarketOptions `json:"instanceMarketOptions,omitempty"`
}

// LoneWorkerConfig is a WorkerConfig in a document of its own.
type LoneWorkerConfig struct {
	WorkerConfig      `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
}

// VolumeSpeed tunes an EBS volume. Throughput is in MiB/s.
type VolumeSpeed struct {
	IOPS       *int32 `json:"iops,omitempty"`
	Throughput *int32 `json:"throughput,omitempty"`
}

// DataVolumeConfig tunes the pool's data volume of the same name.
type DataVolumeConfig struct {
	VolumeSpeed `json:",inline"`

	Name       string `json:"name"`
	SnapshotID string `json:"snapshotID,omitempty"`
}

// InstanceProfile names the IAM profile of the nodes. An empty string counts as given.
type InstanceProfile struct {
	Name *string `json:"name,omitempty"`
	ARN  *string `json:"arn,omitempty"`
}

// MetadataOptions guard the instance metadata service.
type MetadataOptions struct {
	HTTPTokens              *string `json:"httpTokens,omitempty"`
	HTTPPutResponseHopLimit *int32  `json:"httpPutResponseHopLimit,omitempty"`
}

// CPUOptions set a machine's cores and threads.
type CPUOptions struct {
	CoreCount      *int32  `json:"coreCount,omitempty"`
	ThreadsPerCore *int32  `json:"threadsPerCore,omitempty"`
	AMDSevSnp      *string `json:"amdSevSnp,omitempty"`
}

// Placement puts machines in a placement group or on a dedicated host.
type Placement struct {
	GroupID         *string `json:"groupId,omitempty"`
	Tenancy         *string `json:"tenancy,omitempty"`
	HostID          *string `json:"hostId,omitempty"`
	PartitionNumber *int64  `json:"partitionNumber,omitempty"`
	Affinity        *string `json:"affinity,omitempty"`
}

// CapacityReservation says which reserved capacity machines use.
type CapacityReservation struct {
	Preference *string `json:"capacityReservationPreference,omitempty"`
	ID         *string `json:"capacityReservationId,omitempty"`
	GroupARN   *string `json:"capacityReservationResourceGroupArn,omitempty"`
}

// NetworkInterface is one interface, or one on each card of a range.
type NetworkInterface struct {
	NetworkCardIndex      *int64      `json:"networkCardIndex,omitempty"`
	NetworkCardIndexRange *IndexRange `json:"networkCardIndexRange,omitempty"`
	DeviceIndex           int64       `json:"deviceIndex,omitempty"`
	Type                  *string     `json:"type,omitempty"`
	Description           *string     `json:"description,omitempty"`
	SubnetID              *string     `json:"subnetID,omitempty"`
}

// IndexRange includes both ends.
type IndexRange struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// InstanceMarketOptions say how machines are bought.
type InstanceMarketOptions struct {
	MarketType string `json:"marketType"`
}

// InfrastructureConfig has the zones in which a Shoot has networks.
type InfrastructureConfig struct {
	Networks struct {
		Zones []struct {
			Name string `json:"name"`
		} `json:"zones"`
	} `json:"networks"`
}

// CloudProfileConfig maps a profile's images to AMIs.
type CloudProfileConfig struct {
	MachineImages []MachineImage `json:"machineImages"`
}

// MachineImage is the versions of one operating system.
type MachineImage struct {
	Name     string         `json:"name"`
	Versions []ImageVersion `json:"versions"`
}

// ImageVersion lists its AMIs either in Regions or, by capabilities, in CapabilityFlavors.
type ImageVersion struct {
	Version           string      `json:"version"`
	Regions           []RegionAMI `json:"regions"`
	CapabilityFlavors []struct {
		Regions      []RegionAMI  `json:"regions"`
		Capabilities Capabilities `json:"capabilities"`
	} `json:"capabilityFlavors"`
}

// RegionAMI says that a region has an AMI.
type RegionAMI struct {
	Name         string `json:"name"`
	Architecture string `json:"architecture"`
}
