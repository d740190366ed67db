package admit

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/engine/admit/celeval"
	"github.com/willrun/willrun/internal/engine/admit/defaults"
	"github.com/willrun/willrun/internal/kinds"
)

// podView returns the set's pod as policies get it: with its controller's additions, every default, and the work of
// the plugins that bear on no other stage.
func (s *subject) podView(unknown celeval.Mask) (map[string]any, celeval.Mask) {
	r, pod := s.request, s.set.Pod.DeepCopy()
	pod.SetGroupVersionKind(s.kind.GroupVersionKind)
	var generated []string
	if s.isTemplated() {
		c := controllerOf(r)
		generated = c.adopt(pod, r.Object)
		s.doubt("its controller adds to the pods", c.fields...)
	} else if s.name == "" {
		generated = append(generated, "metadata name")
	}
	defaults.Apply(pod)
	pod.Spec.Tolerations = withDefaultTolerations(pod.Spec.Tolerations)
	s.applyServiceAccount(pod)
	generated = append(generated, s.completePriority(&pod.Spec)...)
	s.doubtPlugins(pod)
	generated = append(generated, s.applyQueue(pod)...)
	return toJSONForm(pod), slices.Concat(unknown, celeval.NewMask(generated...))
}

// completePriority states the priority of a pod without a class, which the other stages leave unset.
func (s *subject) completePriority(spec *corev1.PodSpec) (unknown []string) {
	if !s.set.PriorityKnown() {
		return []string{"spec priority", "spec preemptionPolicy"}
	}
	if spec.PriorityClassName == "" && !cluster.Known[schedulingv1.PriorityClass](s.request.Cluster, "") {
		s.doubt("a default PriorityClass may apply", "spec priorityClassName", "spec priority", "spec preemptionPolicy")
	}
	spec.Priority = cmp.Or(spec.Priority, new(int32(0)))
	spec.PreemptionPolicy = cmp.Or(spec.PreemptionPolicy, new(corev1.PreemptLowerPriority))
	return nil
}

// doubtPlugins records what the built-in plugins may do beyond what the pod shows.
func (s *subject) doubtPlugins(pod *corev1.Pod) {
	r := s.request
	view := r.Cluster.Unrecorded()
	if !cluster.Known[corev1.LimitRange](view, r.Namespace) {
		s.doubt("a LimitRange may give the containers defaults", "spec * * resources requests +",
			"spec * * resources limits +")
	}
	if len(view.Objects(kinds.For[corev1.LimitRange](), r.Namespace)) > 0 {
		s.doubt("LimitRanger marks the pod", "metadata annotations +kubernetes.io/limit-ranger")
	}
	if pod.Spec.RuntimeClassName != nil && !cluster.Known[nodev1.RuntimeClass](view, "") {
		s.doubt("its RuntimeClass is not known", "spec overhead", "spec nodeSelector +", "spec tolerations +")
	}
	if r.Policy.Kubernetes.ExtendedResourceToleration == nil && view.Provider == "" &&
		s.set.Requests.Any(cluster.IsExtended) {
		s.doubt("the plugin ExtendedResourceToleration may be on", "spec tolerations +")
	}
	if onOpenShift(view, s.namespace) {
		s.doubt("OpenShift's security context constraints change the pod", "spec securityContext",
			"spec * * securityContext", "metadata annotations +openshift.io/")
	}
	for i, volume := range pod.Spec.Volumes {
		if !defaults.CoversVolume(&volume.VolumeSource) {
			s.doubt("the defaults of volume "+volume.Name+" are not known", "spec volumes "+strconv.Itoa(i)+" ?")
		}
	}
}

// withDefaultTolerations mirrors Plugin.Admit, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/defaulttolerationseconds.
func withDefaultTolerations(tolerations []corev1.Toleration) []corev1.Toleration {
	for _, key := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !slices.ContainsFunc(tolerations, func(t corev1.Toleration) bool {
			return (t.Key == key || t.Key == "") && (t.Effect == corev1.TaintEffectNoExecute || t.Effect == "")
		}) {
			tolerations = append(slices.Clip(tolerations), corev1.Toleration{
				Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute,
				TolerationSeconds: new(int64(300)),
			})
		}
	}
	return tolerations
}
