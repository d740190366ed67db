package kinds

import (
	"github.com/willrun/willrun/internal/apis/clusterapi"
	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/apis/provisioning"
)

// autoscalerKinds describe the nodes that a cluster can add. What we read of each is the same in all its versions.
func autoscalerKinds() []*Kind {
	const core, traits = "karpenter.sh", Listed | Partial | ClusterScoped
	list := []*Kind{
		kind[karpenter.NodeClaim](core, "v1", "NodeClaim", "nodeclaims", RetainedFromFile|Partial|ClusterScoped),
		kind[karpenter.NodeOverlay](core, "v1alpha1", "NodeOverlay", "nodeoverlays", traits),
		kind[karpenter.AutoModeNodeClass](karpenter.AutoModeGroup, "v1", "NodeClass", "nodeclasses", traits),
		kind[gke.ComputeClass]("cloud.google.com", "v1", "ComputeClass", "computeclasses", traits),
		kind[gke.WorkloadAllowlist]("auto.gke.io", "v1", "WorkloadAllowlist", "workloadallowlists", traits),
		kind[clusterapi.MachineSet](clusterapi.OpenShiftGroup, "v1beta1", "MachineSet", "machinesets", Listed|Partial|Shared),
		kind[clusterapi.ClusterAutoscaler]("autoscaling.openshift.io", "v1", "ClusterAutoscaler",
			"clusterautoscalers", traits),
		kind[clusterapi.MachineAutoscaler]("autoscaling.openshift.io", "v1beta1", "MachineAutoscaler",
			"machineautoscalers", Listed|Partial|Shared),
	}
	for _, version := range []string{"v1", "v1beta1"} {
		list = append(list,
			kind[karpenter.NodePool](core, version, "NodePool", "nodepools", traits),
			kind[karpenter.EC2NodeClass](karpenter.AWSGroup, version, "EC2NodeClass", "ec2nodeclasses", traits),
			kind[provisioning.Request]("autoscaling.x-k8s.io", version, "ProvisioningRequest", "provisioningrequests",
				Listed|Partial))
	}
	for _, version := range []string{"v1beta2", "v1beta1"} {
		list = append(list, kind[provisioning.Config]("kueue.x-k8s.io", version, "ProvisioningRequestConfig",
			"provisioningrequestconfigs", traits))
	}
	for _, version := range []string{"v1beta1", "v1alpha2"} {
		list = append(list,
			kind[karpenter.AKSNodeClass](karpenter.AzureGroup, version, "AKSNodeClass", "aksnodeclasses", traits))
	}
	for _, version := range []string{"v1beta2", "v1beta1"} {
		list = append(list, kind[clusterapi.MachineDeployment](clusterapi.Group, version, "MachineDeployment",
			"machinedeployments", Listed|Partial|Shared))
	}
	return list
}
