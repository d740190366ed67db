package engine

import (
	"fmt"

	"github.com/willrun/willrun/internal/workload"
)

// maxPlacedParts bounds the parts of a workload that placement holds against each other, pair by pair.
const maxPlacedParts = 200

// excessOf says what a workload has too many of, or "".
func excessOf(w *workload.Workload) string {
	inStage := map[int]int{}
	for _, set := range w.Sets {
		if inStage[set.Stage]++; inStage[set.Stage] > maxPlacedParts {
			return fmt.Sprintf("it has %d pod templates", len(w.Sets))
		}
		spec := &set.Pod.Spec
		terms := 0
		if affinity := spec.Affinity; affinity != nil && affinity.PodAffinity != nil {
			terms += len(affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
		}
		if affinity := spec.Affinity; affinity != nil && affinity.PodAntiAffinity != nil {
			terms += len(affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
		}
		for _, part := range []struct {
			name  string
			count int
		}{
			{"kinds of resources", len(set.Requests)}, {"resource claims", len(spec.ResourceClaims)},
			{"pod affinity terms", terms}, {"topology spread constraints", len(spec.TopologySpreadConstraints)},
		} {
			if part.count > maxPlacedParts {
				return fmt.Sprintf("a pod has %d %s", part.count, part.name)
			}
		}
	}
	return ""
}
