package autoscaler

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// howToShowGroups says what would settle the node groups that the cluster does not show.
// open are the groups of the autoscaler's status that nothing describes.
func howToShowGroups(view *cluster.View, open []groupStatus) string {
	const byPolicy = "list the node pools in the policy, and set poolsComplete"
	command := ""
	switch {
	case view.OpenShift:
		return "add the output of oc get machinesets.machine.openshift.io,machineautoscalers -A -o yaml to the cluster"
	case view.Provider == cloudpools.GKE:
		command = gcloudCommand(view)
	case view.Provider == cloudpools.AKS:
		command = azCommand(view)
	case view.Provider != cloudpools.EKS:
		return byPolicy
	case len(view.Nodes) == 0:
		return "add the cluster's nodes, with --live or a snapshot, or " + byPolicy
	case len(listedGroups(view)) == 0 && view.CloudPools.Provider != "" && strayNodeInCloudPools(view) == "":
		return "use --live or a snapshot, which show the autoscaler's status, or set poolsComplete in the policy"
	case hasSelfManagedGroups(view, open):
		return "add the cluster's eksctl file with --cluster, or " + byPolicy
	default:
		command = awsCommand(view, open)
	}
	return fmt.Sprintf("run `%s > pools.json` and add --cluster pools.json, or %s", command, byPolicy)
}

// argument returns a value as one word of a shell, or a placeholder if it is not known or would be an option.
func argument(value, placeholder string) string {
	if value == "" || strings.HasPrefix(value, "-") {
		return placeholder
	}
	return diag.ShellQuote(value)
}

// gcloudCommand describes the whole cluster, as a list of its pools does not show auto-provisioning.
func gcloudCommand(view *cluster.View) string {
	// Nodes in one zone are most often those of a zonal cluster.
	location, link := cmp.Or(onlyValue(view, corev1.LabelTopologyZone), regionOf(view)), ""
	for _, status := range listedGroups(view) {
		link = status.Name
		if cloudpools.PathValue(link, "zones") != location {
			location = cmp.Or(regionOf(view), location)
		}
	}
	for i := range view.CloudPools.GKE {
		if own := view.CloudPools.GKE[i].SelfLink; own != "" {
			link, location = own, cmp.Or(cloudpools.PathValue(own, "locations"), cloudpools.PathValue(own, "zones"))
		}
	}
	command := fmt.Sprintf("gcloud container clusters describe %s --location %s",
		argument(cmp.Or(view.CloudPools.Cluster, gkeClusterName(view)), "CLUSTER"), argument(location, "LOCATION"))
	if project := cloudpools.PathValue(link, "projects"); project != "" {
		command += " --project " + argument(project, "PROJECT")
	}
	return command + " --format json"
}

// gkeClusterName reads a node's name, gke-CLUSTER-POOL-1a2b3c4d-x7k2, unless that is so long that it may be cut.
func gkeClusterName(view *cluster.View) string {
	const cutAt = 36
	for _, node := range view.Nodes {
		group := withoutSuffix(node.Name(), 2)
		rest, hasPool := strings.CutSuffix(group, "-"+node.Label(cluster.GKEPoolLabel))
		if prefix, name, _ := strings.Cut(rest, "-"); hasPool && len(group) < cutAt && (prefix == "gke" || prefix == "gk3") {
			return name
		}
	}
	return ""
}

func azCommand(view *cluster.View) string {
	resourceGroup, name := "", view.CloudPools.Cluster
	// The nodes' resource group is MC_GROUP_CLUSTER_REGION, unless it was given a name.
	if parts := strings.Split(onlyValue(view, aksLabelPrefix+"cluster"), "_"); len(parts) == 4 && parts[0] == "MC" {
		resourceGroup, name = parts[1], cmp.Or(name, parts[2])
	}
	for i := range view.CloudPools.AKS {
		id := view.CloudPools.AKS[i].ID
		resourceGroup = cmp.Or(cloudpools.PathValue(id, "resourceGroups"), cloudpools.PathValue(id, "resourcegroups"),
			resourceGroup)
	}
	return fmt.Sprintf("az aks nodepool list --resource-group %s --cluster-name %s --output json",
		argument(resourceGroup, "GROUP"), argument(name, "CLUSTER"))
}

// hasSelfManagedGroups reports whether a group that is in question is one that the EKS API does not have.
func hasSelfManagedGroups(view *cluster.View, open []groupStatus) bool {
	if len(open) > 0 {
		return slices.ContainsFunc(open, func(s groupStatus) bool { return !strings.HasPrefix(s.Name, "eks-") })
	}
	return slices.ContainsFunc(view.Nodes, func(node *cluster.Node) bool {
		return !isGroupless(node) && node.Label(cluster.EKSPoolLabel) == ""
	})
}

func awsCommand(view *cluster.View, open []groupStatus) string {
	name := cmp.Or(view.CloudPools.Cluster, onlyValue(view, eksctlClusterLabel))
	where := "--cluster-name " + argument(name, "CLUSTER")
	if region := regionOf(view); region != "" {
		where += " --region " + argument(region, "REGION")
	}
	describe := "aws eks describe-nodegroup " + where + " --output json --nodegroup-name"
	// With other groups in a file already, a new file of the same name must have those too.
	if len(open) == 1 && open[0].displayName() != open[0].Name && view.CloudPools.Provider == "" {
		return describe + " " + argument(open[0].displayName(), "GROUP")
	}
	return "aws eks list-nodegroups " + where + " --query nodegroups --output text | xargs -n1 " + describe
}
