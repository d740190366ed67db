package kueuequota

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/cluster"
)

// mode is how well a demand fits its quota, from the worst.
type mode int

const (
	noFit mode = iota
	// taken means that the quota is in use, by workloads that cannot be preempted.
	taken
	preempts
	reclaims
	fits
)

// fit is a mode with the height in the tree from which the quota would be borrowed.
type fit struct {
	mode   mode
	height int
}

// assignment is one try at giving each pod set a flavor in each resource group that it asks from.
type assignment struct {
	counts  []int32
	flavors [][]*flavor
	usage   map[slot]int64
	// fit is the worst of all the choices.
	fit
	// contested are the slots that have too little free.
	contested []slot
	// resume is where in each list of flavors the next try begins. It is empty once all have been tried.
	resume map[choice]int
	// refusals say why no flavor fitted, for the first choice in which none did.
	refusals []refusal
	// admitted is set when Kueue would act on this try, which evicts the victims.
	admitted bool
	victims  []*holder
	// keptFor is the queue whose blocked head comes first and leaves too little, if there is one.
	keptFor *queue
}

// choice names a pod set, or the first of some that share a flavor, and a resource group.
type choice struct{ set, group int }

// refusal is why one flavor did not fit: a mismatch, or else too little of one resource.
type refusal struct {
	set    int
	flavor *flavor
	*mismatch
	slot slot
	// asked includes what other pod sets take of the slot, if shared is set.
	asked  int64
	shared bool
}

// assign chooses flavors as Kueue's flavorassigner does: set by set, each seeing what the earlier ones took.
func (a *applicant) assign(b *books, counts []int32, start map[choice]int) *assignment {
	result := &assignment{counts: counts, flavors: make([][]*flavor, len(a.sets)),
		usage: map[slot]int64{}, fit: fit{mode: fits}, resume: map[choice]int{}}
	for _, unit := range a.units() {
		for g := range a.queue.Spec.ResourceGroups {
			demand := a.demand(unit, g, counts)
			if len(demand) == 0 {
				continue
			}
			if a.choose(b, result, unit, g, demand, start[choice{unit[0], g}]); result.mode == noFit {
				for g := range g {
					delete(result.resume, choice{unit[0], g})
				}
				return result
			}
		}
	}
	return result
}

// units groups the indexes of the pod sets that share their flavors, in the order in which these are chosen.
func (a *applicant) units() [][]int {
	units := make([][]int, len(a.sets))
	for i, set := range a.sets {
		units[set.unit] = append(units[set.unit], i)
	}
	units = slices.DeleteFunc(units, func(unit []int) bool { return unit == nil })
	return slices.Concat(units[a.firstUnit:], units[:a.firstUnit])
}

// demand returns what some pod sets ask of one resource group.
func (a *applicant) demand(unit []int, group int, counts []int32) cluster.Amounts {
	var demand cluster.Amounts
	for _, name := range a.queue.Spec.ResourceGroups[group].CoveredResources {
		total, asked := int64(0), false
		for _, i := range unit {
			if each, ok := a.sets[i].charge(name); ok {
				total, asked = plus(total, times(each, counts[i])), true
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
	return max(0, s.each.Of(name)), slices.ContainsFunc(s.each, func(amount cluster.Amount) bool { return amount.Name == name })
}

// choose goes down one group's flavors, and enters the best in the assignment.
func (a *applicant) choose(b *books, result *assignment, unit []int, group int, demand cluster.Amounts, from int) {
	var (
		listed    = a.queue.Spec.ResourceGroups[group].Flavors
		best      fit
		chosen    api.ResourceFlavorReference
		contested []slot
		refusals  []refusal
	)
	for i := from; i < len(listed); i++ {
		name := listed[i].Name
		if unsuited := a.unsuited(unit, a.flavors[name]); unsuited != nil {
			refusals = append(refusals, *unsuited)
			continue
		}
		if a.pinned != nil && a.pinned.Name != string(name) && a.unsuited(unit, a.pinned) == nil &&
			slices.ContainsFunc(listed, func(f api.FlavorQuotas) bool { return string(f.Name) == a.pinned.Name }) {
			continue
		}
		worst, short, why := fit{mode: fits}, []slot(nil), refusal{}
		for _, amount := range demand {
			s := slot{name, amount.Name}
			asked := plus(result.usage[s], amount.Value)
			this := a.fitIn(b, s, asked)
			if this.mode != fits {
				// Of two resources that are short, people think of the device first.
				if short = append(short, s); this.mode < worst.mode || this.mode == worst.mode && cluster.IsExtended(s.resource) {
					why = refusal{set: unit[0], flavor: a.flavors[name], slot: s, asked: asked, shared: result.usage[s] > 0 || len(unit) > 1}
				}
			}
			if a.prefers(worst, this) {
				worst = this
			}
		}
		if why.flavor != nil {
			refusals = append(refusals, why)
		}
		last := a.stopsAt(worst)
		if last || a.prefers(worst, best) {
			best, chosen, contested = worst, name, short
		}
		if last {
			if i+1 < len(listed) {
				result.resume[choice{unit[0], group}] = i + 1
			}
			break
		}
	}

	if best.mode < result.mode {
		result.mode, result.refusals = best.mode, refusals
	}
	if best.mode == noFit {
		return
	}
	result.height, result.contested = max(result.height, best.height), append(result.contested, contested...)
	for _, amount := range demand {
		s := slot{chosen, amount.Name}
		result.usage[s] = plus(result.usage[s], amount.Value)
	}
	for _, i := range unit {
		if len(unit) == 1 || len(a.demand([]int{i}, group, result.counts)) > 0 {
			result.flavors[i] = append(result.flavors[i], a.flavors[chosen])
		}
	}
}

func (a *applicant) unsuited(unit []int, f *flavor) *refusal {
	for _, i := range unit {
		if m := a.mismatch(f, a.sets[i]); m != nil {
			return &refusal{set: i, flavor: f, mismatch: m}
		}
	}
	return nil
}

// fitIn asks "ever?", then "now?", and then whether preemption would make room.
func (a *applicant) fitIn(b *books, s slot, asked int64) fit {
	n := a.queue.node
	if asked > n.most(s) {
		return fit{}
	}
	height, lentOut := b.reach(n, s, asked)
	if asked <= max(0, b.free(n, s)) {
		return fit{fits, height}
	}
	if asked > n.share(s).total && !lentOut && !a.preemptsToBorrow() {
		return fit{}
	}
	victims := a.victims(b, map[slot]int64{s: asked}, []slot{s}, nil)
	if len(victims) == 0 {
		return fit{taken, height}
	}
	b.release(victims)
	defer b.restore(victims)
	height, _ = b.reach(n, s, asked)
	if slices.ContainsFunc(victims, func(h *holder) bool { return h.queue == a.queue }) {
		return fit{preempts, height}
	}
	return fit{reclaims, height}
}

func (a *applicant) fungibility() api.FlavorFungibility {
	return ptr.Deref(a.queue.Spec.FlavorFungibility, api.FlavorFungibility{})
}

// stopsAt reports whether a flavor is good enough for Kueue to look no further.
func (a *applicant) stopsAt(f fit) bool {
	policy := a.fungibility()
	return (f.mode == fits || f.mode > taken && policy.WhenCanPreempt == api.MayStopSearch) &&
		(f.height == 0 || policy.WhenCanBorrow != api.TryNextFlavor)
}

// prefers reports whether x is better than y.
func (a *applicant) prefers(x, y fit) bool {
	sparesNeighbours := ptr.Deref(a.fungibility().Preference, "") == api.PreemptionOverBorrowing
	switch {
	case x.mode == y.mode:
		return x.mode != noFit && x.height < y.height
	case sparesNeighbours && x.mode > taken && y.mode > taken && x.height != y.height:
		return x.height < y.height
	}
	return x.mode > y.mode
}
