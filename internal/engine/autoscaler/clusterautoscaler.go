package autoscaler

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
)

// clusterAutoscaler finds the node groups of cluster-autoscaler v1.36. Its status has their names and bounds.
// What a node looks like comes from a group's nodes, or else from an object that describes the group.
type clusterAutoscaler struct{}

// A groupSource returns the node groups that some objects describe, and whether those are all that the cluster has.
type groupSource func(view *cluster.View) (groups []nodeGroup, complete bool)

var groupSources = []groupSource{machineSets, machineDeployments, cloudGroups}

func (clusterAutoscaler) Growth(view *cluster.View) (growth cluster.Growth) {
	// Gardener runs the cluster-autoscaler itself, and for its own pools alone.
	if len(view.Domains(cluster.GardenerPoolLabel).Values) > 0 {
		return growth
	}
	if view.OnAutopilot() {
		return autopilotGrowth(view)
	}
	var groups []nodeGroup
	complete := false
	for _, source := range groupSources {
		found, all := source(view)
		groups, complete = append(groups, found...), complete || all
	}
	for _, group := range groups {
		growth.Pools = append(growth.Pools, group.Pool)
	}
	statuses := statusesOf(view)
	var unseen []groupStatus
	for _, status := range statuses {
		if len(status.groups) == 0 && !complete {
			growth.Assumptions = unknownPools("the ConfigMap %s/%s shows a cluster autoscaler",
				status.namespace, cluster.AutoscalerStatus)
		}
		pools, open := joinStatus(view, status.groups, groups)
		growth.Pools = append(growth.Pools, pools...)
		unseen = append(unseen, open...)
	}
	if len(unseen) > 0 {
		growth.Assumptions = unknownPools("the cluster autoscaler can grow %s, and no node shows what it would add",
			displayNames(unseen))
	}
	switch {
	case complete || len(growth.Assumptions) > 0:
	case len(statuses) > 0 && view.Provider == "EKS" && !karpenterKnown(view) && !cluster.Known[corev1.Pod](view, ""):
		growth.Assumptions = unknownPools("the nodes show EKS, and nothing shows whether it also has Karpenter")
	case len(statuses) == 0 && view.CloudPools.Provider != "":
		growth.Assumptions = unknownPools("%s", gapInCloudPools(view))
	case len(statuses) == 0:
		growth.Assumptions = signsOfClusterAutoscaler(view)
	}
	for i := range growth.Assumptions {
		growth.Assumptions[i].Help = howToShowGroups(view, unseen)
	}
	growth.Assumptions = append(growth.Assumptions, signsInCloudPools(view)...)
	if complete {
		growth.Caveat = takenAsComplete(view)
	}
	if view.Provider == "GKE" {
		addGKEPools(view, &growth, complete, len(statuses) > 0)
	}
	return growth
}

// signsOfClusterAutoscaler is for a cluster with no status. The autoscaler can be told to write none.
func signsOfClusterAutoscaler(view *cluster.View) []diag.Assumption {
	_, status := view.ConfigMapsNamed(cluster.AutoscalerStatus)
	if hasPodNamed(view, "cluster-autoscaler") {
		return unknownPools("a running pod shows a cluster autoscaler")
	}
	// Beside Karpenter no cloud runs one out of sight.
	onlyKarpenter := len(cluster.Names[karpenter.NodePool](view, "")) > 0 && cluster.Known[corev1.Pod](view, "")
	switch {
	case status == cluster.NotKnown && view.Hidden(kinds.For[corev1.ConfigMap](), "") && view.Provider == "":
		return unknownPools("the ConfigMap %s, which would show a cluster autoscaler, could not be read in every namespace",
			cluster.AutoscalerStatus)
	case view.Provider != "" && !onlyKarpenter && (status == cluster.NotKnown || !karpenterKnown(view)):
		return unknownPools("the nodes show %s, whose node pools may scale up", view.Provider)
	case status == cluster.NotKnown && len(view.Nodes) == 0 && !view.Coverage(kinds.For[corev1.ConfigMap]()).Unstated &&
		len(cluster.Names[karpenter.NodePool](view, "")) == 0:
		return unknownPools("a cluster with no nodes may have been scaled to zero")
	case status == cluster.NotKnown && showsMachines(view):
		return unknownPools("the nodes belong to Machines, whose sets may scale up")
	}
	return nil
}
