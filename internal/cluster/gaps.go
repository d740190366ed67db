package cluster

import (
	"cmp"
	"slices"

	"github.com/willrun/willrun/internal/kinds"
)

// Gaps says of each kind why the view does not hold it all, once each and sorted.
func (v *View) Gaps(missed []*kinds.Kind) (gaps []string) {
	for _, kind := range missed {
		gaps = append(gaps, cmp.Or(v.Coverage(kind).Refusal, "the cluster file does not hold all "+kind.Resource))
	}
	slices.Sort(gaps)
	return slices.Compact(gaps)
}
