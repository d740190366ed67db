package adapters

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/kserve"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

const (
	inferenceServiceLabel = kserve.Group + "/inferenceservice"
	// KServeContainer is the container that serves the model.
	KServeContainer = "kserve-container"
)

var predictorPath = workload.SpecPath.Child("predictor")

// inferenceService is one InferenceService on its way to pod sets.
type inferenceService struct {
	*kserve.InferenceService
	ctx      workload.Context
	settings kserveSettings
	w        *workload.Workload
}

// fromInferenceService needs one pod of each component, also of one that scales from zero.
func fromInferenceService(object *kserve.InferenceService, ctx workload.Context) *workload.Workload {
	w := &workload.Workload{
		Gang: true, Owns: labeled(inferenceServiceLabel, object.Name),
		StartsNothing: object.Annotations[kserve.StopAnnotation] == "true",
	}
	s := inferenceService{object, ctx, kserveSettingsFor(object, ctx), w}
	if s.settings.mode == modelMesh {
		w.QueueMode = workload.NotQueued
		w.Assume(diag.Prediction, "ModelMesh loads the model into pods that it shares with others")
		return w
	}
	if models := object.Spec.Predictor.Models(); len(models) > 0 {
		s.addModel(&models[0])
	} else {
		s.addCustom("predictor", &object.Spec.Predictor.Component)
	}
	s.addCustom("transformer", object.Spec.Transformer)
	s.addCustom("explainer", object.Spec.Explainer)
	for _, set := range w.Sets {
		s.applyKnative(set)
		expectReferences(set)
	}
	leaveQueueingToPods(w, object)
	return w
}

func (s inferenceService) newSet(name string, component *kserve.Component, at *field.Path) *workload.PodSet {
	template := &corev1.PodTemplateSpec{Spec: *component.DeepCopy()}
	template.Labels, template.Annotations = s.Labels, s.Annotations
	set := independentSet(max(ptr.Deref(component.MinReplicas, 1), 1), at.Child("minReplicas"), template, at)
	set.Name = name
	set.WrittenAt(workload.SpecPath, at)
	set.WrittenAt(workload.MetadataPath, workload.MetadataPath)
	for key, value := range component.Labels {
		template.Labels = withEntry(template.Labels, key, value)
		set.WrittenAt(workload.LabelPath(key), at.Child("labels").Key(key))
	}
	template.Annotations = labels.Merge(template.Annotations, component.Annotations)
	addLabels(set, map[string]string{inferenceServiceLabel: s.Name, "component": name})
	s.w.Sets = append(s.w.Sets, set)
	return set
}

// addCustom mirrors Default of CustomPredictor and CustomTransformer, github.com/kserve/kserve@v0.20.0
// pkg/apis/serving/v1beta1.
func (s inferenceService) addCustom(name string, component *kserve.Component) {
	switch {
	case component == nil:
	case len(component.Containers) == 0:
		s.w.Assume(diag.Starts, "the pod of its %s is described in KServe's ConfigMap", name)
	default:
		set := s.newSet(name, component, workload.SpecPath.Child(name))
		containers := set.Template.Spec.Containers
		if len(containers) == 1 || containers[0].Name == "" || name != "predictor" {
			containers[0].Name = KServeContainer
		}
		s.applyDefaultAmounts(set, workload.Container{Container: &containers[0]})
	}
}

// addModel mirrors buildPodSpec, github.com/kserve/kserve@v0.20.0 pkg/controller/v1beta1/inferenceservice/components.
func (s inferenceService) addModel(model *kserve.Model) {
	predictor, at := &s.Spec.Predictor, predictorPath.Child(model.Field)
	set := s.newSet("predictor", &predictor.Component, predictorPath)
	pod := &set.Template.Spec
	own := pod.Containers
	pod.Containers = []corev1.Container{*model.DeepCopy()}
	pod.Containers[0].Name = KServeContainer
	set.WrittenAt(workload.Container{}.Path(), at)
	appendItems(set, workload.SpecPath.Child("containers"), &pod.Containers, own, predictorPath.Child("containers"))
	addModelStorage(set, model.StorageURI, at.Child("storageUri"))

	runtime, _ := ServingRuntime(s.ctx, model, predictor.WorkerSpec != nil)
	// A snapshot of an earlier release has only an outline of each runtime.
	isOutline := runtime != nil && s.ctx.Cluster.Stripped &&
		!slices.ContainsFunc(runtime.Spec.Containers, func(c corev1.Container) bool { return c.Image != "" })
	if runtime == nil || isOutline {
		s.w.Assumptions = append(s.w.Assumptions, diag.Assumption{
			Reason:  "its pods are completed by a serving runtime that is not known",
			Weakens: diag.Starts | diag.PodAsWritten, Help: addTheRuntime,
		})
		leaveToBase(set)
		if predictor.WorkerSpec != nil {
			// KServe sets the number of GPUs anew.
			dropGPUs(pod)
		}
		return
	}
	why := "the pod is merged with the runtime " + runtime.Name
	underlay(set, &runtime.Spec.PodSpec, at, why)
	addLabels(set, runtime.Spec.Labels)
	if predictor.WorkerSpec != nil {
		s.addWorkers(set, runtime, why)
	}
	if model.Runtime == "" && !s.ctx.Cluster.HasCluster() {
		set.Doubt = "the cluster may have another runtime for the model"
	}
}

// addModelStorage adds what InjectStorageInitializer does, github.com/kserve/kserve@v0.20.0 pkg/webhook/admission/pod.
func addModelStorage(s *workload.PodSet, uri kserve.StorageURI, at *field.Path) {
	if claim := uri.Claim(); claim != "" {
		addVolume(s, claimVolume("kserve-pvc-source", claim), at)
	}
	const name = "storage-initializer"
	if written, _ := findContainer(s, name); uri.IsDownloaded() && written == nil {
		addInitContainer(s, restricted(operatorContainer(name, "", cpuAndMemory(100, 100), cpuAndMemory(1000, 1024))))
	}
}

// addWorkers mirrors multiNodeProcess of the same package as buildPodSpec.
func (s inferenceService) addWorkers(head *workload.PodSet, runtime *kserve.ServingRuntime, why string) {
	written, base, at := s.Spec.Predictor.WorkerSpec, runtime.Spec.WorkerSpec, predictorPath.Child("workerSpec")
	if base == nil {
		s.w.Assume(diag.Prediction, "it has a workerSpec, and the runtime %s has none", runtime.Name)
		return
	}
	workers := s.newSet("worker", &kserve.Component{PodSpec: written.PodSpec, Labels: s.Spec.Predictor.Labels}, at)
	workers.Labels["component"] = "predictor"
	pod := &workers.Template.Spec
	if len(pod.Containers) == 0 {
		addContainer(workers, workload.Container{Container: &corev1.Container{}}, at)
	}
	pod.Containers[0].Name = "worker-container"
	underlay(workers, &base.PodSpec, at, why)
	pod.Containers = pod.Containers[:1]

	pipeline := max(cmp.Or(written.PipelineParallelSize, base.PipelineParallelSize), 1)
	tensor := max(cmp.Or(written.TensorParallelSize, base.TensorParallelSize), 1)
	pods, onHead, onWorker := pipeline, tensor, tensor
	if runtime.Annotations[kserve.ExecutorBackendAnnotation] != "mp" {
		pods, onHead, onWorker = spreadOverRay(times(pipeline, tensor), requestedGPUs(head), requestedGPUs(workers))
	}
	if int64(onHead)+int64(onWorker)*int64(pods-1) < int64(pipeline)*int64(tensor) {
		s.w.Assume(diag.Starts, "its pods have fewer GPUs than its parallel sizes need, so KServe may not make them")
	}
	setGPUs(head, onHead, at)
	setGPUs(workers, onWorker, at)
	workers.Count, workers.Needed, workers.CountPath = pods-1, pods-1, at
}

// spreadOverRay mirrors computeRayNodeAndGPUs of the same package. A number of GPUs is 0 where none is requested.
func spreadOverRay(total, head, worker int32) (pods, onHead, onWorker int32) {
	switch {
	case worker == 0:
		head = max(head, 1)
		return max(total-head, 0) + 1, head, 1
	case total <= max(head, worker):
		return 1, total, 0
	}
	pods = (total-1)/worker + 1
	return pods, cmp.Or(head, total-worker*(pods-1)), worker
}

// gpuOf returns the resource by which the first container asks for GPUs, or else NVIDIA's.
func gpuOf(s *workload.PodSet) corev1.ResourceName {
	resources, found := &s.Template.Spec.Containers[0].Resources, corev1.ResourceName("")
	for name := range cluster.WithDefaults(resources.Requests, resources.Limits) {
		if cluster.IsGPU(name) {
			found = max(found, name)
		}
	}
	return cmp.Or(found, nvidia.GPU)
}

func requestedGPUs(s *workload.PodSet) int32 {
	amount := s.Template.Spec.Containers[0].Resources.Requests[gpuOf(s)]
	return int32(min(max(amount.Value(), 0), math.MaxInt32))
}

func setGPUs(s *workload.PodSet, count int32, cause *field.Path) {
	container, name := workload.Container{Container: &s.Template.Spec.Containers[0]}, gpuOf(s)
	amount, resources := *resource.NewQuantity(int64(count), resource.DecimalSI), &container.Resources
	resources.Requests = withEntry(resources.Requests, name, amount)
	resources.Limits = withEntry(resources.Limits, name, amount)
	s.AddedFor(container.ResourcePath("requests", name), cause)
	s.AddedFor(container.ResourcePath("limits", name), cause)
}
