package adapters

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/apis/kserve"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
)

const (
	kserveConfig = "inferenceservice-config"
	modelMesh    = "ModelMesh"
)

// kserveSettings are those of KServe's ConfigMap, or where that is not shown the shipped ones.
type kserveSettings struct {
	// mode is empty when it is not known.
	mode     string
	shown    bool
	Resource struct {
		CPURequest    string `json:"cpuRequest"`
		CPULimit      string `json:"cpuLimit"`
		MemoryRequest string `json:"memoryRequest"`
		MemoryLimit   string `json:"memoryLimit"`
	} `json:"resource"`
}

func readKServeSettings(object *kserve.InferenceService, ctx workload.Context) (settings kserveSettings) {
	var deploy struct {
		Mode string `json:"defaultDeploymentMode"`
	}
	if found, _ := ctx.Cluster.Unrecorded().ConfigMapsNamed(kserveConfig); len(found) == 1 {
		data := found[0].Data
		settings.shown = yaml.Unmarshal([]byte(data["deploy"]), &deploy) == nil && deploy.Mode != "" &&
			yaml.Unmarshal([]byte(data["inferenceService"]), &settings) == nil
	}
	if !settings.shown {
		shipped := &settings.Resource
		shipped.CPURequest, shipped.CPULimit, shipped.MemoryRequest, shipped.MemoryLimit = "1", "1", "2Gi", "2Gi"
	}
	settings.mode = cmp.Or(object.Annotations[kserve.DeploymentModeAnnotation], deploy.Mode)
	return settings
}

// MayUseModelMesh reports whether an InferenceService may be served by pods that it shares with others.
func MayUseModelMesh(object *kserve.InferenceService, ctx workload.Context) bool {
	if mode := readKServeSettings(object, ctx).mode; mode != "" {
		return mode == modelMesh
	}
	isShared := func(runtime *kserve.ServingRuntime) bool { return runtime.Spec.MultiModel }
	return slices.ContainsFunc(ownRuntimes(ctx), isShared) || slices.ContainsFunc(clusterRuntimes(ctx), isShared)
}

func ownRuntimes(ctx workload.Context) []*kserve.ServingRuntime {
	return slices.Collect(cluster.List[kserve.ServingRuntime](ctx.Cluster, ctx.Namespace))
}

func clusterRuntimes(ctx workload.Context) (runtimes []*kserve.ServingRuntime) {
	for runtime := range cluster.List[kserve.ClusterServingRuntime](ctx.Cluster, "") {
		runtimes = append(runtimes, (*kserve.ServingRuntime)(runtime))
	}
	return runtimes
}

// applyDefaultAmounts mirrors setResourceRequirementDefaults,
// github.com/kserve/kserve@v0.20.0 pkg/apis/serving/v1beta1.
func (s inferenceService) applyDefaultAmounts(set *workload.PodSet, container workload.Container) {
	const notShown = "KServe's ConfigMap " + kserveConfig + " is not shown, and may have other default amounts"
	defaults, resources := s.settings.Resource, &container.Resources
	fill := func(name corev1.ResourceName, request, limit string) {
		filled := false
		put := func(list string, target *corev1.ResourceList, text string) {
			_, written := (*target)[name]
			if amount, ok := yamldoc.ParseQuantity(text); ok && !written {
				*target, filled = withEntry(*target, name, amount), true
				set.Origins = append(set.Origins, workload.Origin{
					InPod: container.ResourcePath(list, name).String(), Written: container.PathIn(set.Path).Child("resources"),
					Added: true, Why: "KServe fills in this amount",
				})
				if !s.settings.shown && list == "requests" {
					s.w.Assume(diag.CPUAndMemory, notShown)
				}
			}
		}
		put("requests", &resources.Requests, request)
		put("limits", &resources.Limits, limit)
		most, limited := resources.Limits[name]
		if filled && !s.settings.shown && limited && most.Cmp(resources.Requests[name]) < 0 {
			set.Doubt = notShown
		}
	}
	fill(corev1.ResourceCPU, defaults.CPURequest, defaults.CPULimit)
	fill(corev1.ResourceMemory, defaults.MemoryRequest, defaults.MemoryLimit)
}

// applyKnative adds Knative's proxy. Knative refuses most fields that place a pod, unless a flag allows each.
func (s inferenceService) applyKnative(set *workload.PodSet) {
	mode, pod := s.settings.mode, &set.Template.Spec
	if mode == "Standard" || mode == "RawDeployment" || s.Spec.Predictor.WorkerSpec != nil {
		return
	}
	if len(pod.NodeSelector)+len(pod.Tolerations)+len(pod.TopologySpreadConstraints) > 0 || pod.Affinity != nil ||
		pod.RuntimeClassName != nil || pod.PriorityClassName+pod.SchedulerName != "" {
		s.w.Assumptions = append(s.w.Assumptions, diag.Assumption{
			Reason:  "under Knative, the fields that place a pod are refused unless Knative's config-features allows them",
			Weakens: diag.Starts,
			Help:    "if KServe makes Deployments here, say so: " + kserve.DeploymentModeAnnotation + ": Standard",
		})
	}
	if mode != "" {
		requests := corev1.ResourceList{corev1.ResourceCPU: *resource.NewMilliQuantity(25, resource.DecimalSI)}
		proxy := restricted(operatorContainer("queue-proxy", "", requests, nil))
		addContainer(set, workload.Container{Container: proxy}, set.Path)
		s.w.Assume(diag.StatedAmounts, "Knative's ConfigMap may give its proxy other amounts")
	}
}

// ServingRuntime looks up the runtime that a model names, or else the one that KServe picks for it.
// Mirrors GetServingRuntime and reconcileModel, github.com/kserve/kserve@v0.20.0 pkg/controller/v1beta1.
func ServingRuntime(
	ctx workload.Context, model *kserve.Model, multiNode bool,
) (*kserve.ServingRuntime, cluster.Presence) {
	view := ctx.Cluster
	pick := func(runtimes []*kserve.ServingRuntime) *kserve.ServingRuntime {
		if model.Runtime == "" {
			return kserve.Select(runtimes, model, multiNode)
		}
		if i := slices.IndexFunc(runtimes, func(r *kserve.ServingRuntime) bool { return r.Name == model.Runtime }); i >= 0 {
			return runtimes[i]
		}
		return nil
	}
	if found := pick(ownRuntimes(ctx)); found != nil {
		return found, cluster.Present
	}
	if view.Hidden(kinds.For[kserve.ServingRuntime](), ctx.Namespace) {
		return nil, cluster.NotKnown
	}
	switch found := pick(clusterRuntimes(ctx)); {
	case found != nil:
		return found, cluster.Present
	case cluster.Known[kserve.ServingRuntime](view, ctx.Namespace) &&
		cluster.Known[kserve.ClusterServingRuntime](view, ""):
		return nil, cluster.Absent
	}
	return nil, cluster.NotKnown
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
