//go:build integration

package karpenter

import (
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/testing/testbed"
)

const nodesResource = corev1.ResourceName("nodes")

func (g *generator) addPool(node target) {
	pool := &nodePool{TypeMeta: typeMeta("karpenter.sh/v1", "NodePool"), ObjectMeta: g.meta(fmt.Sprint("p", len(g.pools)))}
	g.pools = append(g.pools, pool)
	template := &pool.Spec.Template
	template.Metadata.Labels = map[string]string{scenarioLabel: g.name}
	template.Spec.NodeClassRef = classRef{"karpenter.k8s.aws", "EC2NodeClass", "default"}
	template.Spec.Requirements = g.poolRequirements(node)
	for _, key := range customLabels {
		switch draw := g.IntN(10); {
		case draw < 2:
			template.Metadata.Labels[key] = node.labels[key]
		case draw < 4:
			template.Spec.Requirements = append(template.Spec.Requirements, requirement{g.about(node, key, true, true), 0})
		}
	}
	if g.chance(40) {
		template.Spec.Taints = []corev1.Taint{{
			Key: pick(g, string(gpu), "dedicated"), Value: pick(g, "true", "batch"),
			Effect: pick(g, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoSchedule,
				corev1.TaintEffectNoExecute, corev1.TaintEffectPreferNoSchedule),
		}}
	}
	if g.chance(15) {
		template.Spec.StartupTaints = []corev1.Taint{{Key: "example.com/starting", Effect: corev1.TaintEffectNoSchedule}}
	}
	switch draw := g.IntN(100); {
	case draw < 3:
		pool.Spec.Replicas = new(int)
		return // A static pool may have no weight, and no limit on resources.
	case draw < 6:
		template.Spec.NodeClassRef.Name = "broken"
	case draw < 40:
		g.addLimit(pool, node)
	}
	pool.Spec.Weight = pick(g, 0, 0, 10, 50, 100)
}

func (g *generator) poolRequirements(node target) []requirement {
	// willrun knows more types than kwok is given, so each pool lists its own.
	types := typeNames
	if g.chance(45) {
		others := slices.DeleteFunc(slices.Clone(types), func(name string) bool { return name == node.name })
		types = append(some(g, others, g.IntN(4)), node.name)
	}
	requirements := []requirement{{in(typeLabel, types...), 0}}
	for _, key := range g.nodeLabels(g.IntN(5)) {
		requirements = append(requirements, requirement{g.about(node, key, g.chance(96), true), 0})
	}
	if g.chance(30) {
		requirements = append(requirements, requirement{expression(cpuLabel, "Lte", node.labels[cpuLabel]), 0})
	}
	switch draw := g.IntN(100); {
	case draw < 6:
		requirements[0].MinValues = min(len(types), pick(g, 2, 2, 3))
	case draw < 12:
		requirements = append(requirements,
			requirement{expression(familyLabel, corev1.NodeSelectorOpExists), pick(g, 2, 2, 3)})
	}
	return requirements
}

// addLimit allows about as many of the node as the workload needs.
func (g *generator) addLimit(pool *nodePool, node target) {
	name := pick(g, corev1.ResourceCPU, corev1.ResourceCPU, corev1.ResourceMemory, gpu, gpu, nodesResource)
	each := node.capacity[name]
	if name == nodesResource {
		each = count(1)
	}
	nodes := int64((g.pods+g.perNode-1)/g.perNode + pick(g, 0, 0, 0, 1, 4))
	limit := max(0, int(each.Value()*nodes)-pick(g, 0, 0, 1))
	pool.Spec.Limits = corev1.ResourceList{name: count(limit)}
	if limit >= int(each.Value()) && g.chance(30) {
		g.addNode(pool, node)
	}
}

func (g *generator) addNode(pool *nodePool, like target) {
	labels := maps.Clone(like.labels)
	maps.DeleteFunc(labels, func(key, _ string) bool { return slices.Contains(customLabels, key) })
	maps.Copy(labels, pool.Spec.Template.Metadata.Labels)
	labels[poolLabel] = pool.Name
	node := testbed.Node(pool.Name+"-node", 0, labels)
	node.TypeMeta = typeMeta("v1", "Node")
	node.Spec.ProviderID = "aws:///" + node.Name
	node.Spec.Taints = append(slices.Clip(pool.Spec.Template.Spec.Taints),
		corev1.Taint{Key: "example.com/taken", Effect: corev1.TaintEffectNoSchedule})
	node.Status.Capacity, node.Status.Allocatable = like.capacity, like.allocatable
	g.nodes = append(g.nodes, node)
}

func (g *generator) addDaemonSet() {
	meta := g.namespaced(fmt.Sprint("agent", len(g.daemonSets)))
	labels := map[string]string{"app": meta.Name}
	requests := corev1.ResourceList{
		corev1.ResourceCPU: millicores(pick(g, 100, 200, 300)), corev1.ResourceMemory: mebibytes(pick(g, 128, 256)),
	}
	spec := g.podSpec(pick(g,
		corev1.ResourceRequirements{Requests: requests}, corev1.ResourceRequirements{Limits: requests}))
	if g.chance(60) {
		spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	}
	if g.chance(55) {
		key := pick(g, g.nodeLabels(1)[0], g.nodeLabels(1)[0], pick(g, customLabels...))
		spec.Affinity = requiring(anyOf([]corev1.NodeSelectorRequirement{g.about(g.target, key, g.chance(55), false)}))
	}
	if g.chance(15) {
		spec.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 9100, HostPort: 9100}}
	}
	g.daemonSets = append(g.daemonSets, &appsv1.DaemonSet{
		TypeMeta: typeMeta("apps/v1", "DaemonSet"), ObjectMeta: meta,
		Spec: appsv1.DaemonSetSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: spec},
		},
	})
}

// addOverlay gives some types an amount of a resource.
func (g *generator) addOverlay(name corev1.ResourceName, amount int) {
	overlay := &nodeOverlay{TypeMeta: typeMeta("karpenter.sh/v1alpha1", "NodeOverlay"), ObjectMeta: g.meta("overlay")}
	overlay.Spec.Requirements = []corev1.NodeSelectorRequirement{
		in(scenarioLabel, g.name), g.about(g.target, pick(g, typeLabel, familyLabel, cpuLabel), g.chance(85), false),
	}
	overlay.Spec.Capacity = corev1.ResourceList{name: count(amount)}
	g.overlays = append(g.overlays, overlay)
}
