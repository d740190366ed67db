package autoscaler

import (
	"cmp"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// groupStatus is a NodeGroupStatus of cluster-autoscaler v1.36, clusterstate/api.
type groupStatus struct {
	Name   string `json:"name"`
	Health struct {
		Status     string `json:"status"`
		MaxSize    *int   `json:"maxSize"`
		Target     int    `json:"cloudProviderTarget"`
		NodeCounts struct {
			Registered struct {
				Total int `json:"total"`
				Ready int `json:"ready"`
			} `json:"registered"`
		} `json:"nodeCounts"`
	} `json:"health"`
	ScaleUp struct {
		Status      string `json:"status"`
		BackoffInfo struct {
			ErrorCode string `json:"errorCode"`
		} `json:"backoffInfo"`
	} `json:"scaleUp"`
}

// autoscalerStatus is the ConfigMap of one cluster autoscaler.
type autoscalerStatus struct {
	namespace string
	// groups is empty for the free text that was written before v1.30, and for a status with no group yet.
	groups []groupStatus
}

// statusesOf parses them once for all views with the same ConfigMaps. The result is shared: do not change it.
func statusesOf(view *cluster.View) []autoscalerStatus {
	return cluster.Indexed(view, func(configMaps []*corev1.ConfigMap) (statuses []autoscalerStatus) {
		for _, configMap := range configMaps {
			if configMap.Name == cluster.AutoscalerStatus {
				statuses = append(statuses, autoscalerStatus{configMap.Namespace, groupsInStatus(configMap)})
			}
		}
		return statuses
	})
}

func groupsInStatus(configMap *corev1.ConfigMap) []groupStatus {
	var status struct {
		NodeGroups []groupStatus `json:"nodeGroups"`
	}
	unbounded := func(group groupStatus) bool { return group.Health.MaxSize == nil }
	if yaml.Unmarshal([]byte(configMap.Data["status"]), &status) != nil ||
		slices.ContainsFunc(status.NodeGroups, unbounded) {
		return nil
	}
	return status.NodeGroups
}

// listedGroups returns the groups of every autoscaler's status.
func listedGroups(view *cluster.View) (all []groupStatus) {
	for _, status := range statusesOf(view) {
		all = append(all, status.groups...)
	}
	return all
}

// shortName is the group's name without the path that GKE and Cluster API put before it.
func (s *groupStatus) shortName() string { return path.Base(s.Name) }

// displayName also leaves out the UUID that EKS puts after it.
func (s *groupStatus) displayName() string {
	name := s.shortName()
	if bare := withoutSuffix(name, partsOfUUID); strings.HasPrefix(bare, "eks-") && len(name)-len(bare) == lengthOfUUID+1 {
		return strings.TrimPrefix(bare, "eks-")
	}
	return name
}

func displayNames(groups []groupStatus) string {
	names := make([]string, len(groups))
	for i := range groups {
		names[i] = groups[i].displayName()
	}
	return diag.List(names)
}

const partsOfUUID, lengthOfUUID = 5, 36

// delay says why the autoscaler leaves the group alone for now, or returns "".
func (s *groupStatus) delay() string {
	switch {
	case s.ScaleUp.Status == "Backoff":
		return "its last scale-up failed (" + cmp.Or(s.ScaleUp.BackoffInfo.ErrorCode, "no cause is given") +
			"), and the autoscaler backs off before it tries again"
	case s.Health.Status == "Unhealthy":
		return "too many of its nodes are not ready, and the autoscaler waits for them"
	}
	return ""
}

// joinStatus returns a pool for each group of the status that only its nodes describe, and those that
// can grow and that nothing describes. The described groups learn of their back-off.
func joinStatus(
	view *cluster.View, listed []groupStatus, described []nodeGroup,
) (pools []*cluster.Pool, open []groupStatus) {
	for _, status := range listed {
		isSame := func(group nodeGroup) bool { return group.hasStatusName(status.Name) }
		if at := slices.IndexFunc(described, isSame); at >= 0 {
			described[at].Delay = cmp.Or(described[at].Delay, status.delay())
			continue
		}
		name, maxSize := "node group "+status.displayName(), *status.Health.MaxSize
		members := nodesWhere(view, func(node *cluster.Node) bool { return status.has(node) || plannedIn(node, name) })
		registered := status.Health.NodeCounts.Registered
		switch {
		case len(members) > 0:
			pool := newGroupPool(name, members, maxSize)
			pool.Delay = status.delay()
			pools = append(pools, pool)
		case max(registered.Total, registered.Ready) < maxSize:
			open = append(open, status)
		}
	}
	return pools, open
}

// has reports whether a node is in the group, by how each cloud names its groups.
func (s *groupStatus) has(node *cluster.Node) bool {
	name := s.shortName()
	switch {
	case node.Provisioned != nil:
		return false
	case strings.HasPrefix(s.Name, "MachineDeployment/"):
		return node.Machine != "" && withoutSuffix(node.Machine, 2) == name
	case strings.HasPrefix(s.Name, "MachineSet/"):
		return node.Machine != "" && withoutSuffix(node.Machine, 1) == name
	case strings.HasSuffix(name, "-grp"):
		// GKE: gke-cluster-pool-1a2b3c4d-grp has gke-cluster-pool-1a2b3c4d-x7k2.
		return withoutSuffix(node.Name(), 1) == withoutSuffix(name, 1)
	case strings.HasSuffix(name, "-vmss"):
		// AKS: aks-pool-12345678-vmss has aks-pool-12345678-vmss000003.
		return strings.HasPrefix(node.Name(), name)
	}
	return isEKSGroup(name, node.Label(cluster.EKSPoolLabel)) || isEksctlGroup(name, node.Label(eksctlGroupLabel))
}

const eksctlGroupLabel, eksctlClusterLabel = "alpha.eksctl.io/nodegroup-name", "alpha.eksctl.io/cluster-name"

// isEKSGroup reports whether an Auto Scaling group is that of a managed node group: eks-NAME-UUID.
func isEKSGroup(autoScalingGroup, nodeGroup string) bool {
	return nodeGroup != "" && withoutSuffix(autoScalingGroup, partsOfUUID) == "eks-"+nodeGroup
}

// isEksctlGroup is isEKSGroup for a self-managed one: eksctl-CLUSTER-nodegroup-NAME-NodeGroup-ID.
func isEksctlGroup(autoScalingGroup, nodeGroup string) bool {
	return nodeGroup != "" && strings.Contains(autoScalingGroup, "-nodegroup-"+nodeGroup+"-NodeGroup-")
}
