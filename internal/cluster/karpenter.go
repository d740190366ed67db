package cluster

import (
	"maps"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/apis/karpenter"
)

const karpenterCRD = "nodepools.karpenter.sh"

// karpenterKnown reports whether the view has every NodePool, if only because there can be none.
func karpenterKnown(v *View) bool {
	return Known[karpenter.NodePool](v, "") || v.CRD(karpenterCRD) == Absent
}

func karpenterGrowth(v *View) Growth {
	var growth Growth
	for nodePool := range List[karpenter.NodePool](v, "") {
		growth.Pools = append(growth.Pools, karpenterPools(v, nodePool)...)
	}
	given := Names[karpenter.NodePool](v, "")
	for _, name := range slices.Concat(v.Domains(karpenter.PoolLabel).Values, v.Domains("karpenter.sh/provisioner-name").Values) {
		if !slices.Contains(given, name) {
			growth.UnknownAutoscaler = "nodes belong to Karpenter's pool " + name + ", which is not given"
			return growth
		}
	}
	switch {
	case len(given) == 0 && len(Names[karpenter.NodeClaim](v, "")) > 0:
		growth.UnknownAutoscaler = "NodeClaims show Karpenter, and its NodePools are not given"
	case !Known[karpenter.NodePool](v, "") && (len(given) > 0 || v.CRD(karpenterCRD) == Present):
		growth.UnknownAutoscaler = "the cluster has Karpenter, and not all of its NodePools are known"
	}
	return growth
}

// karpenterPools returns a Pool for each size that a NodePool's nodes are known to come in,
// and an Unsized one unless these are all the sizes that it allows.
func karpenterPools(v *View, nodePool *karpenter.NodePool) []Pool {
	spec, allowed := &nodePool.Spec, requirements(nodePool.Spec.Template.Spec.Requirements)
	fixed := labels.Merge(spec.Template.Metadata.Labels, labels.Set{karpenter.PoolLabel: nodePool.Name})
	open := Pool{Name: "Karpenter pool " + nodePool.Name, Unsized: true, Choices: map[string][]string{}, MayHave: allowed.mayMeet}
	for _, requirement := range allowed {
		if values, listed := allowed.values(requirement.Key); len(values) == 1 {
			fixed[requirement.Key] = values[0]
		} else if listed && !describesInstance(requirement.Key) {
			open.Choices[requirement.Key] = values
		}
	}
	limits := maps.Clone(spec.Limits)
	mostNodes := int64(math.MaxInt32)
	if nodes, ok := limits["nodes"]; ok {
		mostNodes = min(mostNodes, AmountOf("nodes", nodes).Value)
		delete(limits, "nodes")
	}
	if spec.Replicas != nil {
		mostNodes = min(mostNodes, *spec.Replicas)
	}
	open.Template, open.Limits, open.Ceiling = NewTemplate(nodePool.Name, fixed, spec.Template.Spec.Taints, nil), boundsOf(limits), allowed.ceiling()
	// Any node has some CPU and memory, so a limit of 0 on either turns the pool off.
	open.MaxNewNodes = Amounts{{corev1.ResourceCPU, 1}, {corev1.ResourceMemory, 1}}.TimesWithin(open.Limits, mostNodes)

	sized := func(template *Node, existing int) Pool {
		pool := open
		// Nodes of other sizes count against the limits too, but Karpenter removes them once they are empty.
		pool.Template, pool.Unsized, pool.MaxNewNodes = template, false, max(template.Allocatable.TimesWithin(open.Limits, mostNodes)-existing, 0)
		return pool
	}
	var pools []Pool
	byType := map[string][]*Node{}
	for _, node := range v.Members(map[string]string{karpenter.PoolLabel: nodePool.Name}) {
		if allowed.admitInstance(node) {
			instanceType := node.Label(corev1.LabelInstanceTypeStable)
			byType[instanceType] = append(byType[instanceType], node)
		}
	}
	for _, instanceType := range slices.Sorted(maps.Keys(byType)) {
		sample := byType[instanceType][0]
		ofType := maps.Clone(sample.Object.Labels)
		maps.DeleteFunc(ofType, func(key, _ string) bool { return !describesInstance(key) })
		template := templateLike(sample, nodePool.Name, labels.Merge(ofType, fixed), spec.Template.Spec.Taints)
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
		return []Pool{pool}
	}
	return append(pools, open)
}
