package cloudpools

// AKSCluster is a ManagedCluster of Microsoft.ContainerService, as az prints it.
type AKSCluster struct {
	Name                    string        `json:"name"`
	AgentPoolProfiles       []AKSNodePool `json:"agentPoolProfiles"`
	NodeProvisioningProfile struct {
		// Mode is "Auto" where AKS runs Karpenter.
		Mode string `json:"mode"`
	} `json:"nodeProvisioningProfile"`
}

// AKSNodePool is an AgentPool of Microsoft.ContainerService, as az prints it.
type AKSNodePool struct {
	Name              string `json:"name"`
	ID                string `json:"id"`
	Mode              string `json:"mode"`
	ProvisioningState string `json:"provisioningState"`
	PowerState        struct {
		Code string `json:"code"`
	} `json:"powerState"`

	Count             Number `json:"count"`
	EnableAutoScaling bool   `json:"enableAutoScaling"`
	MaxCount          Number `json:"maxCount"`

	// VMSize is empty in a pool with a VirtualMachinesProfile, which has sizes and counts of its own.
	VMSize                 string   `json:"vmSize"`
	VirtualMachinesProfile Given    `json:"virtualMachinesProfile"`
	AvailabilityZones      []string `json:"availabilityZones"`
	ScaleSetPriority       string   `json:"scaleSetPriority"`
	GPUInstanceProfile     string   `json:"gpuInstanceProfile"`
	OSType                 string   `json:"osType"`
	OSDiskSizeGB           Number   `json:"osDiskSizeGB"`
	KubeletDiskType        string   `json:"kubeletDiskType"`
	MaxPods                Number   `json:"maxPods"`
	NodeLabels             Labels   `json:"nodeLabels"`
	NodeTaints             Taints   `json:"nodeTaints"`
}
