//go:build integration

package scenario

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/workload"
)

// addQueues makes flavors, a tree of queues and the jobs that come first. It returns the workload's LocalQueue,
// and whether some flavor has a topology.
func (g *generator) addQueues() (local string, topology bool) {
	topology = g.chance(15)
	flavors := g.addFlavors(topology)
	cohorts := g.addCohorts(flavors)
	size := 1
	if len(cohorts) > 0 {
		size = pick(g, 2, 2, 3)
	}
	var locals []*kueue.LocalQueue
	var first *kueue.ClusterQueue
	for i := range size {
		queue := g.clusterQueue(fmt.Sprint("queue", i), flavors, cohorts)
		g.queues = append(g.queues, queue)
		if i == 0 {
			first = queue
		}
		locals = append(locals, &kueue.LocalQueue{
			ObjectMeta: g.namespaced(fmt.Sprint("queue", i)),
			Spec:       kueue.LocalQueueSpec{ClusterQueue: kueue.ClusterQueueReference(queue.Name)},
		})
		g.queues = append(g.queues, locals[i])
	}

	local = locals[0].Name
	switch g.IntN(50) {
	case 0:
		local = "absent"
	case 1:
		another := &metav1.LabelSelector{MatchLabels: map[string]string{scenarioLabel: "another"}}
		first.Spec.NamespaceSelector = pick(g, nil, another)
	case 2, 3:
		g.stopped = pick[client.Object](g, first, locals[0])
	case 4, 5:
		local, locals[0].Name = "default", "default"
	}
	for i := range pick(g, 0, 1, 2, 2, 3, 3, 4) {
		limits := corev1.ResourceList{gpu: count(pick(g, 1, 2, 2, 4)), corev1.ResourceCPU: count(pick(g, 1, 2))}
		g.addEarlierJob(fmt.Sprint("earlier", i), pick(g, locals...).Name, pick(g, "low", "low", "normal", "high"),
			limits, pick[int32](g, 1, 1, 2))
	}
	return local, topology
}

func (g *generator) addEarlierJob(name, queue, priority string, limits corev1.ResourceList, pods int32) {
	template := corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "web", scenarioLabel: g.name}},
		Spec:       g.podSpec(corev1.ResourceRequirements{Limits: limits}),
	}
	template.Spec.Tolerations = []corev1.Toleration{{Key: "dedicated", Operator: corev1.TolerationOpExists}}
	labels := map[string]string{workload.QueueLabel: queue, workload.PriorityClassLabel: priority}
	g.earlier = append(g.earlier, g.job(name, labels, &template, pods))
}

// addFlavors makes a flavor for each pool, or one for all.
func (g *generator) addFlavors(topology bool) (names []kueue.ResourceFlavorReference) {
	levels := &kueue.Topology{
		ObjectMeta: g.meta("racks"),
		Spec: kueue.TopologySpec{
			Levels: []kueue.TopologyLevel{{NodeLabel: rackLabel}, {NodeLabel: corev1.LabelHostname}},
		},
	}
	if topology {
		g.queues = append(g.queues, levels)
	}
	pools := g.pools
	if g.chance(25) {
		pools = []string{"any"}
	}
	for i, pool := range pools {
		flavor := &kueue.ResourceFlavor{
			ObjectMeta: g.meta(pool),
			Spec:       kueue.ResourceFlavorSpec{NodeLabels: map[string]string{scenarioLabel: g.name}},
		}
		if pool != "any" {
			flavor.Spec.NodeLabels[poolLabel] = pool
		}
		if g.tainted && g.chance(25) {
			flavor.Spec.NodeTaints = []corev1.Taint{{Key: "dedicated", Value: pool, Effect: corev1.TaintEffectNoSchedule}}
		}
		if g.tainted && g.chance(25) {
			flavor.Spec.Tolerations = []corev1.Toleration{{Key: "dedicated", Operator: corev1.TolerationOpExists}}
		}
		if topology && (i == 0 || g.chance(75)) {
			flavor.Spec.TopologyName = ptr.To(kueue.TopologyReference(levels.Name))
		}
		g.queues = append(g.queues, flavor)
		names = append(names, kueue.ResourceFlavorReference(flavor.Name))
	}
	return names
}

// addCohorts returns the cohorts that queues may join: none, one that may have no object, or a tree of three.
func (g *generator) addCohorts(flavors []kueue.ResourceFlavorReference) []kueue.CohortReference {
	add := func(name string, parent kueue.CohortReference) kueue.CohortReference {
		cohort := &kueue.Cohort{ObjectMeta: g.meta(name), Spec: kueue.CohortSpec{ParentName: parent}}
		if g.chance(40) {
			cohort.Spec.ResourceGroups = []kueue.ResourceGroup{g.resourceGroup(flavors, parent != "", gpu)}
		}
		if parent != "" || cohort.Spec.ResourceGroups != nil {
			g.queues = append(g.queues, cohort)
		}
		return kueue.CohortReference(cohort.Name)
	}
	switch g.IntN(10) {
	case 0, 1, 2, 3:
		return nil
	case 4, 5, 6:
		return []kueue.CohortReference{add("root", "")}
	}
	root := add("root", "")
	return []kueue.CohortReference{add("left", root), add("right", root), root}
}

func (g *generator) resourceGroup(
	flavors []kueue.ResourceFlavorReference, inCohort bool, covered ...corev1.ResourceName,
) kueue.ResourceGroup {
	group := kueue.ResourceGroup{CoveredResources: covered}
	for _, flavor := range flavors {
		quotas := kueue.FlavorQuotas{Name: flavor}
		for _, name := range covered {
			quotas.Resources = append(quotas.Resources, g.resourceQuota(name, inCohort))
		}
		group.Flavors = append(group.Flavors, quotas)
	}
	return group
}

func (g *generator) resourceQuota(name corev1.ResourceName, inCohort bool) kueue.ResourceQuota {
	quota := kueue.ResourceQuota{Name: name, NominalQuota: count(pick(g, 8, 16, 64, 64, 64))}
	switch name {
	case corev1.ResourceMemory:
		quota.NominalQuota = gibibytes(pick(g, 32, 256, 256))
	case corev1.ResourcePods:
		quota.NominalQuota = count(pick(g, 2, 3, 4))
	case gpu:
		nominal := pick(g, 4, 4, 6, 8, 8, 12)
		if inCohort {
			nominal = pick(g, 0, 2, 2, 4, 4, 6, 8)
		}
		quota.NominalQuota = count(nominal)
		if inCohort && g.chance(25) {
			quota.BorrowingLimit = ptr.To(count(pick(g, 0, 2, 4)))
		}
		if inCohort && g.chance(25) {
			quota.LendingLimit = ptr.To(count(g.IntN(nominal + 1)))
		}
	}
	return quota
}

func (g *generator) clusterQueue(
	name string, flavors []kueue.ResourceFlavorReference, cohorts []kueue.CohortReference,
) *kueue.ClusterQueue {
	spec := kueue.ClusterQueueSpec{
		NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{scenarioLabel: g.name}},
	}
	inCohort := len(cohorts) > 0
	if inCohort {
		spec.CohortName = pick(g, cohorts...)
	}
	others := []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory}
	if g.chance(7) {
		others = append(others, corev1.ResourcePods)
	}
	if g.chance(15) {
		general := &kueue.ResourceFlavor{ObjectMeta: g.meta(name + "-general")}
		g.queues = append(g.queues, general)
		spec.ResourceGroups = []kueue.ResourceGroup{
			g.resourceGroup([]kueue.ResourceFlavorReference{kueue.ResourceFlavorReference(general.Name)}, inCohort, others...),
			g.resourceGroup(flavors, inCohort, gpu),
		}
	} else {
		spec.ResourceGroups = []kueue.ResourceGroup{g.resourceGroup(flavors, inCohort, append(others, gpu)...)}
	}
	if g.chance(15) {
		spec.QueueingStrategy = kueue.StrictFIFO
	}
	if g.chance(35) {
		spec.FlavorFungibility = &kueue.FlavorFungibility{
			WhenCanBorrow:  pick(g, kueue.MayStopSearch, kueue.TryNextFlavor),
			WhenCanPreempt: pick(g, kueue.MayStopSearch, kueue.TryNextFlavor),
		}
		if spec.FlavorFungibility.WhenCanBorrow == kueue.TryNextFlavor &&
			spec.FlavorFungibility.WhenCanPreempt == kueue.TryNextFlavor && g.chance(50) {
			spec.FlavorFungibility.Preference = ptr.To(kueue.PreemptionOverBorrowing)
		}
	}
	if g.chance(60) {
		const never, lower = kueue.PreemptionPolicyNever, kueue.PreemptionPolicyLowerPriority
		spec.Preemption = &kueue.ClusterQueuePreemption{
			WithinClusterQueue:  pick(g, never, lower, lower, kueue.PreemptionPolicyLowerOrNewerEqualPriority),
			ReclaimWithinCohort: pick(g, never, lower, lower, kueue.PreemptionPolicyAny),
		}
		if spec.Preemption.ReclaimWithinCohort != never && g.chance(30) {
			spec.Preemption.BorrowWithinCohort = &kueue.BorrowWithinCohort{
				Policy: kueue.BorrowWithinCohortPolicyLowerPriority, MaxPriorityThreshold: pick(g, nil, ptr.To[int32](10)),
			}
		}
	}
	return &kueue.ClusterQueue{ObjectMeta: g.meta(name), Spec: spec}
}
