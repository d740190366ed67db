package adapters

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/declared"
)

// ConvertDeclared is Convert for an object of a kind that the policy declares.
func ConvertDeclared(object kinds.Object, pods *declared.Pods) *workload.Workload {
	w := fromDeclared(pods)
	w.Owns = ownedBy(pods.Kind, object.GetName())
	leaveQueueingToPods(w, object)
	return complete(w, object)
}

func fromDeclared(pods *declared.Pods) *workload.Workload {
	w := &workload.Workload{Gang: pods.Together, Finishes: pods.Finishes}
	for i := range pods.Sets {
		found := &pods.Sets[i]
		count := times(found.Count, found.Multiplier)
		set := gangSet("main", count, cmp.Or(found.CountPath, found.Path), found.Template, found.Path)
		set.Needed = min(count, times(found.Minimum, found.Multiplier))
		if len(pods.Sets) > 1 {
			set.Name = uniqueName(w, roleName(found))
		}
		if found.SpecOnly {
			writtenAsSpec(set)
		}
		if pods.Guessed {
			set.Partial, set.Doubt, set.Needed = true, "its operator may change the pods", 0
		}
		w.Sets = append(w.Sets, set)
	}
	return w
}

// roleName falls back to the last field of the path that says something: "worker" for spec.worker.template.
func roleName(set *declared.Set) string {
	if set.Name != "" {
		return set.Name
	}
	for _, step := range slices.Backward(strings.Split(set.Path.String(), ".")) {
		if !slices.Contains([]string{"template", "podTemplate", "podSpec", "spec"}, step) {
			return step
		}
	}
	return "main"
}

func uniqueName(w *workload.Workload, name string) string {
	if w.Set(name) != nil {
		return name + "-" + strconv.Itoa(len(w.Sets))
	}
	return name
}

// writtenAsSpec records that the set's Path holds a PodSpec, and no template around it.
func writtenAsSpec(s *workload.PodSet) {
	s.WrittenAt(workload.SpecPath, s.Path)
	s.AddedFor(workload.MetadataPath, s.Path)
}

// leaveQueueingToPods is for a kind that Kueue does not take as it is shipped. It may still take the pods, one by one.
func leaveQueueingToPods(w *workload.Workload, object kinds.Object) {
	namesQueue := func(set *workload.PodSet) bool { return set.Template.Labels[workload.QueueLabel] != "" }
	w.QueueMode, w.PodsMayBeQueued = workload.NotQueued, true
	switch {
	case len(w.Sets) == 1 && w.Sets[0].Needed <= 1 && namesQueue(w.Sets[0]):
		set := w.Sets[0]
		set.Queued, w.QueueMode = set.Needed, workload.QueuedAsPods
		if labels := set.Template.Labels; labels[workload.QueueLabel] != object.GetLabels()[workload.QueueLabel] {
			setQueueFrom(w, labels, set.Path)
		}
	case slices.ContainsFunc(w.Sets, namesQueue) || object.GetLabels()[workload.QueueLabel] != "":
		w.Assume(diag.Starts|diag.Tolerations, "it names a queue, and how Kueue admits this kind is not modelled")
	}
}
