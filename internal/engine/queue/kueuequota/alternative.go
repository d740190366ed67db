package kueuequota

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/engine/placement"
)

// alternative is another flavor of the same queue, whose quota and nodes could hold a workload once they are free.
type alternative struct {
	flavor string
	// selector is a node selector that would make Kueue choose it. It is nil when the flavors' labels allow none.
	selector labels.Set
}

// alternativeTo returns the first flavor that could hold the workload in place of one that failed, or nil.
// With AssumeRecovery, nil means proof that none can.
func (w *pendingWorkload) alternativeTo(failed *assignment) *alternative {
	// The flavors of a workload that holds quota already have not been looked up.
	if w.flavors == nil && (w.queue == nil || !w.join(w.queue)) {
		return nil
	}
	trial := *w
	for _, group := range w.queue.Spec.ResourceGroups {
		for _, quotas := range group.Flavors {
			trial.pinned = w.flavors[quotas.Name]
			other := trial.admit(emptiedUsage())
			if !other.admitted || !slices.Contains(other.flavorNames(), trial.pinned.Name) || other.sameAs(failed) {
				continue
			}
			onNodes := w.place(other)
			if checks := w.checksOn(other); checks.provisioning != "" && !w.nodesDecide(checks, onNodes) ||
				onNodes.Outcome <= placement.WaitsForCapacity ||
				w.options.AssumeRecovery && !onNodes.ProvedNever() {
				return &alternative{flavor: trial.pinned.Name, selector: w.selectorFor(trial.pinned, group)}
			}
		}
	}
	return nil
}

// selectorFor returns the labels of a flavor that rule out those before it. Kueue ignores a key that a flavor lacks.
func (w *pendingWorkload) selectorFor(f *flavor, group api.ResourceGroup) labels.Set {
	selector := labels.Set{}
	keys := slices.Sorted(maps.Keys(f.Spec.NodeLabels))
	for _, quotas := range group.Flavors {
		earlier := w.flavors[quotas.Name]
		if earlier == f {
			break
		}
		differs := func(key string) bool {
			value, ok := earlier.Spec.NodeLabels[key]
			return ok && value != f.Spec.NodeLabels[key]
		}
		if at := slices.IndexFunc(keys, differs); at >= 0 {
			selector[keys[at]] = f.Spec.NodeLabels[keys[at]]
		} else if slices.ContainsFunc(w.sets, func(set *podSet) bool { return w.mismatch(earlier, set) == nil }) {
			return nil
		}
	}
	switch {
	case len(selector) > 0:
		return selector
	case len(keys) > 0:
		// It comes first, and was only full. Its labels keep the workload from the later ones.
		return f.Spec.NodeLabels
	}
	return nil
}

func (result *assignment) sameAs(other *assignment) bool {
	sameNames := func(x, y []*flavor) bool {
		return len(x) == len(y) && !slices.ContainsFunc(x, func(f *flavor) bool {
			return !slices.ContainsFunc(y, func(g *flavor) bool { return f.Name == g.Name })
		})
	}
	return slices.Equal(result.counts, other.counts) && slices.EqualFunc(result.flavors, other.flavors, sameNames)
}
