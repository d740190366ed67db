package kaiquota

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	api "github.com/willrun/willrun/internal/apis/kai"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/engine/queue/gang"
	"github.com/willrun/willrun/internal/workload"
)

// constraint is the topologyConstraint of a PodGroup or a subgroup.
type constraint struct{ topology, required, preferred setting }

func constraintOf(m metadata) constraint {
	return constraint{
		m.annotation(api.TopologyAnnotation), m.annotation(api.RequiredLevelAnnotation),
		m.annotation(api.PreferredLevelAnnotation),
	}
}

// part is a demand whose pods form subgroups of some size, each with a constraint of its own.
type part struct {
	demand *placement.Demand
	constraint
	size int
}

// applyTopology mirrors subSetNodesFn, pkg/scheduler/plugins/topology. It returns false where no domain can be found.
func (j *job) applyTopology() bool {
	if j.topology.value != "" {
		levels, required, ok := j.levelsOf(j.constraint)
		if !ok {
			return false
		}
		j.keepToLevels(j.Gang, j.constraint, levels)
		j.levels, j.requiredLevels = levels, required
		if required > 0 {
			j.RequireDomain(levels[required-1], levels[:required-1]...)
			j.keepToOneGang()
		}
	}
	for _, part := range j.parts {
		levels, required, ok := j.levelsOf(part.constraint)
		if !ok {
			return false
		}
		alone := gang.Gang{Request: placement.Request{Demands: []placement.Demand{*part.demand}}}
		j.keepToLevels(&alone, part.constraint, levels)
		if required > 0 && part.size > 0 {
			part.demand.Count = int(part.demand.Set.Needed) / part.size * part.size
			part.demand.Slices = []placement.Slice{{Keys: levels[:required], Size: part.size}}
		}
	}
	return true
}

// keepToOneGang leaves out the further replicas of a kind that has a PodGroup for each, and so a domain for each.
func (j *job) keepToOneGang() {
	if j.pass.Workload.Gang && j.MinMember == 0 && !j.pass.Workload.Finishes {
		for i := range j.Demands {
			j.Demands[i].Count = int(j.Demands[i].Set.Needed)
		}
	}
}

func (j *job) keepToLevels(g *gang.Gang, c constraint, levels []string) {
	if requirements := j.labelled(levels); requirements != nil {
		g.KeepTo(field.NewPath(c.topology.path),
			"KAI uses only the nodes that have the label of every level of the Topology "+c.topology.value, requirements...)
	}
}

// labelled requires the levels that some node lacks. The others would only keep alike nodes from being grouped.
func (j *job) labelled(levels []string) (requirements []corev1.NodeSelectorRequirement) {
	for _, level := range levels {
		if of := j.pass.Cluster.Domains(level).Of; len(of) == 0 || slices.Min(of) < 0 {
			requirements = append(requirements,
				corev1.NodeSelectorRequirement{Key: level, Operator: corev1.NodeSelectorOpExists})
		}
	}
	return requirements
}

// levelsOf returns the node labels of a constraint's Topology, and how many of the first the pods must agree in.
// Mirrors calculateRelevantDomainLevels.
func (j *job) levelsOf(c constraint) (levels []string, required int, ok bool) {
	topology, presence := cluster.Get[api.Topology](j.pass.Cluster, "", c.topology.value)
	if presence == cluster.NotKnown {
		return nil, 0, j.giveUp("its Topology " + c.topology.value + " is not known")
	}
	if topology == nil {
		j.report(missingTopology, c.topology.path, "the cluster has no Topology %q", c.topology.value).
			SuggestExisting(c.topology.value, cluster.Names[api.Topology](j.pass.Cluster, ""))
		return nil, 0, false
	}
	for _, level := range topology.Spec.Levels {
		levels = append(levels, string(level.NodeLabel))
	}
	depth := func(name setting) int {
		at := slices.IndexFunc(topology.Spec.Levels, func(level api.TopologyLevel) bool {
			return name.value != "" && (string(level.NodeLabel) == name.value || string(level.Alias) == name.value)
		})
		// KAI calls the whole topology root.
		if at < 0 && name.value != "" && name.value != "root" {
			j.report(missingTopology, name.path, "the Topology %s has no level %q", topology.Name, name.value).
				Helpf("use one of its levels: %s", diag.Choice(levels)).Suggest(name.value, levels)
			ok = false
		}
		return at + 1
	}
	ok = true
	required, preferred := depth(c.required), depth(c.preferred)
	switch {
	case !ok:
	case c.required.value+c.preferred.value == "":
		j.report(missingTopology, c.topology.path, "it names a Topology and no level, and KAI then finds no nodes").
			Helpf("add the annotation %s or %s", api.RequiredLevelAnnotation, api.PreferredLevelAnnotation)
		ok = false
	case c.preferred.value != "" && preferred < required:
		j.report(missingTopology, c.preferred.path,
			"its preferred level %s is wider than the required one, and KAI then finds no nodes", c.preferred.value)
		ok = false
	}
	if ok {
		j.doubtWideLevel(c, levels, required, "all nodes", func(int) bool { return true })
	}
	return levels, required, ok
}

// doubtWideLevel is for a required level above a domain that has all the nodes which KAI tries. It adds up free room
// only within the narrowest such domain (lowestCommonDomainID), and so sees none in a wider one.
func (j *job) doubtWideLevel(c constraint, levels []string, required int, which string, tried func(node int) bool) {
	if c.preferred.value != "" || required == 0 || required == len(levels) {
		return
	}
	var first *cluster.Node
	for i, node := range j.pass.Cluster.Nodes {
		lacks := func(level string) bool { return node.Label(level) == "" }
		if !j.sees(node) || slices.ContainsFunc(levels, lacks) || !tried(i) {
			continue
		}
		first = cmp.Or(first, node)
		differs := func(level string) bool { return node.Label(level) != first.Label(level) }
		if slices.ContainsFunc(levels[:required+1], differs) {
			return
		}
	}
	if first != nil {
		j.assume(diag.Starts, "%s share one %s, and KAI 0.19 then finds no room in the wider %s that it requires",
			which, levels[required], levels[required-1])
	}
}

// doubtEvictionInDomain follows FeasibleNodesForJob, pkg/scheduler/actions/common: where it evicts for GPUs, KAI tries
// only the nodes with an idle GPU or a victim.
func (j *job) doubtEvictionInDomain(a *attempt) {
	view := j.pass.Cluster
	if a.relief == "" || a.need[gpu] == 0 {
		return
	}
	j.doubtWideLevel(j.constraint, j.levels, j.requiredLevels, "the nodes with idle GPUs or victims", func(node int) bool {
		isHere := func(pod *cluster.Pod) bool { return pod.NodeName == view.Nodes[node].Name() }
		return freeOn(view, node)[gpu] > 0 || slices.ContainsFunc(a.placed.Victims, isHere)
	})
}

// largestPods returns the gang as KAI first counts it into a domain: with every pod as large as the largest, and on any
// node. It is nil where that says no more than the pods themselves. Mirrors useRepresentorPodsAccounting.
func (j *job) largestPods(counts []int32) *placement.Demand {
	if j.levels == nil {
		return nil
	}
	var largest cluster.Amounts
	var first *workload.PodSet
	pods, differ := 0, false
	devices := func(set *workload.PodSet) (names []corev1.ResourceName) {
		asked := set.Requests
		if set.Shares != nil && set.Shares.Requests[0].Memory == 0 {
			asked = asked.With(set.Shares.Whole, 1)
		}
		for _, amount := range asked {
			if amount.Name != corev1.ResourceCPU && amount.Name != corev1.ResourceMemory {
				names = append(names, amount.Name)
			}
		}
		return names
	}
	for i, demand := range j.Demands {
		if counts[i] == 0 {
			continue
		}
		first = cmp.Or(first, demand.Set)
		if !slices.Equal(devices(first), devices(demand.Set)) {
			return nil
		}
		pods, differ = pods+int(counts[i]), differ || !slices.Equal(first.Requests, demand.Set.Requests)
		for _, amount := range demand.Set.Requests {
			largest = largest.With(amount.Name, max(amount.Value, largest.Of(amount.Name)))
		}
	}
	if !differ {
		return nil
	}
	var demand placement.Demand
	var pod corev1.Pod
	if n := j.requiredLevels; n > 0 {
		demand.TopologyKey, demand.ParentKeys = j.levels[n-1], j.levels[:n-1]
	}
	pod.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	if requirements := append(j.labelled(j.levels), j.poolRequirement()...); requirements != nil {
		workload.Require(&pod.Spec, requirements...)
	}
	demand.Pod, demand.Count = &pod, pods
	demand.Set = &workload.PodSet{
		Count: int32(pods), Needed: int32(pods), CountPath: field.NewPath(j.topology.path), Requests: largest,
		Pod: &pod, Template: &corev1.PodTemplateSpec{},
		Origins: []workload.Origin{{Written: field.NewPath(j.topology.path), Added: true}},
	}
	return &demand
}
