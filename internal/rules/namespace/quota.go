package namespace

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	podresource "k8s.io/component-helpers/resource"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// constrainedResources are the entries of a ResourceQuota that every container must state an amount for.
var constrainedResources = []corev1.ResourceName{
	corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceRequestsCPU, corev1.ResourceRequestsMemory,
	corev1.ResourceLimitsCPU, corev1.ResourceLimitsMemory,
}

// Mirrors podEvaluator.Constraints, k8s.io/kubernetes@v1.36.3 pkg/quota/v1/evaluator/core.
var quotaDemandsAmounts = &rules.Rule{
	Name: "quota-demands-amounts", Severity: diag.Error, RestsOn: diag.StatedAmounts,
	Doc: "A ResourceQuota on CPU or memory demands that request or limit of every container, init containers too. " +
		"A pod without it is refused.",
	Example: "initContainers:\n- name: fetch  # no resources, in a namespace with a quota on requests.cpu",
	CheckPods: onCreate(func(p *rules.PodPass) {
		pod := p.Set.Pod
		for quota := range cluster.List[corev1.ResourceQuota](p.Cluster, p.Namespace) {
			// A LimitRange that is not known could fill the gaps.
			if podresource.IsPodLevelResourcesSet(pod) || !cluster.InScope(quota, cluster.ScopesOf(pod)) ||
				!cluster.RequireKnown[corev1.LimitRange](p.Cluster, p.Namespace) {
				continue
			}
			for container := range workload.Containers(&pod.Spec) {
				if missing := missingAmounts(quota, &container.Resources); len(missing) > 0 {
					p.Report(container.Path().Child("resources"),
						"container %q lacks %s, which ResourceQuota %s requires of every container",
						container.Name, diag.List(missing), quota.Name).
						Helpf("set %s, or give the namespace a LimitRange with defaults", diag.Verb(len(missing), "it", "them"))
				}
			}
		}
	}),
}

func missingAmounts(quota *corev1.ResourceQuota, resources *corev1.ResourceRequirements) (missing []string) {
	for _, entry := range constrainedResources {
		list, stated := "requests.", resources.Requests
		name, isLimit := strings.CutPrefix(strings.TrimPrefix(string(entry), list), "limits.")
		if isLimit {
			list, stated = "limits.", resources.Limits
		}
		_, demanded := quota.Spec.Hard[entry]
		if _, ok := stated[corev1.ResourceName(name)]; demanded && !ok && !slices.Contains(missing, list+name) {
			missing = append(missing, list+name)
		}
	}
	return missing
}
