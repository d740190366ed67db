package kinds

import (
	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/dynamo"
	"github.com/willrun/willrun/internal/apis/gardener"
)

// platformKinds are those of Gardener and Dynamo, and our own Policy.
func platformKinds() []*Kind {
	const garden, request, graph = "core.gardener.cloud", "DynamoGraphDeploymentRequest", "DynamoGraphDeployment"
	return []*Kind{
		kind[gardener.Shoot](garden, "v1beta1", "Shoot", "shoots", Listed|Partial|Shared),
		kind[gardener.CloudProfile](garden, "v1beta1", "CloudProfile", "cloudprofiles", Listed|Partial|ClusterScoped),
		kind[gardener.NamespacedCloudProfile](garden, "v1beta1", "NamespacedCloudProfile",
			"namespacedcloudprofiles", Listed|Partial|Shared),
		kind[gardener.Worker]("extensions.gardener.cloud", "v1alpha1", "Worker", "workers", Listed|Partial|Shared),
		// No API server serves this one: it is part of a Shoot, and so has neither a name nor a resource.
		kind[gardener.LoneWorkerConfig](gardener.AWSGroup, gardener.AWSVersion, "WorkerConfig", "", ClusterScoped),

		kind[dynamo.Request]("nvidia.com", "v1beta1", request, "dynamographdeploymentrequests", RetainedFromFile|MayBeNewer),
		kind[dynamo.AlphaRequest]("nvidia.com", "v1alpha1", request,
			"dynamographdeploymentrequests", RetainedFromFile|MayBeNewer),
		kind[dynamo.NextRequest]("nvidia.com", "v1beta2", request, "dynamographdeploymentrequests", Partial),
		kind[dynamo.Graph]("nvidia.com", "v1beta1", graph, "dynamographdeployments", Workload|MayBeNewer),
		kind[dynamo.AlphaGraph]("nvidia.com", "v1alpha1", graph, "dynamographdeployments", Workload|MayBeNewer),

		kind[v1alpha1.Policy](v1alpha1.GroupVersion.Group, v1alpha1.GroupVersion.Version, "Policy",
			"policies", Listed|ClusterScoped),
	}
}
