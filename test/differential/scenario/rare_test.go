//go:build integration

package scenario

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/workload"
)

var forceContention = flag.Bool("contention", false, "give every scenario a queue that preempts, and many small jobs")

const generationLabel = "generation"

// addRareFeatures adds settings that few clusters have. It draws from a stream of its own.
func (g *generator) addRareFeatures(seed uint64) {
	defer func(shared *rand.Rand) { g.Rand = shared }(g.Rand)
	g.Rand = rand.New(rand.NewPCG(seed, 'r'))
	if g.queues != nil && (g.chance(15) || *forceContention) {
		g.addContention()
	}
	for _, add := range []func(){
		g.addNotReadyNode, g.limitPodsPerNode, g.addPodLevelRequest, g.addQuotaScope, g.addNodeOperators,
		g.addHostAddresses, g.widenInterPodRules, g.lowerCompletions,
	} {
		if g.chance(g.often(6)) {
			add()
		}
	}
}

// addContention fills the queues with small jobs, so that a preemption takes several victims.
func (g *generator) addContention() {
	var locals []string
	countsPods := g.chance(30)
	for _, object := range g.queues {
		switch queue := object.(type) {
		case *kueue.LocalQueue:
			locals = append(locals, queue.Name)
		case *kueue.ClusterQueue:
			if queue.Spec.Preemption == nil {
				queue.Spec.Preemption = &kueue.ClusterQueuePreemption{
					WithinClusterQueue:  kueue.PreemptionPolicyLowerPriority,
					ReclaimWithinCohort: pick(g, kueue.PreemptionPolicyLowerPriority, kueue.PreemptionPolicyAny),
				}
			}
			group := &queue.Spec.ResourceGroups[0]
			if countsPods && !slices.Contains(group.CoveredResources, corev1.ResourcePods) {
				group.CoveredResources = append(group.CoveredResources, corev1.ResourcePods)
				for i := range group.Flavors {
					group.Flavors[i].Resources = append(group.Flavors[i].Resources, g.resourceQuota(corev1.ResourcePods, false))
				}
			}
		}
	}
	for i := range pick(g, 2, 3, 4) {
		limits := corev1.ResourceList{gpu: count(pick(g, 1, 1, 2)), corev1.ResourceCPU: count(pick(g, 1, 2, 4))}
		g.addEarlierJob(fmt.Sprint("small", i), pick(g, locals...), pick(g, "low", "low", "normal"), limits, 1)
	}
	g.changeWorkload(func(object client.Object, _ *metav1.ObjectMeta, _ *corev1.PodSpec) {
		object.GetLabels()[workload.PriorityClassLabel] = "high"
	})
}

// addNotReadyNode has the taint that the node controller would add, as none runs here.
func (g *generator) addNotReadyNode() {
	node := pick(g, g.nodes...)
	node.Status.Conditions[0].Status = corev1.ConditionFalse
	node.Spec.Taints = append(node.Spec.Taints,
		corev1.Taint{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule})
}

// limitPodsPerNode spares the first node, which must have room for the probe of syncScheduler.
func (g *generator) limitPodsPerNode() {
	for _, node := range g.nodes[1:] {
		node.Status.Allocatable[corev1.ResourcePods] = count(pick(g, 1, 2, 3))
	}
}

func (g *generator) addPodLevelRequest() {
	cpus := count(pick(g, 4, 8, 8, 12))
	g.changeWorkload(func(_ client.Object, _ *metav1.ObjectMeta, spec *corev1.PodSpec) {
		spec.Resources = &corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: cpus}}
	})
}

// addQuotaScope replaces the ResourceQuota with one that counts only the pods of some priority classes.
func (g *generator) addQuotaScope() {
	quota := &corev1.ResourceQuota{ObjectMeta: g.namespaced("quota"), Spec: corev1.ResourceQuotaSpec{
		Hard: corev1.ResourceList{corev1.ResourcePods: count(100), "requests." + gpu: count(pick(g, 2, 4, 8))},
		ScopeSelector: &corev1.ScopeSelector{MatchExpressions: []corev1.ScopedResourceSelectorRequirement{{
			ScopeName: corev1.ResourceQuotaScopePriorityClass,
			Operator:  pick(g, corev1.ScopeSelectorOpIn, corev1.ScopeSelectorOpNotIn),
			Values:    pick(g, []string{"high"}, []string{"low", "high"}),
		}}},
	}}
	g.limits = append(slices.DeleteFunc(g.limits, isA[*corev1.ResourceQuota]), quota)
}

// inScope reports whether a quota of these scenarios counts a pod.
func inScope(quota *corev1.ResourceQuota, pod *corev1.Pod) bool {
	if quota.Spec.ScopeSelector == nil {
		return true
	}
	scope := quota.Spec.ScopeSelector.MatchExpressions[0]
	return slices.Contains(scope.Values, pod.Spec.PriorityClassName) == (scope.Operator == corev1.ScopeSelectorOpIn)
}

func (g *generator) addNodeOperators() {
	for _, node := range g.nodes {
		if g.chance(80) {
			node.Labels[generationLabel] = strconv.Itoa(pick(g, 7, 9, 10))
		}
	}
	expression := func(operator corev1.NodeSelectorOperator, values ...string) corev1.NodeSelectorTerm {
		return corev1.NodeSelectorTerm{
			MatchExpressions: []corev1.NodeSelectorRequirement{{Key: generationLabel, Operator: operator, Values: values}},
		}
	}
	byName := corev1.NodeSelectorTerm{MatchFields: []corev1.NodeSelectorRequirement{{
		Key: metav1.ObjectNameField, Operator: pick(g, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn),
		Values: []string{pick(g, g.nodes...).Name},
	}}}
	term := pick(g, byName, byName, expression(corev1.NodeSelectorOpGt, "8"), expression(corev1.NodeSelectorOpLt, "10"),
		expression(corev1.NodeSelectorOpExists), expression(corev1.NodeSelectorOpDoesNotExist))
	g.changeWorkload(func(_ client.Object, _ *metav1.ObjectMeta, spec *corev1.PodSpec) {
		spec.Affinity.NodeAffinity = &corev1.NodeAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
				NodeSelectorTerms: []corev1.NodeSelectorTerm{term},
			},
		}
	})
}

// addHostAddresses binds a port to one address or to all, and lets the workload take it by the host's network.
func (g *generator) addHostAddresses() {
	port := func() []corev1.ContainerPort {
		return []corev1.ContainerPort{{ContainerPort: 8080, HostPort: 8080, HostIP: pick(g, "", "192.0.2.1", "192.0.2.2")}}
	}
	for _, pod := range g.boundPods {
		if g.chance(50) {
			pod.Spec.Containers[0].Ports = port()
		}
	}
	ports, hostNetwork := port(), g.chance(40)
	if hostNetwork {
		ports[0].HostPort = 0
	}
	g.changeWorkload(func(_ client.Object, _ *metav1.ObjectMeta, spec *corev1.PodSpec) {
		spec.Containers[0].Ports, spec.HostNetwork = slices.Clone(ports), hostNetwork
	})
}

// widenInterPodRules avoids pods in every namespace, or spreads over both zones and nodes.
func (g *generator) widenInterPodRules() {
	term, spreads := g.terms(pick(g, "web", "train"))[0], g.chance(50)
	term.Namespaces, term.NamespaceSelector = nil, &metav1.LabelSelector{}
	g.changeWorkload(func(_ client.Object, _ *metav1.ObjectMeta, spec *corev1.PodSpec) {
		if !spreads {
			spec.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{
				RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{*term.DeepCopy()},
			}
			return
		}
		spec.TopologySpreadConstraints = nil
		for _, key := range []string{corev1.LabelTopologyZone, corev1.LabelHostname} {
			spec.TopologySpreadConstraints = append(spec.TopologySpreadConstraints, corev1.TopologySpreadConstraint{
				MaxSkew: 1, TopologyKey: key, LabelSelector: term.LabelSelector.DeepCopy(), WhenUnsatisfiable: corev1.DoNotSchedule,
			})
		}
	})
}

// lowerCompletions gives a Job less work than it may have pods.
func (g *generator) lowerCompletions() {
	g.changeWorkload(func(object client.Object, _ *metav1.ObjectMeta, _ *corev1.PodSpec) {
		if job, ok := object.(*batchv1.Job); ok {
			job.Spec.Parallelism = new(*job.Spec.Parallelism + 2)
		}
	})
}
