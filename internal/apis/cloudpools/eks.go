package cloudpools

// EKSNodegroup is a Nodegroup of the EKS API, which has only managed ones.
type EKSNodegroup struct {
	Name          string `json:"nodegroupName"`
	ClusterName   string `json:"clusterName"`
	Status        string `json:"status"`
	ScalingConfig struct {
		DesiredSize Number `json:"desiredSize"`
		MaxSize     Number `json:"maxSize"`
	} `json:"scalingConfig"`
	Resources struct {
		AutoScalingGroups []struct {
			Name string `json:"name"`
		} `json:"autoScalingGroups"`
	} `json:"resources"`

	// With a LaunchTemplate there is no DiskSize, and there may be no InstanceTypes.
	LaunchTemplate Given          `json:"launchTemplate"`
	InstanceTypes  []string       `json:"instanceTypes"`
	DiskSize       Number         `json:"diskSize"`
	CapacityType   string         `json:"capacityType"`
	AMIType        string         `json:"amiType"`
	Labels         Labels         `json:"labels"`
	Taints         Taints         `json:"taints"`
	Tags           AutoscalerTags `json:"tags"`
}

// EksctlConfig is a ClusterConfig of eksctl.io/v1alpha5.
type EksctlConfig struct {
	Metadata struct {
		Name string `json:"name"`
	} `json:"metadata"`
	NodeGroups        []EksctlGroup `json:"nodeGroups"`
	ManagedNodeGroups []EksctlGroup `json:"managedNodeGroups"`
	Karpenter         Given         `json:"karpenter"`
	AutoModeConfig    struct {
		Enabled bool `json:"enabled"`
	} `json:"autoModeConfig"`
	IAM struct {
		ServiceAccounts         []EksctlIdentity `json:"serviceAccounts"`
		PodIdentityAssociations []EksctlIdentity `json:"podIdentityAssociations"`
	} `json:"iam"`
}

// EksctlIdentity is a role that eksctl makes for pods.
type EksctlIdentity struct {
	WellKnownPolicies EksctlPolicies `json:"wellKnownPolicies"`
}

// EksctlPolicies are permissions that eksctl knows by name.
type EksctlPolicies struct {
	AutoScaler bool `json:"autoScaler"`
}

// EksctlGroup is a NodeGroup or a ManagedNodeGroup.
type EksctlGroup struct {
	Managed bool   `json:"-"`
	Name    string `json:"name"`

	DesiredCapacity *Number `json:"desiredCapacity"`
	MinSize         *Number `json:"minSize"`
	MaxSize         *Number `json:"maxSize"`

	InstanceType          string   `json:"instanceType"`
	InstanceTypes         []string `json:"instanceTypes"`
	InstancesDistribution struct {
		InstanceTypes []string `json:"instanceTypes"`
	} `json:"instancesDistribution"`
	InstanceSelector      Given    `json:"instanceSelector"`
	InstanceMarketOptions Given    `json:"instanceMarketOptions"`
	Spot                  bool     `json:"spot"`
	AvailabilityZones     []string `json:"availabilityZones"`
	AMIFamily             string   `json:"amiFamily"`
	VolumeSize            Number   `json:"volumeSize"`
	MaxPodsPerNode        Number   `json:"maxPodsPerNode"`

	Labels           Labels         `json:"labels"`
	Taints           Taints         `json:"taints"`
	Tags             AutoscalerTags `json:"tags"`
	PropagateASGTags bool           `json:"propagateASGTags"`
	IAM              struct {
		WithAddonPolicies EksctlPolicies `json:"withAddonPolicies"`
	} `json:"iam"`

	// Each of these can change a node's labels and what it reserves.
	LaunchTemplate           Given `json:"launchTemplate"`
	PreBootstrapCommands     Given `json:"preBootstrapCommands"`
	OverrideBootstrapCommand Given `json:"overrideBootstrapCommand"`
	KubeletExtraConfig       Given `json:"kubeletExtraConfig"`
	Bottlerocket             Given `json:"bottlerocket"`
}

// Discovered reports whether the group is tagged for the autoscaler.
func (g EksctlGroup) Discovered() bool {
	return g.IAM.WithAddonPolicies.AutoScaler || g.Tags.Discovered()
}
