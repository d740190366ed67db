package autoscaler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

const (
	clusterAutoscalerName = "the cluster autoscaler"
	// expendableBelow is the autoscaler's --expendable-pods-priority-cutoff as shipped.
	expendableBelow = -10
)

// nodeGroup is a pool of the cluster autoscaler, as one source describes it.
type nodeGroup struct {
	*cluster.Pool
	// hasStatusName reports whether a name in the autoscaler's status is that of this group, or of a part of it.
	hasStatusName func(name string) bool
}

// newGroupPool returns a group that may grow to a size. One with nodes is pictured as they are.
// For an empty one, the caller sets the labels, taints and machine of its template.
func newGroupPool(name string, members []*cluster.Node, maxSize int) *cluster.Pool {
	pool := &cluster.Pool{
		Name: name, Autoscaler: clusterAutoscalerName, Members: members, MaxNewNodes: max(maxSize-len(members), 0),
		Labels: map[string]string{}, Aliases: wellKnownAliases, MayHave: onKubeletLabel,
		Ignores: ignoresExpendable(expendableBelow),
	}
	if len(members) > 0 {
		pictureAsMembers(pool)
	}
	return pool
}

func ignoresExpendable(cutoff int32) func(*corev1.Pod) (string, bool) {
	return func(pod *corev1.Pod) (string, bool) {
		if ptr.Deref(pod.Spec.Priority, 0) >= cutoff {
			return "", false
		}
		reason := fmt.Sprintf("the cluster autoscaler adds no node for a pod with a priority below %d", cutoff)
		if cutoff == expendableBelow {
			reason += " (the default)"
		}
		return reason, true
	}
}

// pictureAsMembers gives a pool what all of its nodes have. The autoscaler copies any one of them,
// so a label that only some have is open.
func pictureAsMembers(pool *cluster.Pool) {
	members := pool.Members
	pool.Labels, pool.Taints = maps.Clone(members[0].Object.Labels), members[0].Taints
	open := map[string]bool{}
	for _, node := range members {
		maps.DeleteFunc(pool.Labels, func(key, value string) bool {
			return key == corev1.LabelHostname || node.Object.Labels[key] != value
		})
		// A taint that only some have was put there by hand.
		if len(node.Taints) < len(pool.Taints) {
			pool.Taints = node.Taints
		}
	}
	for _, node := range members {
		for key := range node.Object.Labels {
			if _, common := pool.Labels[key]; !common {
				open[key] = true
			}
		}
	}
	zones := valuesOn(members, corev1.LabelTopologyZone)
	pool.Choices = func(key string, _ []string) ([]string, bool) {
		return zones, key == corev1.LabelTopologyZone && len(zones) > 0
	}
	pool.MayHave = func(r cluster.Requirement) bool { return open[r.Key] || onKubeletLabel(r) }
	byType := membersByType(members)
	var all []cluster.Machine
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		// A node that is still starting does not offer its devices yet.
		machine := machineLike(slices.MaxFunc(byType[name], func(a, b *cluster.Node) int {
			return cmp.Compare(len(a.Allocatable), len(b.Allocatable))
		}))
		if name != "" {
			machine.Labels = map[string]string{corev1.LabelInstanceTypeStable: name}
		}
		all = append(all, machine)
	}
	pool.Machines, pool.MayOffer = only(all...), members[0].MayOffer
}

// withoutSuffix takes the last parts off a name whose parts are joined by hyphens.
func withoutSuffix(name string, parts int) string {
	for range parts {
		name = name[:max(strings.LastIndex(name, "-"), 0)]
	}
	return name
}

func nodesWhere(view *cluster.View, matches func(*cluster.Node) bool) (nodes []*cluster.Node) {
	for _, node := range view.Nodes {
		if matches(node) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// plannedIn reports whether a node is one that a plan has added to a pool.
func plannedIn(node *cluster.Node, pool string) bool {
	return node.Provisioned != nil && node.Provisioned.Pool.Name == pool
}
