package kueuequota

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/placement"
	"github.com/willrun/willrun/internal/workload"
)

// Reservation is a Workload that has quota reserved, made ready for an admission check to judge.
type Reservation struct {
	// Request has the pods as Kueue would start them: in the admitted numbers, with what their flavors and the
	// Ready checks add. The Workload's own pods do not count against it. Each demand's Set has the pod set's name.
	Request placement.Request
	// Flavors are the names of those that it was given.
	Flavors []string
	// NodesElsewhere names a MultiKueue or provisioning check of the Workload, or one that cannot be read.
	// The cluster's present nodes then prove nothing.
	NodesElsewhere string

	applicant *applicant
	assigned  *assignment
}

// Reserved prepares a Workload, whose pods are w. It returns nil when the Workload has no reservation, or when
// one of its flavors cannot be found. It does not count the quota of other Workloads, so it stays cheap.
func Reserved(ctx workload.Context, object *api.Workload, w *workload.Workload) *Reservation {
	a := &applicant{Context: ctx, rank: rankOf(object), workload: w, sets: podSetsOf(ctx, object, w), own: []*api.Workload{object}}
	assigned := a.reservation(object)
	if assigned == nil {
		return nil
	}
	r := &Reservation{Request: a.request(a.demands(assigned), nil), Flavors: assigned.flavorNames(), applicant: a, assigned: assigned}
	for _, check := range admission.ChecksIn(object, api.CheckStateReady) {
		for _, update := range check.PodSetUpdates {
			for _, demand := range r.Request.Demands {
				if demand.Set.Name == string(update.Name) {
					workload.Constrain(&demand.Pod.Spec, update.NodeSelector, update.Tolerations)
				}
			}
		}
	}
	if spec, _ := cluster.Get[api.ClusterQueue](ctx.Cluster, "", string(object.Status.Admission.ClusterQueue)); spec != nil {
		a.queue = &queue{ClusterQueue: spec}
		c := a.checksOn(assigned)
		r.NodesElsewhere = cmp.Or(append([]string{c.multiKueue, c.provisioning}, c.unread...)...)
	}
	return r
}

// Alternative is another flavor of the same queue, whose quota and nodes could hold a workload once they are free.
type Alternative struct {
	Flavor string
	// Selector is a node selector that would make Kueue choose it. It is nil when the flavors' labels allow none.
	Selector map[string]string
}

// Alternative returns the first flavor that could hold the Workload in place of one that it has, or nil when
// there is proof that none can.
func (r *Reservation) Alternative() *Alternative {
	a := *r.applicant
	a.patient = true
	if a.queue == nil || !a.join(ledgerOf(a.Cluster).queues[api.ClusterQueueReference(a.queue.Name)]) {
		return nil
	}
	return a.alternative(r.assigned)
}

func (a *applicant) alternative(failed *assignment) *Alternative {
	pinned := *a
	for _, group := range a.queue.Spec.ResourceGroups {
		for _, quotas := range group.Flavors {
			pinned.pinned = a.flavors[quotas.Name]
			other := pinned.admit(emptiedBooks())
			if !other.admitted || !slices.Contains(other.flavorNames(), pinned.pinned.Name) || other.sameAs(failed) {
				continue
			}
			outcome := a.place(other).Outcome
			if a.checksOn(other).provisioning != "" || outcome <= placement.WaitsForCapacity || a.patient && outcome == placement.Unsure {
				return &Alternative{Flavor: pinned.pinned.Name, Selector: a.pinning(pinned.pinned, group)}
			}
		}
	}
	return nil
}

// pinning returns the labels of a flavor that rule out its rivals. Kueue passes over a key that a flavor lacks.
func (a *applicant) pinning(f *flavor, group api.ResourceGroup) map[string]string {
	selector := map[string]string{}
	keys := slices.Sorted(maps.Keys(f.Spec.NodeLabels))
	for _, quotas := range group.Flavors {
		rival := a.flavors[quotas.Name]
		if rival == f {
			break
		}
		differs := func(key string) bool {
			value, ok := rival.Spec.NodeLabels[key]
			return ok && value != f.Spec.NodeLabels[key]
		}
		if at := slices.IndexFunc(keys, differs); at >= 0 {
			selector[keys[at]] = f.Spec.NodeLabels[keys[at]]
		} else if slices.ContainsFunc(a.sets, func(set *podSet) bool { return a.mismatch(rival, set) == nil }) {
			return nil
		}
	}
	if len(selector) == 0 && len(keys) > 0 {
		// It comes first, and was only full. Its labels keep the workload from the later ones.
		return f.Spec.NodeLabels
	} else if len(selector) == 0 {
		return nil
	}
	return selector
}

func (result *assignment) flavorNames() (names []string) {
	for _, f := range result.distinctFlavors() {
		names = append(names, f.Name)
	}
	return names
}

func (result *assignment) sameAs(other *assignment) bool {
	sameNames := func(x, y []*flavor) bool {
		return len(x) == len(y) && !slices.ContainsFunc(x, func(f *flavor) bool {
			return !slices.ContainsFunc(y, func(g *flavor) bool { return f.Name == g.Name })
		})
	}
	return slices.Equal(result.counts, other.counts) && slices.EqualFunc(result.flavors, other.flavors, sameNames)
}

// reservation returns the assignment that a Workload has, or nil when it has none for just the applicant's sets.
func (a *applicant) reservation(w *api.Workload) *assignment {
	if !reserved(w) {
		return nil
	}
	result := &assignment{fit: fit{mode: fits}, admitted: true}
	for _, set := range a.sets {
		at := slices.IndexFunc(w.Status.Admission.PodSetAssignments, func(s api.PodSetAssignment) bool {
			return strings.EqualFold(string(s.Name), set.Name)
		})
		if at < 0 {
			return nil
		}
		assigned := &w.Status.Admission.PodSetAssignments[at]
		var flavors []*flavor
		for _, name := range slices.Compact(slices.Sorted(maps.Values(assigned.Flavors))) {
			f := flavorOf(a.Cluster, name)
			if f == nil {
				return nil
			}
			flavors = append(flavors, f)
		}
		_, left := podCounts(w, assigned)
		result.counts, result.flavors = append(result.counts, left), append(result.flavors, flavors)
	}
	return result
}

// covers reports whether a Workload's reservation is still what the applicant asks for, which an update can change.
func (a *applicant) covers(w *api.Workload) bool {
	return !slices.ContainsFunc(w.Status.Admission.PodSetAssignments, func(assigned api.PodSetAssignment) bool {
		count, _ := podCounts(w, &assigned)
		at := slices.IndexFunc(a.sets, func(set *podSet) bool { return strings.EqualFold(string(assigned.Name), set.Name) })
		if at < 0 {
			return count > 0
		}
		set := a.sets[at]
		return count < set.least || count > set.Queued || slices.ContainsFunc(set.each, func(each cluster.Amount) bool {
			held, charged := assigned.ResourceUsage[each.Name]
			return charged && cluster.AmountOf(each.Name, held).Value != times(each.Value, count)
		})
	})
}
