package adapters

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/apis/kserve"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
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

// kserveSettingsFor returns the cluster's settings, with the deployment mode that an object asks for.
func kserveSettingsFor(object *kserve.InferenceService, ctx workload.Context) kserveSettings {
	settings := cluster.DerivedFromSetup(ctx.Cluster.Unrecorded(), readKServeSettings)
	settings.mode = cmp.Or(object.Annotations[kserve.DeploymentModeAnnotation], settings.mode)
	return settings
}

func readKServeSettings(view *cluster.View) (settings kserveSettings) {
	var deploy struct {
		Mode string `json:"defaultDeploymentMode"`
	}
	if found, _ := view.ConfigMapsNamed(kserveConfig); len(found) == 1 {
		data := found[0].Data
		settings.shown = yaml.Unmarshal([]byte(data["deploy"]), &deploy) == nil && deploy.Mode != "" &&
			yaml.Unmarshal([]byte(data["inferenceService"]), &settings) == nil
	}
	if !settings.shown {
		shipped := &settings.Resource
		shipped.CPURequest, shipped.CPULimit, shipped.MemoryRequest, shipped.MemoryLimit = "1", "1", "2Gi", "2Gi"
	}
	settings.mode = deploy.Mode
	return settings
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
