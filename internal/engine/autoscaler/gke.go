package autoscaler

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/cloudpools"
	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/cluster"
)

const (
	gkeName             = "GKE"
	autopilotPool       = "an Autopilot pool"
	autoProvisionedPool = "an auto-provisioned pool"
	mayAutoProvision    = "GKE may create node pools, if the cluster has auto-provisioning"
	describeGKECluster  = "add the output of gcloud container clusters describe CLUSTER --format=json to the cluster"
)

// gkeCluster creates node pools for pending pods, as pkg/autoprovisioning of GKE's autoscaler (7d25050) does.
type gkeCluster struct {
	view      *cluster.View
	autopilot bool
	// provisioning says whether a Standard cluster has node auto-provisioning, and described has its limits, or is nil.
	provisioning cluster.Presence
	described    *cloudpools.GKEClusterAutoscaling
	zones        []string
	// common are the labels of GKE's own that all nodes agree in.
	common map[string]string
}

func newGKECluster(view *cluster.View) *gkeCluster {
	c := &gkeCluster{view: view, autopilot: view.OnAutopilot(), common: map[string]string{}}
	nodes := nodesWhere(view, func(node *cluster.Node) bool { return node.Provisioned == nil })
	c.zones = valuesOn(nodes, corev1.LabelTopologyZone)
	if len(nodes) > 0 {
		for key, value := range nodes[0].Object.Labels {
			differs := func(node *cluster.Node) bool { return node.Label(key) != value }
			if gke.IsSystemLabel(key) && !slices.ContainsFunc(nodes, differs) {
				c.common[key] = value
			}
		}
	}
	if described := view.CloudPools.GKECluster; described != nil {
		c.described = &described.Autoscaling
		all := slices.Concat(c.zones, described.Locations, c.described.AutoprovisioningLocations)
		c.zones = slices.Compact(slices.Sorted(slices.Values(all)))
	}
	return c
}

// autopilotGrowth has no node groups: Autopilot grows those that it has only as it would create them.
func autopilotGrowth(view *cluster.View) cluster.Growth {
	c := newGKECluster(view)
	return cluster.Growth{Pools: []*cluster.Pool{c.creator(autopilotPool, func(need *gkeNeed) []*cluster.Pool {
		return slices.Concat(need.classPools(), need.ownPools())
	})}}
}

// addGKEPools adds what a Standard cluster may create beside its node groups. complete is set when those are all
// known, and hasAutoscaler when the autoscaler shows itself.
func addGKEPools(view *cluster.View, growth *cluster.Growth, complete, hasAutoscaler bool) {
	c := newGKECluster(view)
	growth.ExceedsCloud = c.exceedsCloud
	ofClass := c.creator("a pool of a ComputeClass", (*gkeNeed).classPools)
	if len(cluster.Names[gke.ComputeClass](view, "")) > 0 {
		growth.Pools = append(growth.Pools, ofClass)
	} else if !cluster.Known[gke.ComputeClass](view, "") {
		growth.Unproved = ofClass
	}
	switch {
	case c.described != nil && !c.described.EnableNodeAutoprovisioning:
		return
	case c.described != nil || hasAutoProvisionedPool(view):
		c.provisioning = cluster.Present
	case !complete && !hasAutoscaler:
		return
	}
	pool := c.creator(autoProvisionedPool, (*gkeNeed).ownPools)
	if c.provisioning != cluster.Present {
		pool.Ignores = func(*corev1.Pod) (string, bool) { return mayAutoProvision, false }
	}
	growth.Pools = append(growth.Pools, pool)
}

// hasAutoProvisionedPool leaves out the pools of a ComputeClass, which needs no setting of the cluster.
func hasAutoProvisionedPool(view *cluster.View) bool {
	return slices.ContainsFunc(view.Nodes, func(node *cluster.Node) bool {
		return strings.HasPrefix(node.Label(gke.PoolLabel), "nap-") && node.Label(gke.ComputeClassLabel) == ""
	}) || slices.ContainsFunc(view.CloudPools.GKE, func(pool cloudpools.GKENodePool) bool {
		return pool.Autoscaling.Autoprovisioned && pool.Config.Labels[gke.ComputeClassLabel] == ""
	})
}

// creator stands for the pools that are not there yet. A new node of theirs may have any size and label.
func (c *gkeCluster) creator(name string, poolsFor func(*gkeNeed) []*cluster.Pool) *cluster.Pool {
	pool := &cluster.Pool{
		Name: name, Autoscaler: gkeName, MaxNewNodes: cluster.UnboundedNodes,
		MayHave: func(cluster.Requirement) bool { return true },
		Creates: func(pod *corev1.Pod, requests cluster.Amounts) []*cluster.Pool {
			return poolsFor(c.needOf(pod, requests))
		},
	}
	leaveUnsized(pool, nil)
	return pool
}

// exceedsCloud reports whether a pod asks for more than any machine with its accelerator has, and any node.
func (c *gkeCluster) exceedsCloud(pod *corev1.Pod, requests cluster.Amounts) bool {
	need := c.needOf(pod, requests)
	for _, bound := range largestOnGCP() {
		asked := requests.Of(bound.Name)
		if bound.Name == gke.GPU && need.named(gke.AcceleratorLabel) != "" {
			bound.Value = cmp.Or(mostGPUs(need.named(gke.AcceleratorLabel)), cluster.Unbounded)
		}
		isShared := bound.Name == gke.GPU && (need.asks(gke.SharingLabel) || need.asks(gke.SharedByLabel) ||
			need.asks(gke.PartitionLabel) || need.asks(gke.ComputeClassLabel) || need.asks(gke.PoolLabel))
		holdsIt := func(allocatable int64) bool { return allocatable >= asked }
		if asked > bound.Value && !isShared && !slices.ContainsFunc(c.view.Column(bound.Name).Allocatable, holdsIt) {
			return true
		}
	}
	return false
}
