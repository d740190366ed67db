package instead

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// shape is the pods that do the work, and the GPUs of each.
type shape struct{ pods, gpus int64 }

// workers returns the sets that do the work, the largest last, and their shape. They are nil unless all are alike.
func (s *Subject) workers() (sets []*workload.PodSet, written shape, gpu corev1.ResourceName) {
	if sets = s.gpuSets(); len(sets) == 0 && len(s.Workload.Sets) == 1 {
		sets = s.Workload.Sets
	}
	// A server's pods hold parts of one model, or else each starts alone already.
	if len(sets) == 0 || !s.Workload.Finishes {
		return nil, shape{}, ""
	}
	slices.SortStableFunc(sets, func(a, b *workload.PodSet) int { return int(a.Count - b.Count) })
	if at := sets[0].Requests.Index(cluster.IsGPU); at >= 0 {
		gpu, written.gpus = sets[0].Requests[at].Name, sets[0].Requests[at].Value
	}
	for _, set := range sets {
		if written.pods += int64(set.Count); set.Requests.Of(gpu) != written.gpus || set.OwnedByOther {
			return nil, shape{}, ""
		}
	}
	return sets, written, gpu
}

// otherShapes spreads the same GPUs over more pods or fewer, the nearest shape first.
func (s *Subject) otherShapes() (candidates []candidate) {
	sets, from, gpu := s.workers()
	if from.gpus == 0 {
		return nil
	}
	var shapes []shape
	total := from.pods * from.gpus
	for _, gpus := range []int64{8, 4, 2, 1} {
		if gpus != from.gpus && total%gpus == 0 {
			shapes = append(shapes, shape{total / gpus, gpus})
		}
	}
	for _, to := range shapes {
		c, ok := s.reshaped(sets, from, to)
		for _, set := range sets {
			edits, resized := s.resized(set, gpu, from, to)
			c.edits, ok = append(c.edits, edits...), ok && resized
		}
		if ok {
			c.change = "use " + diag.Count(to.pods, "pod") + " of " + diag.Count(to.gpus, "GPU")
			candidates = append(candidates, c)
		}
	}
	return candidates
}

// fewerPods returns the most pods that start now, or else the most that ever would.
func (s *Subject) fewerPods() []Alternative {
	sets, from, _ := s.workers()
	fewer := func(less int) (candidate, bool) {
		to := shape{from.pods - 1 - int64(less), from.gpus}
		c, ok := s.reshaped(sets, from, to)
		c.change = fmt.Sprintf("use %s in place of %d", diag.Count(to.pods, "pod"), from.pods)
		if len(sets) > 1 {
			c.change += ", counting all roles"
		}
		return c, ok
	}
	var found []Alternative
	gains := func(less int, wanted diag.Verdict) bool {
		c, ok := fewer(less)
		if !ok {
			return true // Fewer still will not do either.
		}
		gain, ok := s.try(c)
		if ok = ok && gain.Verdict <= wanted; ok {
			found = []Alternative{gain}
		}
		return ok
	}
	choices := int(max(from.pods-1, 0))
	least := sort.Search(choices, func(less int) bool {
		c, ok := fewer(less)
		return !ok || s.MayStart(s.resolve(c))
	})
	if least < choices && !gains(least, diag.Runs) {
		sort.Search(choices-least, func(more int) bool { return gains(least+more, diag.Runs) })
	}
	if found == nil && s.Never {
		sort.Search(choices, func(less int) bool { return gains(less, diag.Waits) })
	}
	return found
}

// reshaped returns the edits of the number of pods, and of what the program is told. False means that it may break.
func (s *Subject) reshaped(sets []*workload.PodSet, from, to shape) (c candidate, ok bool) {
	set := sets[len(sets)-1]
	count := int64(set.Count) + to.pods - from.pods
	if set.CountPath == nil || count < 1 {
		return c, false
	}
	c.pods = s.Workload.Pods() + to.pods - from.pods
	needEachOther := s.Workload.Gang && (set.Needed > 1 || len(sets) > 1)
	if needEachOther || to.gpus != from.gpus || len(s.Workload.Sets) > 1 {
		if c.edits, ok = s.relaunched(from, to, needEachOther || to.gpus == from.gpus); !ok {
			return c, false
		}
	}
	path, number := set.CountPath.String(), strconv.AppendInt(nil, count, 10)
	if parent, field := cutLast(path); field == "parallelism" || field == "completions" {
		// The completions of a gang are its ranks. Any other Job's are the work to be done.
		path = parent + ".parallelism"
		if completions := s.written(parent + ".completions"); completions != nil && (needEachOther || to.gpus != from.gpus) {
			c.edits = append(c.edits, Edit{Path: parent + ".completions", Value: number})
			ok = completions.Value == strconv.Itoa(int(set.Count))
			return candidate{edits: append(c.edits, Edit{Path: path, Value: number}), pods: c.pods}, ok
		}
	}
	c.edits = append(c.edits, Edit{Path: path, Value: number})
	return c, true
}

func cutLast(path string) (parent, field string) {
	at := strings.LastIndex(path, ".")
	return path[:max(at, 0)], path[at+1:]
}

// resized returns the edits that give a set's one GPU container its share of the same GPUs, CPU and memory.
func (s *Subject) resized(set *workload.PodSet, gpu corev1.ResourceName, from, to shape) (edits []Edit, ok bool) {
	for container := range workload.Containers(&set.Template.Spec) {
		resources := &container.Resources
		asked := cluster.WithDefaults(resources.Requests, resources.Limits)[gpu]
		if container.Init || asked.Value() != from.gpus {
			continue
		}
		for _, list := range []struct {
			name    string
			amounts corev1.ResourceList
		}{{"requests", resources.Requests}, {"limits", resources.Limits}} {
			for _, amount := range cluster.AmountsOf(list.amounts) {
				path := s.writtenInPod(set, container.ResourcePath(list.name, amount.Name).String())
				if path != "" && (amount.Name == gpu || amount.Name == corev1.ResourceCPU || amount.Name == corev1.ResourceMemory) {
					amount.Value = amount.Value / from.gpus * to.gpus
					edits, ok = append(edits, textEdit(path, amount.Text())), ok || amount.Name == gpu
				}
			}
		}
	}
	return edits, ok
}
