package autoscaler

import (
	"maps"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/apis/karpenter"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/kinds"
)

const karpenterCRD = "nodepools.karpenter.sh"

// karpenterKnown reports whether the view has every NodePool, if only because there can be none.
func karpenterKnown(view *cluster.View) bool {
	return cluster.Known[karpenter.NodePool](view, "") || view.CRD(karpenterCRD) == cluster.Absent
}

// karpenterNodePools finds Karpenter's NodePools.
type karpenterNodePools struct{}

func (karpenterNodePools) Growth(view *cluster.View) cluster.Growth {
	var growth cluster.Growth
	for nodePool := range cluster.List[karpenter.NodePool](view, "") {
		growth.Pools = append(growth.Pools, karpenterPools(view, nodePool)...)
	}
	given := cluster.Names[karpenter.NodePool](view, "")
	const provisionerLabel = "karpenter.sh/provisioner-name"
	for _, name := range slices.Concat(view.Domains(karpenter.PoolLabel).Values, view.Domains(provisionerLabel).Values) {
		if !slices.Contains(given, name) {
			growth.Assumptions = unknownPools("nodes belong to Karpenter's pool %s, which is not given", name)
			return growth
		}
	}
	switch {
	case len(given) == 0 && len(cluster.Names[karpenter.NodeClaim](view, "")) > 0:
		growth.Assumptions = unknownPools("NodeClaims show Karpenter, and its NodePools are not given")
	case !cluster.Known[karpenter.NodePool](view, "") && (len(given) > 0 || view.CRD(karpenterCRD) == cluster.Present):
		growth.Assumptions = unknownPools("the cluster has Karpenter, and not all of its NodePools are known")
	case !karpenterKnown(view) && (view.Hidden(kinds.For[karpenter.NodePool](), "") ||
		view.Hidden(kinds.For[apiextensions.CustomResourceDefinition](), "")):
		growth.Assumptions = unknownPools("the cluster may have Karpenter, whose NodePools could not be read")
	}
	return growth
}

// karpenterPools returns a Pool for each size that a NodePool's nodes are known to come in,
// and an Unsized one unless these are all the sizes that it allows.
func karpenterPools(view *cluster.View, nodePool *karpenter.NodePool) []cluster.Pool {
	spec, allowed := &nodePool.Spec, requirements(nodePool.Spec.Template.Spec.Requirements)
	fixed := labels.Merge(spec.Template.Metadata.Labels, labels.Set{karpenter.PoolLabel: nodePool.Name})
	open := cluster.Pool{
		Name:    "Karpenter pool " + nodePool.Name,
		Unsized: true,
		Choices: map[string][]string{},
		MayHave: allowed.mayMeet,
	}
	for _, requirement := range allowed {
		if values, listed := allowed.values(requirement.Key); len(values) == 1 {
			fixed[requirement.Key] = values[0]
		} else if listed && !describesInstance(requirement.Key) {
			open.Choices[requirement.Key] = values
		}
	}
	limits := maps.Clone(spec.Limits)
	maxNodes := int64(math.MaxInt32)
	if nodes, ok := limits["nodes"]; ok {
		maxNodes = min(maxNodes, cluster.AmountOf("nodes", nodes).Value)
		delete(limits, "nodes")
	}
	if spec.Replicas != nil {
		maxNodes = min(maxNodes, *spec.Replicas)
	}
	open.Template = cluster.NewTemplate(nodePool.Name, fixed, spec.Template.Spec.Taints, nil)
	open.Limits, open.Ceiling = cluster.BoundsOf(limits), allowed.ceiling()
	// Any node has some CPU and memory, so a limit of 0 on either turns the pool off.
	smallest := cluster.Amounts{{Name: corev1.ResourceCPU, Value: 1}, {Name: corev1.ResourceMemory, Value: 1}}
	open.MaxNewNodes = smallest.TimesWithin(open.Limits, maxNodes)

	sized := func(template *cluster.Node, existing int) cluster.Pool {
		pool := open
		// Nodes of other sizes count against the limits too, but Karpenter removes them once they are empty.
		pool.Template, pool.Unsized = template, false
		pool.MaxNewNodes = max(template.Allocatable.TimesWithin(open.Limits, maxNodes)-existing, 0)
		return pool
	}
	var pools []cluster.Pool
	byType := map[string][]*cluster.Node{}
	for _, node := range view.Members(map[string]string{karpenter.PoolLabel: nodePool.Name}) {
		if allowed.admitInstance(node) {
			instanceType := node.Label(corev1.LabelInstanceTypeStable)
			byType[instanceType] = append(byType[instanceType], node)
		}
	}
	for _, instanceType := range slices.Sorted(maps.Keys(byType)) {
		sample := byType[instanceType][0]
		ofType := maps.Clone(sample.Object.Labels)
		maps.DeleteFunc(ofType, func(key, _ string) bool { return !describesInstance(key) })
		template := cluster.TemplateLike(sample, nodePool.Name, labels.Merge(ofType, fixed), spec.Template.Spec.Taints)
		pools = append(pools, sized(template, len(byType[instanceType])))
	}
	types, listed := allowed.values(corev1.LabelInstanceTypeStable)
	if listed && !slices.ContainsFunc(types, func(name string) bool { return byType[name] == nil }) {
		return pools
	}
	if size, pinned := allowed.size(); pinned && len(byType) == 0 {
		template := *open.Template
		template.Allocatable = slices.Clone(template.Allocatable).Add(size...)
		pool := sized(&template, 0)
		// The disk, and any device that the requirements do not count, are still open.
		pool.MayOffer = func(corev1.ResourceName) bool { return true }
		return []cluster.Pool{pool}
	}
	return append(pools, open)
}
