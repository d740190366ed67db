package kueuequota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
)

// The functions that this file mirrors are in sigs.k8s.io/kueue@v0.19.2 pkg/scheduler/flavorassigner.

// mode is how well a demand fits its quota, from the worst.
type mode int

const (
	noFit mode = iota
	// inUse means that the quota is held by workloads that cannot be preempted.
	inUse
	preempt
	reclaim
	fits
)

// granularMode is a mode with the height in the tree from which the quota would be borrowed.
type granularMode struct {
	mode   mode
	height int
}

// assignment is one try at giving each pod set a flavor in each resource group that it asks from.
type assignment struct {
	counts  []int32
	flavors [][]*flavor
	usage   quantities
	// granularMode is the worst of all the choices.
	granularMode
	// needPreemption are the flavors and resources of which too little is available.
	needPreemption []flavorResource
	// passedInUse is set when a flavor was passed over because nothing in it could be preempted.
	passedInUse bool
	// nextFlavors is where in each list of flavors the next try begins. It is empty once all have been tried.
	nextFlavors map[flavorChoice]int
	// resumed is set when this try began after the flavors of one that failed.
	resumed bool
	// rejections say why no flavor fitted, for the first choice in which none did.
	rejections []rejection
	// withoutTopology is a set that got flavors, and not the one topology that it needs.
	withoutTopology *podSet
	// nominated is set when it fits or has victims, and admitted when Kueue would then act on it, and evict those.
	nominated, admitted bool
	victims             []*admittedWorkload
	// preemptsInVain is set when Kueue evicts the victims, and then finds no flavors that fit.
	preemptsInVain bool
	// blockedBy is the queue whose blocked head comes first and leaves too little, if there is one.
	blockedBy *clusterQueue
	// readyChecks are the admission checks that are Ready, and updates what they add to the pods.
	readyChecks []string
	updates     []api.PodSetUpdate
}

// flavorChoice names a pod set, or the first of a group that shares its flavors, and a resource group.
type flavorChoice struct{ set, resourceGroup int }

// rejection is why one flavor did not fit: a mismatch, or else too little of one resource.
type rejection struct {
	set    int
	flavor *flavor
	*mismatch
	short flavorResource
	// asked includes what other pod sets take of it, if shared is set.
	asked  int64
	shared bool
}

// assignFlavors goes set by set, each seeing what the earlier ones took. Mirrors the function of that name.
func (w *pendingWorkload) assignFlavors(usage *usageOverlay, counts []int32, start map[flavorChoice]int) *assignment {
	result := &assignment{
		counts: counts, flavors: make([][]*flavor, len(w.sets)), usage: quantities{},
		granularMode: granularMode{mode: fits}, nextFlavors: map[flavorChoice]int{},
	}
	for _, sets := range w.podSetGroups() {
		for g := range w.queue.Spec.ResourceGroups {
			search := flavorSearch{usage, result, sets, g, w.demand(sets, g, counts)}
			if len(search.demand) == 0 {
				continue
			}
			w.findFlavor(search, start[search.choice()])
			if result.mode == noFit {
				for earlier := range g {
					delete(result.nextFlavors, flavorChoice{sets[0], earlier})
				}
				return result
			}
		}
	}
	if i := w.withoutOneTopology(result); i >= 0 {
		result.mode, result.rejections, result.withoutTopology = noFit, nil, w.sets[i]
	}
	return result
}

// podSetGroups groups the indexes of the pod sets that share their flavors, in the order in which these are chosen.
func (w *pendingWorkload) podSetGroups() [][]int {
	groups := make([][]int, len(w.sets))
	for i, set := range w.sets {
		groups[set.group] = append(groups[set.group], i)
	}
	groups = slices.DeleteFunc(groups, func(group []int) bool { return group == nil })
	return slices.Concat(groups[w.firstGroup:], groups[:w.firstGroup])
}

// demand returns what some pod sets ask of one resource group.
func (w *pendingWorkload) demand(sets []int, resourceGroup int, counts []int32) (demand cluster.Amounts) {
	for _, name := range w.queue.Spec.ResourceGroups[resourceGroup].CoveredResources {
		total, asked := int64(0), false
		for _, i := range sets {
			if each, ok := w.sets[i].charge(name); ok {
				total = plus(total, times(each, counts[i]))
				asked = true
			}
		}
		if asked {
			demand = append(demand, cluster.Amount{Name: name, Value: total})
		}
	}
	return demand
}

// charge returns what one pod takes of a resource, and whether it names it at all.
func (s *podSet) charge(name corev1.ResourceName) (int64, bool) {
	if name == corev1.ResourcePods {
		return 1, true
	}
	return max(0, s.each.Of(name)), s.each.Any(func(other corev1.ResourceName) bool { return other == name })
}

// flavorSearch is the choice of one flavor, for one group of pod sets in one resource group.
type flavorSearch struct {
	usage         *usageOverlay
	result        *assignment
	sets          []int
	resourceGroup int
	demand        cluster.Amounts
}

func (s flavorSearch) choice() flavorChoice { return flavorChoice{s.sets[0], s.resourceGroup} }

// flavorFit is how one flavor fits a demand.
type flavorFit struct {
	granularMode
	flavor *flavor
	// short are the resources that do not fit now, and why names the worst of them.
	short []flavorResource
	why   *rejection
}

// findFlavor goes down a resource group's flavors, and enters the best in the result. Mirrors findFlavorForPodSets.
func (w *pendingWorkload) findFlavor(s flavorSearch, from int) {
	var best flavorFit
	var rejections []rejection
	listed := w.queue.Spec.ResourceGroups[s.resourceGroup].Flavors
	for i := from; i < len(listed); i++ {
		f := w.flavors[listed[i].Name]
		if unsuited := w.unsuited(s.sets, f); unsuited != nil {
			rejections = append(rejections, *unsuited)
			continue
		}
		if w.pinnedOver(f, s.sets, listed) {
			continue
		}
		fit := w.fitFlavor(s, f)
		s.result.passedInUse = s.result.passedInUse || fit.mode == inUse
		if fit.why != nil {
			rejections = append(rejections, *fit.why)
		}
		if !w.shouldTryNextFlavor(fit.granularMode) {
			best = fit
			if i+1 < len(listed) {
				s.result.nextFlavors[s.choice()] = i + 1
			}
			break
		}
		if w.isPreferred(fit.granularMode, best.granularMode) {
			best = fit
		}
	}
	if best.mode < s.result.mode {
		s.result.mode, s.result.rejections = best.mode, rejections
	}
	if best.mode != noFit {
		w.enter(s, best)
	}
}

// pinnedOver reports whether the pinned flavor takes the place of another.
func (w *pendingWorkload) pinnedOver(f *flavor, sets []int, listed []api.FlavorQuotas) bool {
	return w.pinned != nil && w.pinned.Name != f.Name && w.unsuited(sets, w.pinned) == nil &&
		slices.ContainsFunc(listed, func(quotas api.FlavorQuotas) bool { return quotas.Name == w.pinned.reference() })
}

// fitFlavor returns the mode of the resource that fits worst.
func (w *pendingWorkload) fitFlavor(s flavorSearch, f *flavor) flavorFit {
	fit := flavorFit{granularMode: granularMode{mode: fits}, flavor: f}
	for _, amount := range s.demand {
		fr := flavorResource{f.reference(), amount.Name}
		taken := s.result.usage[fr]
		asked := plus(taken, amount.Value)
		this := w.fitsResourceQuota(s.usage, fr, asked)
		if this.mode != fits {
			fit.short = append(fit.short, fr)
			// Of two resources that are short, people think of the device first.
			if this.mode < fit.mode || this.mode == fit.mode && cluster.IsExtended(fr.resource) {
				fit.why = &rejection{set: s.sets[0], flavor: f, short: fr, asked: asked, shared: taken > 0 || len(s.sets) > 1}
			}
		}
		if w.isPreferred(fit.granularMode, this) {
			fit.granularMode = this
		}
	}
	return fit
}

func (w *pendingWorkload) enter(s flavorSearch, chosen flavorFit) {
	result := s.result
	result.height = max(result.height, chosen.height)
	result.needPreemption = append(result.needPreemption, chosen.short...)
	for _, amount := range s.demand {
		fr := flavorResource{chosen.flavor.reference(), amount.Name}
		result.usage[fr] = plus(result.usage[fr], amount.Value)
	}
	for _, i := range s.sets {
		// A leader that requests nothing still takes the topology of its group.
		follows := len(w.sets[i].each) == 0 && chosen.flavor.hasTopology()
		if len(s.sets) == 1 || follows || len(w.demand([]int{i}, s.resourceGroup, result.counts)) > 0 {
			result.flavors[i] = append(result.flavors[i], chosen.flavor)
		}
	}
}

func (w *pendingWorkload) unsuited(sets []int, f *flavor) *rejection {
	for _, i := range sets {
		if m := w.mismatch(f, w.sets[i]); m != nil {
			return &rejection{set: i, flavor: f, mismatch: m}
		}
	}
	return nil
}

// fitsResourceQuota asks "ever?", then "now?", and then whether preemption would make room.
// Mirrors the function of that name.
func (w *pendingWorkload) fitsResourceQuota(usage *usageOverlay, fr flavorResource, asked int64) granularMode {
	n := w.queue.node
	if asked > n.PotentialAvailable(fr) {
		return granularMode{}
	}
	height, mayReclaim := usage.borrowingHeight(n, fr, asked)
	if asked <= max(0, usage.Available(n, fr)) {
		return granularMode{fits, height}
	}
	if asked > n.Quota(fr).Subtree && !mayReclaim && !w.canPreemptWhileBorrowing() {
		return granularMode{}
	}
	victims := w.preemptionTargets(usage, quantities{fr: asked}, []flavorResource{fr}, nil)
	if len(victims) == 0 {
		return granularMode{inUse, height}
	}
	usage.remove(victims...)
	defer usage.restore(victims...)
	height, _ = usage.borrowingHeight(n, fr, asked)
	if slices.ContainsFunc(victims, func(victim *admittedWorkload) bool { return victim.queue == w.queue }) {
		return granularMode{preempt, height}
	}
	return granularMode{reclaim, height}
}

func (w *pendingWorkload) fungibility() api.FlavorFungibility {
	return ptr.Deref(w.queue.Spec.FlavorFungibility, api.FlavorFungibility{})
}

// shouldTryNextFlavor mirrors the function of that name.
func (w *pendingWorkload) shouldTryNextFlavor(m granularMode) bool {
	policy := w.fungibility()
	return m.mode <= inUse || m.mode != fits && policy.WhenCanPreempt != api.MayStopSearch ||
		m.height > 0 && policy.WhenCanBorrow == api.TryNextFlavor
}

// isPreferred reports whether x is better than y. Mirrors the function of that name.
func (w *pendingWorkload) isPreferred(x, y granularMode) bool {
	avoidsBorrowing := ptr.Deref(w.fungibility().Preference, "") == api.PreemptionOverBorrowing
	switch {
	case x.mode == y.mode:
		return x.mode != noFit && x.height < y.height
	case avoidsBorrowing && x.mode > inUse && y.mode > inUse && x.height != y.height:
		return x.height < y.height
	}
	return x.mode > y.mode
}

func (result *assignment) distinctFlavors() (distinct []*flavor) {
	for _, f := range slices.Concat(result.flavors...) {
		if !slices.ContainsFunc(distinct, func(other *flavor) bool { return other.Name == f.Name }) {
			distinct = append(distinct, f)
		}
	}
	return distinct
}

func (result *assignment) flavorNames() (names []string) {
	for _, f := range result.distinctFlavors() {
		names = append(names, f.Name)
	}
	return names
}
