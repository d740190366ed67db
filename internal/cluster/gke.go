package cluster

import (
	"strings"

	"github.com/willrun/willrun/internal/apis/gke"
)

// autopilotPrefix begins the names of Autopilot's nodes and instance groups.
const autopilotPrefix = "gk3-"

type isAutopilot bool

// OnAutopilot reports whether the cluster is one of GKE Autopilot. A Standard cluster can have some such nodes too.
func (v *View) OnAutopilot() bool {
	if described := v.CloudPools.GKECluster; described != nil {
		return described.Autopilot.Enabled
	}
	mayBeGKE := v.Provider == "GKE" || v.Provider == "" && v.HasCluster()
	return mayBeGKE && bool(DerivedFromSetup(v.Unrecorded(), showsAutopilot))
}

func showsAutopilot(v *View) isAutopilot {
	hasNodes := false
	for _, node := range v.Nodes {
		if node.Provisioned != nil {
			continue
		}
		if !strings.HasPrefix(node.Name(), autopilotPrefix) || node.Label(GKEPoolLabel) == "" ||
			node.Label(gke.ManagedNodeLabel) != "" {
			return false
		}
		hasNodes = true
	}
	if hasNodes {
		return true
	}
	// An idle cluster has no nodes, and its autoscaler still lists their groups.
	statuses, _ := v.ConfigMapsNamed(AutoscalerStatus)
	if len(statuses) != 1 {
		return false
	}
	const group = "/instanceGroups/"
	groups := strings.Count(statuses[0].Data["status"], group)
	return groups > 0 && groups == strings.Count(statuses[0].Data["status"], group+autopilotPrefix)
}

// DefaultComputeClass returns the ComputeClass of the pods that select none, or nil. It is not certain unless the
// cluster is described, as only that shows the setting which turns it on.
func (v *View) DefaultComputeClass() (class *gke.ComputeClass, certain bool) {
	described := v.CloudPools.GKECluster
	if described != nil && !described.Autoscaling.DefaultComputeClassConfig.Enabled && !described.Autopilot.Enabled {
		return nil, true
	}
	class, _ = Get[gke.ComputeClass](v.Unrecorded(), "", gke.DefaultClass)
	return class, described != nil && described.Autoscaling.DefaultComputeClassConfig.Enabled
}
