package webhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/hami"
	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/workload"
)

const (
	checkContainer = "willrun-gpu-check"
	// checkScript holds the pod back only for a test that failed, and not for one that could not run.
	checkScript = "willrun-node check%s; test $? -ne 1"
)

// GPUCheck returns the mutating webhook that has a pod test its own GPUs before it starts.
// The webhook's configuration sends it only the pods of namespaces that opt in.
func GPUCheck(source Cluster, image string) http.Handler {
	return decider(func(_ context.Context, r *request) (*response, error) {
		if r.Operation != admissionv1.Create || r.SubResource != "" || r.Kind.Kind != "Pod" {
			return allow(), nil
		}
		var pod corev1.Pod
		if !manifest.Unmarshal(r.Object, &pod) {
			return nil, errors.New("the pod does not decode")
		}
		check := checkFor(&pod.Spec, source, image)
		if check == nil {
			return allow(), nil
		}
		// It comes first, while no sidecar holds a device, so that the kubelet hands the very same ones on.
		add := jsonpatch.NewOperation("add", "/spec/initContainers/0", check)
		if len(pod.Spec.InitContainers) == 0 {
			add = jsonpatch.NewOperation("add", "/spec/initContainers", []*corev1.Container{check})
		}
		patch, err := json.Marshal([]jsonpatch.Operation{add})
		return &response{Allowed: true, Patch: patch, PatchType: new(admissionv1.PatchTypeJSONPatch)}, err
	}).inTime()
}

// checkFor returns the init container for a pod, or nil when it has no GPU of its own or has the container already.
func checkFor(spec *corev1.PodSpec, source Cluster, image string) *corev1.Container {
	var gpus cluster.Amounts
	var model *corev1.Container
	for container := range workload.Containers(spec) {
		if container.Name == checkContainer {
			return nil
		}
		if container.Init && !cluster.IsSidecar(container.Container) {
			continue
		}
		for _, amount := range cluster.AmountsOf(container.Resources.Limits) {
			// The test fills a GPU's memory, which a neighbor on a shared one may need at any moment.
			if cluster.IsNVIDIAGPU(amount.Name) && !strings.HasSuffix(string(amount.Name), nvidia.SharedSuffix) {
				gpus = gpus.Add(amount)
				model = cmp.Or(model, container.Container)
			}
		}
	}
	// HAMi would give the init container whole GPUs of its own, and not those that the pod gets.
	if model == nil || spec.OS != nil && spec.OS.Name != corev1.Linux || spec.SchedulerName == hami.SchedulerName {
		return nil
	}

	// With a running container's CPU and memory, the pod's total and its QoS class stay as they were,
	// and whatever quota or LimitRange accepted that container accepts this one.
	sized := func(list corev1.ResourceList) corev1.ResourceList {
		sized := corev1.ResourceList{}
		for _, name := range []corev1.ResourceName{
			corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage,
		} {
			if quantity, ok := list[name]; ok {
				sized[name] = quantity
			}
		}
		for _, amount := range gpus {
			sized[amount.Name] = amount.Quantity()
		}
		return sized
	}
	return &corev1.Container{
		Name: checkContainer, Image: image,
		Command: []string{"sh", "-c", fmt.Sprintf(checkScript, loadFlag(source, spec, gpus))},
		Resources: corev1.ResourceRequirements{
			Requests: sized(model.Resources.Requests), Limits: sized(model.Resources.Limits),
		},
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		SecurityContext: &corev1.SecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(int64(65532)),
			AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
			Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	}
}
