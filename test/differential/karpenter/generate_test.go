//go:build integration

package karpenter

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// Many scenarios share one Karpenter. The pools of each give their nodes its name, which its pods select.
	scenarioLabel = "scenario"

	teamLabel    = "example.com/team"
	tierLabel    = "tier"
	productLabel = "nvidia.com/gpu.product" // Set on a running node, so Karpenter does not know it.
)

var customLabels = []string{teamLabel, tierLabel, productLabel}

// scenario is some NodePools, and a workload that no node has room for.
type scenario struct {
	name       string
	pools      []*nodePool
	overlays   []*nodeOverlay
	daemonSets []*appsv1.DaemonSet
	// nodes use up some of their pool's limits. A taint keeps the workload off them.
	nodes   []*corev1.Node
	storage []metav1.Object
	// The workload is this many of pod. More than one are a gang.
	pods int
	pod  corev1.PodTemplateSpec
}

// generator draws everything from one seed. It picks a node, and then writes a pool and a workload that
// mostly allow that node, and now and then just miss it.
type generator struct {
	*rand.Rand
	scenario
	target target
	// perNode is how many of the pods are meant to share the target.
	perNode int
}

// target is a node that could be started.
type target struct {
	*instanceType
	labels map[string]string
}

func generate(seed uint64, name string) *scenario {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), scenario: scenario{name: name, pods: 1}, perNode: 1}
	if g.chance(40) {
		g.pods, g.perNode = 2+g.IntN(5), pick(g, 1, 1, 2, 4)
	}
	g.target = g.newTarget(pick(g, instanceTypes()...))
	g.addPool(g.target)
	for range pick(g, 0, 0, 1, 1, 2, 3) {
		g.addPool(g.newTarget(pick(g, g.target.instanceType, pick(g, instanceTypes()...), pick(g, instanceTypes()...))))
	}
	for range pick(g, 0, 0, 1, 2) {
		g.addDaemonSet()
	}
	g.addWorkload()
	return &g.scenario
}

func (g *generator) newTarget(t *instanceType) target {
	labels := maps.Clone(t.labels)
	for _, key := range append([]string{zoneLabel, capacityTypeLabel}, customLabels...) {
		labels[key] = pick(g, valuesOf(key)...)
	}
	return target{t, labels}
}

// valuesOf returns all that a label has in any scenario.
func valuesOf(key string) (values []string) {
	switch key {
	case zoneLabel:
		return slices.Clone(zones)
	case capacityTypeLabel:
		return slices.Clone(capacityTypes)
	case teamLabel:
		return []string{"vision", "speech", "search"}
	case tierLabel:
		return []string{"1", "2", "3"}
	case productLabel:
		return []string{"NVIDIA-L4", "NVIDIA-A10G"}
	}
	for _, t := range instanceTypes() {
		if value, ok := t.labels[key]; ok && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// about returns a requirement on a label that the node meets, or else just misses.
// Only Karpenter's own objects may be inclusive, which is to use Gte and Lte.
func (g *generator) about(node target, key string, met, inclusive bool) corev1.NodeSelectorRequirement {
	value, has := node.labels[key]
	others := some(g, slices.DeleteFunc(valuesOf(key), func(other string) bool { return other == value }), 1+g.IntN(2))
	exists, absent := expression(key, corev1.NodeSelectorOpExists), expression(key, corev1.NodeSelectorOpDoesNotExist)
	notIn := func(values ...string) corev1.NodeSelectorRequirement {
		return expression(key, corev1.NodeSelectorOpNotIn, values...)
	}
	number, _ := strconv.Atoi(value)
	switch {
	case number > 0 && g.chance(60):
		return g.bound(key, number, met, inclusive)
	case has && met:
		return pick(g, in(key, value), in(key, value), in(key, append(others, value)...), notIn(others...), exists)
	case has:
		return pick(g, in(key, others...), in(key, others...), notIn(value), notIn(value), absent)
	case met:
		return pick(g, absent, notIn(others...))
	}
	return pick(g, exists, in(key, others...))
}

// bound returns the tightest comparison that a number meets, or the loosest that it misses.
func (g *generator) bound(key string, number int, met, inclusive bool) corev1.NodeSelectorRequirement {
	operator, outwards := corev1.NodeSelectorOpLt, 1
	if g.chance(40) {
		operator, outwards = corev1.NodeSelectorOpGt, -1
	}
	if met {
		number += outwards
	}
	if inclusive && g.chance(50) {
		operator, number = operator+"e", number-outwards
	}
	return expression(key, operator, strconv.Itoa(number))
}

// nodeLabels returns up to n different labels that any pool's nodes may have. The common ones come more often.
func (g *generator) nodeLabels(n int) []string {
	keys := some(g, append([]string{
		familyLabel, familyLabel, cpuLabel, gpuNameLabel, gpuCountLabel, typeLabel, corev1.LabelArchStable,
		corev1.LabelArchStable, zoneLabel, zoneLabel, zoneLabel, capacityTypeLabel, capacityTypeLabel,
	}, awsLabels...), n)
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

// some returns n of the options, or all if there are fewer.
func some(g *generator, options []string, n int) []string {
	options = slices.Clone(options)
	g.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	return slices.Clip(options[:min(n, len(options))])
}

func (g *generator) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: g.name + "-" + name, Labels: map[string]string{scenarioLabel: g.name}}
}

func (g *generator) namespaced(name string) metav1.ObjectMeta {
	meta := g.meta(name)
	meta.Namespace = metav1.NamespaceDefault
	return meta
}

func expression(key string, operator corev1.NodeSelectorOperator, values ...string) corev1.NodeSelectorRequirement {
	return corev1.NodeSelectorRequirement{Key: key, Operator: operator, Values: values}
}

func in(key string, values ...string) corev1.NodeSelectorRequirement {
	return expression(key, corev1.NodeSelectorOpIn, values...)
}

func anyOf(terms ...[]corev1.NodeSelectorRequirement) *corev1.NodeSelector {
	selector := &corev1.NodeSelector{}
	for _, term := range terms {
		selector.NodeSelectorTerms = append(selector.NodeSelectorTerms, corev1.NodeSelectorTerm{MatchExpressions: term})
	}
	return selector
}

func count(n int) resource.Quantity { return *resource.NewQuantity(int64(n), resource.DecimalSI) }

func millicores(n int) resource.Quantity {
	return *resource.NewMilliQuantity(int64(n), resource.DecimalSI)
}

func mebibytes(n int) resource.Quantity {
	return *resource.NewQuantity(int64(n)<<20, resource.BinarySI)
}
