package gang

import "slices"

// maxMinimums bounds the ways to make up a minimum that are tried.
const maxMinimums = 32

// Needed returns how many pods of each demand are part of every minimum.
func (g *Gang) Needed() []int32 {
	counts, size := make([]int32, len(g.Demands)), g.Size()
	for i, demand := range g.Demands {
		// A set gives at least what the others cannot.
		unmet := int64(g.MinMember) - (size - int64(demand.Count))
		counts[i] = int32(min(max(int64(demand.Set.Needed), unmet), int64(demand.Count)))
	}
	return counts
}

// Minimums returns the ways to have MinMember pods with the Needed ones among them, as a count for each demand.
// The first takes the most of the earliest demands. all is false where there are too many to list.
// There are none where the gang has fewer pods than MinMember.
func (g *Gang) Minimums() (minimums [][]int32, all bool) {
	counts := g.Needed()
	missing, spare := int64(g.MinMember), g.Size()
	for _, count := range counts {
		missing, spare = missing-int64(count), spare-int64(count)
	}
	var fill func(i int, missing, spare int64) bool
	fill = func(i int, missing, spare int64) bool {
		if missing <= 0 {
			minimums = append(minimums, slices.Clone(counts))
			return len(minimums) <= maxMinimums
		}
		needed := counts[i]
		defer func() { counts[i] = needed }()
		own := int64(g.Demands[i].Count) - int64(needed)
		for more := min(own, missing); more >= max(0, missing-(spare-own)); more-- {
			counts[i] = needed + int32(more)
			if !fill(i+1, missing-more, spare-own) {
				return false
			}
		}
		return true
	}
	all = missing > spare || fill(0, missing, spare)
	return minimums[:min(len(minimums), maxMinimums)], all
}

// Total returns how many pods there are in a count for each demand.
func Total(counts []int32) (pods int64) {
	for _, count := range counts {
		pods += int64(count)
	}
	return pods
}
