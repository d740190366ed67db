package placement

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// asExclusive returns a pod with the labels and the anti-affinity that its operator adds. All units of a set get the
// same label, so this keeps them from other sets' and other workloads' domains, and exclusiveDomain from each other's.
func asExclusive(written *corev1.Pod, set *workload.PodSet) *corev1.Pod {
	e, pod := &set.Exclusive, *written
	key := exclusiveKey(written, set)
	pod.Labels = labels.Merge(written.Labels, labels.Set{e.Label: key})
	others := &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
		{Key: e.Label, Operator: metav1.LabelSelectorOpExists},
		{Key: e.Label, Operator: metav1.LabelSelectorOpNotIn, Values: []string{key}},
	}}
	// A negative number is no label value.
	if priority := ptr.Deref(pod.Spec.Priority, 0); e.PriorityLabel != "" && priority >= 0 {
		pod.Labels[e.PriorityLabel] = strconv.Itoa(int(priority))
		others.MatchLabels = map[string]string{e.PriorityLabel: pod.Labels[e.PriorityLabel]}
	}
	if e.TopologyKey == "" {
		return &pod
	}
	term := corev1.PodAffinityTerm{TopologyKey: e.TopologyKey, LabelSelector: others}
	if e.AllNamespaces {
		term.NamespaceSelector = &metav1.LabelSelector{}
	}
	affinity := ptr.Deref(pod.Spec.Affinity, corev1.Affinity{})
	affinity.PodAntiAffinity = &corev1.PodAntiAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: append(slices.Clip(cluster.RequiredAntiAffinity(&pod.Spec)), term),
	}
	pod.Spec.Affinity = &affinity
	return &pod
}

// exclusiveKey stands in for the operator's hash. It is the same in peers, and differs between workloads.
func exclusiveKey(pod *corev1.Pod, set *workload.PodSet) string {
	hash := fnv.New64a()
	fmt.Fprint(hash, pod.Namespace, "/", set.Exclusive.Peers)
	return strconv.FormatUint(hash.Sum64(), 36)
}

func exclusiveText(set *workload.PodSet) string {
	return fmt.Sprintf("each %s needs one %s to itself", set.Exclusive.Unit, set.Exclusive.TopologyKey)
}

// exclusiveState counts, by domain, the pods of a group's set and those of its peers too.
type exclusiveState struct {
	ofSet, ofPeers *counter
	// peers includes the group itself.
	peers []*groupState
	// minUnits is how many domains these pods need, and maxUnits how many they may be spread over.
	minUnits, maxUnits int
}

func (g *podGroup) isExclusive() bool { return g.Set.Exclusive.TopologyKey != "" }

func (a *attempt) countExclusivePods() {
	for _, g := range a.states {
		if !g.isExclusive() {
			continue
		}
		e := &g.Set.Exclusive
		domains := a.view.Domains(e.TopologyKey)
		state := &exclusiveState{ofSet: newCounter(domains), ofPeers: newCounter(domains)}
		for _, other := range a.states {
			if other.isExclusive() && other.Set.Exclusive.Peers == e.Peers {
				state.peers = append(state.peers, other)
				other.countedBy = append(other.countedBy, state.ofPeers)
			}
			if other.Set == g.Set {
				other.countedBy = append(other.countedBy, state.ofSet)
			}
		}
		state.minUnits = unitsToHold(state.peers)
		// Where only some pods of a set are needed, they may be of any of its units.
		state.maxUnits = max(state.minUnits, int(g.Set.Queued/max(e.SetPods, 1)))
		g.exclusive = state
	}
}

// unitsToHold returns the fewest units that hold the pods of some peers.
func unitsToHold(peers []*groupState) (units int) {
	roundUp := func(pods int, perUnit int32) int { return (pods + int(perUnit) - 1) / max(int(perUnit), 1) }
	all, bySet := 0, map[*workload.PodSet]int{}
	for _, g := range peers {
		all += g.Count
		bySet[g.Set] += g.Count
		units = max(units, roundUp(bySet[g.Set], g.Set.Exclusive.SetPods), roundUp(all, g.Set.Exclusive.UnitPods))
	}
	return units
}

// inWholeUnits reports whether a group's pods fit only if each of its units fits whole.
func (g *podGroup) inWholeUnits() bool {
	return g.Count >= int(g.Set.Queued) && g.Count%int(max(g.Set.Exclusive.SetPods, 1)) == 0
}

// exclusiveDomain puts one unit in a domain, and each unit in one domain.
type exclusiveDomain struct{ sameInBestCase }

func (exclusiveDomain) applies(_ *attempt, g *groupState) bool { return g.exclusive != nil }

func (exclusiveDomain) capacity(_ *attempt, g *groupState, node int32) (pods, unmet int) {
	state, e := g.exclusive, &g.Set.Exclusive
	domain := state.ofPeers.domains.Of[node]
	if domain < 0 || state.ofPeers.counts[domain] == 0 && state.ofPeers.occupied >= state.maxUnits {
		return 0, 0
	}
	return int(min(e.SetPods-state.ofSet.counts[domain], e.UnitPods-state.ofPeers.counts[domain])), 0
}

func (exclusiveDomain) passed(d *diagnosis, s *step) string {
	return s.verb("is", "are") + " in a " + d.group.Set.Exclusive.TopologyKey + " that it can have to itself"
}

func (exclusiveDomain) explainNever(p *rules.PodPass, d *diagnosis, _ *step) *diag.Finding {
	return p.Pass.ReportAs(noNodeMatches, d.group.Set.Exclusive.Path,
		"%s, and no matching node has this label", exclusiveText(d.group.Set))
}

// fillExclusive fills the domains that hold a whole unit first, and then those that hold a part of one.
func (a *attempt) fillExclusive(g *groupState, classes []cluster.NodeClass, want int) (placed int) {
	domains := a.splitByDomains(classes, []string{g.Set.Exclusive.TopologyKey})
	for _, domain := range domains {
		mark := len(a.bindings)
		if count, whole := a.fillUnit(g, domain, want-placed); whole {
			placed += count
		} else {
			a.undo(mark)
		}
	}
	for _, domain := range domains {
		placed += a.fillWithPreemption(g, domain, want-placed)
	}
	return placed
}

// fillUnit places a group's part of a unit, and reports whether all of that fits, and the peers' parts beside it.
func (a *attempt) fillUnit(g *groupState, domain []cluster.NodeClass, want int) (placed int, whole bool) {
	node := domain[0].Members[0]
	part, _ := exclusiveDomain{}.capacity(a, g, node)
	part = min(part, want)
	if part == 0 {
		return 0, true
	}
	placed = a.fillWithPreemption(g, domain, part)
	if placed < part {
		return placed, false
	}
	defer a.undo(len(a.bindings))
	domainOf := g.exclusive.ofPeers.domains.Of
	for _, peer := range g.exclusive.peers {
		part, _ = exclusiveDomain{}.capacity(a, peer, node)
		part = min(part, peer.Count-peer.placed)
		if peer == g || part == 0 {
			continue
		}
		var near cluster.NodeClass
		for _, class := range peer.classes {
			for _, member := range class.Members {
				if domainOf[member] == domainOf[node] {
					near.Members = append(near.Members, member)
				}
			}
		}
		if a.fillWithPreemption(peer, []cluster.NodeClass{near}, part) < part {
			return placed, false
		}
	}
	return placed, true
}

// outOfDomains reports whether the units that exclude each other outnumber the domains in which any of them has room.
func (a *attempt) outOfDomains() bool {
	for _, g := range a.states {
		if g.exclusive == nil {
			continue
		}
		units, open := 0, sets.Set[int32]{}
		for _, other := range a.states {
			if other.exclusive == nil || other.Set.Exclusive.TopologyKey != g.Set.Exclusive.TopologyKey ||
				!ptr.Equal(other.Pod.Spec.Priority, g.Pod.Spec.Priority) {
				continue
			}
			if other == other.exclusive.peers[0] {
				units += other.exclusive.minUnits
			}
			a.addOpenDomains(open, other)
		}
		if units > len(open) {
			return true
		}
	}
	return false
}

func (a *attempt) addOpenDomains(open sets.Set[int32], g *groupState) {
	for _, class := range g.classes {
		for _, node := range class.Members {
			if a.capacity(g, node, perNode) > 0 && a.capacity(g, node, perDomain) > 0 {
				open.Insert(g.exclusive.ofPeers.domains.Of[node])
			}
		}
	}
}

// assumeFirstPodsLandWell looks for a domain with room for the first pod of a unit, and not for the rest that must
// start with it. The scheduler sees only that pod, and the others must follow it.
func (p *problem) assumeFirstPodsLandWell() {
	if !slices.ContainsFunc(p.groups, (*podGroup).isExclusive) {
		return
	}
	a := p.newAttempt(p.current(), p.groups)
	for _, g := range a.states {
		if g.exclusive == nil || g != g.exclusive.peers[0] || g.Set.Needed <= 1 && len(g.exclusive.peers) == 1 {
			continue
		}
		e := &g.Set.Exclusive
		for _, domain := range a.splitByDomains(g.classes, []string{e.TopologyKey}) {
			placed, whole := a.fillUnit(g, domain, g.Count)
			a.undo(0)
			if placed > 0 && !whole {
				p.assume(diag.StartsNow, fmt.Sprintf(
					"%s, and the scheduler may put its first pod in %s=%s, where the rest do not fit",
					exclusiveText(g.Set), e.TopologyKey, a.view.Nodes[domain[0].Members[0]].Label(e.TopologyKey)))
				return
			}
		}
	}
}

// assumeNoOtherDomains doubts a Never where a pool's new nodes may be in domains that we cannot foresee.
func (p *problem) assumeNoOtherDomains() {
	for _, g := range p.groups {
		key := g.Set.Exclusive.TopologyKey
		if key != "" && slices.ContainsFunc(p.growth.Pools, func(pool *cluster.Pool) bool {
			return pool.MaxNewNodes > 0 && pool.Creates == nil && pool.Labels[key] == "" && pool.MayGain(key)
		}) {
			p.assume(diag.KnownNodes, "new nodes may be in another "+key)
		}
	}
}
