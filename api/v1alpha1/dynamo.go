package v1alpha1

// DynamoSettings are parts of the Dynamo operator's configuration, under the names that it has there.
type DynamoSettings struct {
	Namespace     DynamoNamespace     `json:"namespace,omitzero"`
	GPU           DynamoGPU           `json:"gpu,omitzero"`
	Orchestrators DynamoOrchestrators `json:"orchestrators,omitzero"`
}

// DynamoNamespace says where the operator works.
type DynamoNamespace struct {
	// Restricted is the one namespace that the operator may read. Unset, it is taken as cluster-wide.
	Restricted string `json:"restricted,omitempty"`
}

// DynamoGPU says how the operator learns of GPUs.
type DynamoGPU struct {
	// DiscoveryEnabled says whether the operator reads them from the nodes. Unset, it does.
	DiscoveryEnabled *bool `json:"discoveryEnabled,omitempty"`
}

// DynamoOrchestrators are what the operator can hand a graph's pods to.
type DynamoOrchestrators struct {
	Grove DynamoOrchestrator `json:"grove,omitzero"`
	LWS   DynamoOrchestrator `json:"lws,omitzero"`
}

// DynamoOrchestrator is one of them.
type DynamoOrchestrator struct {
	// Enabled says whether the operator uses it. Unset, it does unless the cluster is known to lack its CRD.
	Enabled *bool `json:"enabled,omitempty"`
}
