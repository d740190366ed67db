package adapters

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/kserve"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

const appNameLabel = "app.kubernetes.io/name"

// fromLLMInferenceService needs one group of each workload. The shipped presets give a model server no amounts.
// Mirrors expectedMainMultiNodeLWS and its peers, github.com/kserve/kserve@v0.20.0 pkg/controller/v1alpha2/llmisvc.
func fromLLMInferenceService(object *kserve.LLMInferenceService, _ workload.Context) *workload.Workload {
	spec := &object.Spec
	w := &workload.Workload{
		Gang: true, StartsNothing: object.Annotations[kserve.StopAnnotation] == "true",
		Owns: both(labeled(appNameLabel, object.Name), labeled(partOfLabel, "llminferenceservice")),
	}
	w.Sets = llmSets("main", &spec.LLMWorkload, workload.SpecPath)
	if spec.Prefill != nil {
		w.Sets = append(w.Sets, llmSets("prefill", spec.Prefill, workload.SpecPath.Child("prefill"))...)
	}
	for _, set := range w.Sets {
		addModelStorage(set, spec.Model.URI, workload.SpecPath.Child("model", "uri"))
	}
	if router := spec.Router.Scheduler; router != nil && router.Pool.Ref == nil {
		at := workload.SpecPath.Child("router", "scheduler")
		set := llmSet("router", router.Template, at.Child("template"), ptr.Deref(router.Replicas, 1), 1)
		underlay(set, &corev1.PodSpec{Containers: []corev1.Container{
			*operatorContainer("main", "", cpuAndMemory(1000, 2048), cpuAndMemory(6000, 16384)),
		}}, at, "the pod is merged with KServe's default preset")
		set.Doubt = "the cluster's preset may differ from the default one"
		w.Sets = append(w.Sets, set)
	}
	for _, set := range w.Sets {
		addLabels(set, map[string]string{appNameLabel: object.Name})
		expectReferences(set)
	}
	w.Assume(diag.PodAsWritten, "its pods are merged with KServe's presets, which are not read")
	if len(spec.BaseRefs) > 0 {
		w.Assume(diag.Starts, "its pods are merged with its baseRefs, which are not read")
	}
	leaveQueueingToPods(w, object)
	return w
}

func llmSets(name string, written *kserve.LLMWorkload, at *field.Path) []*workload.PodSet {
	replicas := ptr.Deref(written.Replicas, 1)
	if written.Scaling != nil {
		replicas = max(ptr.Deref(written.Scaling.MinReplicas, 1), 1)
	}
	leader := llmSet(name, written.Template, at.Child("template"), replicas, 1)
	leader.CountPath = at.Child("replicas")
	sets := []*workload.PodSet{leader}
	if written.Worker != nil {
		workers := llmSet(name+" worker", written.Worker, at.Child("worker"), replicas, written.Parallelism.Size()-1)
		workers.CountPath = at.Child("parallelism")
		sets = append(sets, workers)
	}
	for _, set := range sets {
		set.Template.Labels = written.Labels
		set.WrittenAt(workload.MetadataPath, at)
	}
	return sets
}

func llmSet(name string, written *corev1.PodSpec, at *field.Path, replicas, perReplica int32) *workload.PodSet {
	pod := corev1.PodTemplateSpec{}
	if written != nil {
		pod.Spec = *written.DeepCopy()
	}
	set := gangSet(name, times(replicas, perReplica), at, pod, at)
	set.Needed = min(set.Count, perReplica)
	writtenAsSpec(set)
	if !slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == "main" }) {
		addContainer(set, workload.Container{Container: &corev1.Container{Name: "main"}}, at)
	}
	leaveToBase(set)
	return set
}
