package cloudpools

// GKECluster is a Cluster of container.googleapis.com/v1.
type GKECluster struct {
	Name      string   `json:"name"`
	Locations []string `json:"locations"`
	Autopilot struct {
		Enabled bool `json:"enabled"`
	} `json:"autopilot"`
	Autoscaling GKEClusterAutoscaling `json:"autoscaling"`
	NodePools   []GKENodePool         `json:"nodePools"`
}

// GKEClusterAutoscaling says whether GKE creates node pools, and up to which size of the cluster.
type GKEClusterAutoscaling struct {
	EnableNodeAutoprovisioning bool               `json:"enableNodeAutoprovisioning"`
	AutoprovisioningLocations  []string           `json:"autoprovisioningLocations"`
	ResourceLimits             []GKEResourceLimit `json:"resourceLimits"`
	DefaultComputeClassConfig  struct {
		Enabled bool `json:"enabled"`
	} `json:"defaultComputeClassConfig"`
}

// GKEResourceLimit bounds "cpu" in cores, "memory" in GB, or an accelerator such as "nvidia-l4".
type GKEResourceLimit struct {
	ResourceType string `json:"resourceType"`
	Maximum      Number `json:"maximum"`
}

// GKENodePool is a NodePool of container.googleapis.com/v1.
type GKENodePool struct {
	Name     string `json:"name"`
	SelfLink string `json:"selfLink"`
	Status   string `json:"status"`
	// Locations are its zones. It has an instance group in each.
	Locations         []string      `json:"locations"`
	InstanceGroupURLs []string      `json:"instanceGroupUrls"`
	Config            GKENodeConfig `json:"config"`
	Autoscaling       struct {
		Enabled         bool `json:"enabled"`
		Autoprovisioned bool `json:"autoprovisioned"`
		// MaxNodeCount is for each zone. A pool has either that or TotalMaxNodeCount.
		MaxNodeCount      Number `json:"maxNodeCount"`
		TotalMaxNodeCount Number `json:"totalMaxNodeCount"`
	} `json:"autoscaling"`
	MaxPodsConstraint struct {
		MaxPodsPerNode Number `json:"maxPodsPerNode"`
	} `json:"maxPodsConstraint"`
	PlacementPolicy struct {
		TPUTopology string `json:"tpuTopology"`
	} `json:"placementPolicy"`
	QueuedProvisioning struct {
		Enabled bool `json:"enabled"`
	} `json:"queuedProvisioning"`
}

// GKENodeConfig is what each node of a pool is like.
type GKENodeConfig struct {
	MachineType  string           `json:"machineType"`
	ImageType    string           `json:"imageType"`
	DiskSizeGB   Number           `json:"diskSizeGb"`
	Labels       Labels           `json:"labels"`
	Taints       Taints           `json:"taints"`
	Accelerators []GKEAccelerator `json:"accelerators"`
	Spot         bool             `json:"spot"`
	Preemptible  bool             `json:"preemptible"`
	FlexStart    bool             `json:"flexStart"`
	Sandbox      Given            `json:"sandboxConfig"`
	// Either of these puts ephemeral storage on local SSDs. The second is the beta API's.
	EphemeralSSDs     Given `json:"ephemeralStorageLocalSsdConfig"`
	BetaEphemeralSSDs Given `json:"ephemeralStorageConfig"`
}

// GKEAccelerator is the GPUs of a node.
type GKEAccelerator struct {
	Type          string `json:"acceleratorType"`
	Count         Number `json:"acceleratorCount"`
	PartitionSize string `json:"gpuPartitionSize"`
	Sharing       struct {
		Strategy   string `json:"gpuSharingStrategy"`
		MaxClients Number `json:"maxSharedClientsPerGpu"`
	} `json:"gpuSharingConfig"`
}
