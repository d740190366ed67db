package admit

import (
	"cmp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	psaapi "k8s.io/pod-security-admission/api"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
)

// The amounts here are each project's shipped defaults. A policy can state others.

// newSidecar returns a container that passes every Pod Security level. Its name stands in for its image.
func newSidecar(name string, requests, limits corev1.ResourceList) corev1.Container {
	return corev1.Container{
		Name: name, Image: name, Resources: corev1.ResourceRequirements{Requests: requests, Limits: limits},
		SecurityContext: workload.RestrictedContext(),
	}
}

// addContainer reports false where the pod has one of that name already.
func addContainer(list *[]corev1.Container, pod *corev1.Pod, container corev1.Container) bool {
	for existing := range workload.Containers(&pod.Spec) {
		if existing.Name == container.Name {
			return false
		}
	}
	*list = append(*list, container)
	return true
}

// amounts returns CPU, memory and ephemeral storage, in this order. One that is empty, 0 or malformed is left out.
func amounts(texts ...string) corev1.ResourceList {
	names := []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage}
	list := corev1.ResourceList{}
	for i, text := range texts {
		if quantity, ok := yamldoc.ParseQuantity(text); ok && quantity.Sign() > 0 {
			list[names[i]] = quantity
		}
	}
	return list
}

// annotated returns a function that reads the annotations with a prefix.
func annotated(annotations map[string]string, prefix string) func(key, fallback string) string {
	return func(key, fallback string) string {
		if value, ok := annotations[prefix+key]; ok {
			return value
		}
		return fallback
	}
}

func isTrue(text string) bool {
	value, _ := strconv.ParseBool(text)
	return value
}

func injectIstio(s *subject, pod *corev1.Pod) bool {
	const inject = "sidecar.istio.io/inject"
	if pod.Spec.HostNetwork || cmp.Or(pod.Labels[inject], pod.Annotations[inject]) == "false" {
		return false
	}
	get := annotated(pod.Annotations, "sidecar.istio.io/proxy")
	requests := amounts(get("CPU", ""), get("Memory", ""))
	limits := amounts(get("CPULimit", ""), get("MemoryLimit", ""))
	// Any of the annotations replaces all of the defaults.
	if len(requests)+len(limits) == 0 {
		requests, limits = amounts("100m", "128Mi"), amounts("2", "1Gi")
	}
	return s.addProxy(pod, "istio", newSidecar("istio-proxy", requests, limits))
}

func injectLinkerd(s *subject, pod *corev1.Pod) bool {
	annotations := pod.Annotations
	if s.namespace != nil {
		annotations = labels.Merge(s.namespace.Annotations, annotations)
	}
	if mode := annotations["linkerd.io/inject"]; pod.Spec.HostNetwork || mode != "enabled" && mode != "ingress" {
		return false
	}
	get := annotated(annotations, "config.linkerd.io/proxy-")
	// It ships with no amounts, and most installations set some.
	s.request.assume("the size of Linkerd's proxy is not known", diag.StatedAmounts)
	return s.addProxy(pod, "linkerd", newSidecar("linkerd-proxy",
		amounts(get("cpu-request", ""), get("memory-request", "")), amounts(get("cpu-limit", ""), get("memory-limit", ""))))
}

// addProxy adds a mesh's proxy. Unless the mesh's CNI plugin runs, an init container sets up the pod's network,
// with capabilities that matter only where Pod Security is enforced.
func (s *subject) addProxy(pod *corev1.Pod, mesh string, proxy corev1.Container) bool {
	if !addContainer(&pod.Spec.Containers, pod, proxy) {
		return false
	}
	if s.namespace == nil || cmp.Or(s.namespace.Labels[psaapi.EnforceLevelLabel], "privileged") == "privileged" {
		return true
	}
	view := s.request.Cluster
	switch {
	case cluster.DerivedFromSetup(view, findMeshPlugins)[mesh]:
	case len(view.Mask) > 0 || !cluster.Known[corev1.Pod](view, ""):
		s.request.assume("Pod Security refuses the init container "+mesh+"-init, unless the mesh uses its CNI plugin",
			diag.Starts)
	default:
		init := newSidecar(mesh+"-init", proxy.Resources.Requests, proxy.Resources.Limits)
		init.SecurityContext.Capabilities.Add = []corev1.Capability{"NET_ADMIN", "NET_RAW"}
		addContainer(&pod.Spec.InitContainers, pod, init)
	}
	return true
}

// meshPlugins are the meshes whose CNI plugin runs on some node.
type meshPlugins map[string]bool

func findMeshPlugins(view *cluster.View) meshPlugins {
	found := meshPlugins{}
	for pod := range view.Unrecorded().Pods() {
		for _, mesh := range []string{"istio", "linkerd"} {
			if pod.OwnerKind == "DaemonSet" && strings.Contains(pod.OwnerName, mesh+"-cni") {
				found[mesh] = true
			}
		}
	}
	return found
}

func injectVault(_ *subject, pod *corev1.Pod) bool {
	get := annotated(pod.Annotations, "vault.hashicorp.com/agent-")
	if !isTrue(get("inject", "")) || get("inject-status", "") == "injected" {
		return false
	}
	requests := amounts(get("requests-cpu", "250m"), get("requests-mem", "64Mi"))
	limits := amounts(get("limits-cpu", "500m"), get("limits-mem", "128Mi"))
	if isTrue(get("pre-populate", "true")) {
		addContainer(&pod.Spec.InitContainers, pod, newSidecar("vault-agent-init", requests, limits))
	}
	if !isTrue(get("pre-populate-only", "")) {
		addContainer(&pod.Spec.Containers, pod, newSidecar("vault-agent", requests, limits))
	}
	return true
}

func injectGCSFuse(s *subject, pod *corev1.Pod) bool {
	get := annotated(pod.Annotations, "gke-gcsfuse/")
	if !isTrue(get("volumes", "")) {
		return false
	}
	// A limit alone is the request too.
	request := func(name, fallback string) string { return get(name+"-request", get(name+"-limit", fallback)) }
	requests := amounts(request("cpu", "250m"), request("memory", "256Mi"), request("ephemeral-storage", "5Gi"))
	limits := amounts(get("cpu-limit", ""), get("memory-limit", ""), get("ephemeral-storage-limit", ""))
	s.request.assume("the limits of the Cloud Storage FUSE sidecar are not known", diag.StatedAmounts)
	return addContainer(&pod.Spec.Containers, pod, newSidecar("gke-gcsfuse-sidecar", requests, limits))
}
