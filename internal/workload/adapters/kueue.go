package adapters

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

func fromKueueWorkload(object *kueue.Workload, ctx workload.Context) *workload.Workload {
	w := &workload.Workload{Gang: true, Owns: workload.PodsOf(object)}
	w.Queue, w.QueuePath = string(object.Spec.QueueName), workload.SpecPath.Child("queueName")
	w.StaysSuspended = true
	for i := range object.Spec.PodSets {
		written, at := &object.Spec.PodSets[i], workload.SpecPath.Child("podSets").Index(i)
		set := independentSet(written.Count, at.Child("count"), &written.Template, at.Child("template"))
		set.Needed, set.MinQueued = set.Count, ptr.Deref(written.MinCount, 0)
		if written.Name != "" {
			set.Name = string(written.Name)
		}
		request := ptr.Deref(written.TopologyRequest, kueue.PodSetTopologyRequest{})
		annotateTopology(set, request, at.Child("topologyRequest"))
		w.Sets = append(w.Sets, set)
	}
	if !ptr.Deref(object.Spec.Active, true) {
		w.Suspended = "it is deactivated, and Kueue does not queue it"
		w.SuspendedPath = workload.SpecPath.Child("active")
	}
	if len(object.OwnerReferences) > 0 {
		followOwner(w, object, ctx)
	}
	return w
}

// followOwner lowers what must start together to what the owner's kind needs, which a Workload does not show.
func followOwner(w *workload.Workload, object *kueue.Workload, ctx workload.Context) {
	owner := object.OwnerReferences[0]
	switch owner.Kind {
	case "Job":
		startIndependently(w)
		annotations := object.Annotations
		if job := ctx.Cluster.Stored(kinds.For[batchv1.Job](), ctx.Namespace, owner.Name); job != nil {
			annotations = labels.Merge(job.GetAnnotations(), annotations)
		}
		findGang(w, annotations, ctx)
	case "StatefulSet":
		startIndependently(w)
	case "RayCluster", "RayService":
		for _, set := range w.Sets {
			set.Needed = min(set.Count, 1)
		}
	case "JobSet", "TrainJob":
		w.OrderUnknown = len(w.Sets) > 1
	}
	if slices.Contains([]string{"Pod", "StatefulSet", "LeaderWorkerSet"}, owner.Kind) {
		for _, set := range w.Sets {
			dropClaimsOfOnePod(set)
		}
	}
}

func startIndependently(w *workload.Workload) {
	w.Gang = false
	for _, set := range w.Sets {
		set.Needed = min(set.Count, 1)
	}
}

// dropClaimsOfOnePod removes the claims from the template of a pod group. Kueue copies the template from one pod,
// and the others, as in a StatefulSet, have claims of their own.
func dropClaimsOfOnePod(set *workload.PodSet) {
	volumes := slices.Clone(set.Template.Spec.Volumes)
	for i := range volumes {
		if set.Count > 1 && volumes[i].PersistentVolumeClaim != nil {
			volumes[i] = emptyDir(volumes[i].Name, corev1.StorageMediumDefault)
		}
	}
	set.Template.Spec.Volumes = volumes
}

// annotateTopology writes a Workload's topology request as the annotations by which every other kind asks.
func annotateTopology(s *workload.PodSet, request kueue.PodSetTopologyRequest, at *field.Path) {
	template := *s.Template
	template.Annotations = map[string]string{}
	maps.Copy(template.Annotations, s.Template.Annotations)
	set := func(annotation, name string, value *string) {
		delete(template.Annotations, annotation)
		if value != nil {
			template.Annotations[annotation] = *value
			s.WrittenAt(workload.AnnotationPath(annotation), at.Child(name))
		}
	}
	var unconstrained *string
	if request.Unconstrained != nil {
		unconstrained = ptr.To(strconv.FormatBool(*request.Unconstrained))
	}
	var sliceSize, layers *string
	if request.PodSetSliceSize != nil {
		sliceSize = new(strconv.Itoa(int(*request.PodSetSliceSize)))
	}
	if written := request.PodsetSliceRequiredTopologyConstraints; len(written) > 0 {
		text, _ := json.Marshal(written) // Names and numbers always encode.
		layers = new(string(text))
	}
	set(kueue.PodSetRequiredTopologyAnnotation, "required", request.Required)
	set(kueue.PodSetPreferredTopologyAnnotation, "preferred", request.Preferred)
	set(kueue.PodSetUnconstrainedTopologyAnnotation, "unconstrained", unconstrained)
	set(kueue.PodSetSliceRequiredTopologyAnnotation, "podSetSliceRequiredTopology", request.PodSetSliceRequiredTopology)
	set(kueue.PodSetSliceSizeAnnotation, "podSetSliceSize", sliceSize)
	set(kueue.PodSetSliceRequiredTopologyConstraintsAnnotation, "podsetSliceRequiredTopologyConstraints", layers)
	set(kueue.PodSetGroupName, "podSetGroupName", request.PodSetGroupName)
	s.Template = &template
}
