package admit

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/workload"
)

func (c Changes) locate(path string) string { return (&workload.PodSet{Origins: c}).Locate(path) }

// Relocate moves a finding about the mutated object to where its author wrote that part, and names the mutator.
func (c Changes) Relocate(finding *diag.Finding) {
	if len(c) == 0 || finding.Path == "" {
		return
	}
	for _, origin := range c {
		if origin.Why != "" && diag.Below(finding.Path, origin.InPod) {
			finding.Notes, finding.Fix = append(slices.Clip(finding.Notes), origin.Why), nil
			break
		}
	}
	finding.Path, finding.Fix = c.locate(finding.Path), slices.Clone(finding.Fix)
	for _, edit := range finding.Fix {
		// An edit counts the items of the mutated lists.
		if c.locate(edit.Path) != edit.Path {
			finding.Fix = nil
		}
	}
}

// attribute names the subject's mutators in each origin, and says in a note what they changed.
func (r *request) attribute(s *subject, origins []workload.Origin) {
	actors := diag.List(s.actors)
	paths := changedFields(origins)
	if len(paths) > 0 && s.actors[0] != byServer && (s.set == nil || !s.set.OwnedByOther) {
		r.ReportAs(mutated, nil, "%s %s %s: %s", actors, diag.Verb(len(s.actors), "changes", "change"), s.noun(),
			diag.List(paths))
	}
	for i := range origins {
		if origins[i].Why != "" {
			origins[i].Why = "this comes from " + actors
		}
	}
}

// replaceObject makes the mutated object the one that the later stages judge.
func (r *request) replaceObject(s *subject) {
	data := s.view().Object.Data
	object := decode(data)
	if object.Type == r.Kind {
		r.Object = object.Value
	} else if metadata := r.Kind.New(); manifest.Unmarshal(object.JSON, metadata) {
		r.Object = r.Kind.Current(metadata)
	}
	r.JSON, r.changes = object.JSON, diff(s.written, data)
	r.attribute(s, r.changes)
}

// replacePod makes the mutated pod the set's. What was in the template keeps its index.
func (r *request) replacePod(s *subject) {
	set, original := s.set, s.set.Pod
	before, pod := decode(s.written).Value.(*corev1.Pod), s.pod()
	// The order of init containers decides what a pod needs at one time.
	set.Requests = cluster.Requests(pod)
	for _, spec := range []*corev1.PodSpec{&before.Spec, &pod.Spec} {
		withoutToken(spec, &original.Spec)
	}
	s.withoutFlavorSelector(&before.Spec, &pod.Spec)
	workload.KeepOrder(pod.Spec.Containers, original.Spec.Containers, workload.ContainerName)
	workload.KeepOrder(pod.Spec.InitContainers, original.Spec.InitContainers, workload.ContainerName)
	workload.KeepOrder(pod.Spec.Volumes, original.Spec.Volumes, func(v corev1.Volume) string { return v.Name })
	origins := diff(toJSONForm(before), toJSONForm(pod))
	r.attribute(s, origins)
	var located []workload.Origin
	for _, origin := range origins {
		if origin.Why != "" {
			origin.Written = field.NewPath(set.Locate(origin.Written.String()))
			located = append(located, origin)
		}
	}
	pod.Name, pod.GenerateName, pod.OwnerReferences = original.Name, original.GenerateName, original.OwnerReferences
	set.Origins = slices.Concat(set.Origins, located)
	set.Pod, set.Unmutated = pod, original
	r.readScheduling(s, before)
}

// readScheduling follows a change in what the adapter has read from the template: who schedules the pods, and when.
func (r *request) readScheduling(s *subject, before *corev1.Pod) {
	w, pod, actors := r.Workload, s.set.Pod, diag.List(s.actors)
	if name := pod.Spec.SchedulerName; name != before.Spec.SchedulerName &&
		(name == corev1.DefaultSchedulerName || slices.Contains(gke.Schedulers, name)) {
		w.Scheduler = ""
	} else if name != before.Spec.SchedulerName {
		w.Scheduler = name
	}
	for _, gate := range pod.Spec.SchedulingGates {
		if !slices.Contains(before.Spec.SchedulingGates, gate) && !strings.HasPrefix(gate.Name, workload.KueuePrefix) {
			w.Assume(diag.Starts, "%s gives its pods the scheduling gate %s, and they start only when something removes that",
				actors, gate.Name)
		}
	}
	if len(pod.Spec.ResourceClaims) != len(before.Spec.ResourceClaims) {
		w.Assume(diag.Starts, "%s changes the resource claims of its pods", actors)
	}
	was, is := sets.KeySet(before.Spec.NodeSelector), sets.KeySet(pod.Spec.NodeSelector)
	if s.selectorMayGrow && (!is.IsSuperset(was) || was.Len() == 0 && is.Len() > 0) {
		w.Assume(diag.StartsLater|diag.NodeSelectors, "%s may also drop the node selector that its queue adds", actors)
	}
	queue := pod.Labels[workload.QueueLabel]
	if w.QueueMode == workload.QueuedAsPods && queue != before.Labels[workload.QueueLabel] && queue != w.Queue {
		r.Assume(diag.Assumption{Reason: actors + " changes the queue of its pods", Weakens: diag.Prediction})
	}
}
