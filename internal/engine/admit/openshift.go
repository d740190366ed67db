package admit

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/workload"
)

// applySecurityContextConstraints fills in what OpenShift's default constraint, restricted-v2, gives a pod before
// Pod Security sees it. Which constraint a pod really gets depends on its ServiceAccount's permissions.
func (r *request) applySecurityContextConstraints(set *workload.PodSet, namespace *corev1.Namespace) {
	if !onOpenShift(r.Cluster, namespace) {
		return
	}
	applyRestrictedV2(&set.Pod.Spec)
	r.Assume(diag.Assumption{
		Reason:  "OpenShift's security context constraints change the pod before Pod Security sees it",
		Weakens: diag.SecurityFields,
	})
}

// onOpenShift goes by the nodes, or else by the range of users that OpenShift gives each namespace.
func onOpenShift(view *cluster.View, namespace *corev1.Namespace) bool {
	return view.OpenShift || namespace != nil && namespace.Annotations["openshift.io/sa.scc.uid-range"] != ""
}

func applyRestrictedV2(spec *corev1.PodSpec) {
	pod := ptr.Deref(spec.SecurityContext, corev1.PodSecurityContext{})
	pod.SeccompProfile = cmp.Or(pod.SeccompProfile, &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault})
	pod.RunAsNonRoot = cmp.Or(pod.RunAsNonRoot, new(true))
	spec.SecurityContext = &pod
	spec.Containers, spec.InitContainers = slices.Clone(spec.Containers), slices.Clone(spec.InitContainers)
	for container := range workload.Containers(spec) {
		own := ptr.Deref(container.SecurityContext, corev1.SecurityContext{})
		own.AllowPrivilegeEscalation = cmp.Or(own.AllowPrivilegeEscalation, new(false))
		capabilities := ptr.Deref(own.Capabilities, corev1.Capabilities{})
		capabilities.Drop = append(slices.Clip(capabilities.Drop), "ALL")
		own.Capabilities = &capabilities
		container.SecurityContext = &own
	}
}
