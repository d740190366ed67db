package kubernetes

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	podresource "k8s.io/component-helpers/resource"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidPodResources = &rules.Rule{
	Name: "invalid-pod-resources", Severity: diag.Error,
	Doc: "The pod's own resources name something other than cpu, memory and huge pages, " +
		"or are less than its containers need.",
	Example:   "resources:\n  requests: {cpu: 1}\ncontainers:\n- resources:\n    requests: {cpu: 2}",
	CheckPods: onPods(checkPodResources),

	AlsoReports: []*rules.Rule{requestAboveLimit, requestUnlikeLimit, fractionalDevice},
}

var invalidResourceClaim = &rules.Rule{
	Name: "invalid-resource-claim", Severity: diag.Error,
	Doc: "A device claim of the pod has no single source, " +
		"or a container uses a claim that the pod does not declare.",
	Example:   "containers:\n- resources:\n    claims: [{name: gpu}]\nresourceClaims: []",
	CheckPods: onPods(checkResourceClaims),
}

// Mirrors validateOverhead and validatePodResources.
func checkPodResources(at fieldRef, pod *corev1.PodSpec) {
	for name, amount := range pod.Overhead {
		at := at.child("overhead").key(string(name))
		if checkContainerResourceName(at, name) {
			checkAmount(at, name, amount)
		}
	}
	if pod.Resources == nil {
		return
	}

	at = at.child("resources").since(sincePodLevelResources)
	forbid(at, "on a whole pod", option{"claims", len(pod.Resources.Claims) > 0})
	checkRequirements(at, pod.Resources, at.set.Pod.Spec.Resources, checkPodResourceName)
	checkPodResourceConsistency(at, pod.Resources)
}

// Mirrors validatePodResourceConsistency.
func checkPodResourceConsistency(at fieldRef, written *corev1.ResourceRequirements) {
	admitted := at.set.Pod

	for name, sum := range podresource.AggregateContainerRequests(admitted, podresource.PodResourcesOptions{}) {
		// With no request of its own, the pod gets its containers', and the limit must hold that.
		list, bounds := "requests", written.Requests
		if !has(bounds, name) {
			list, bounds = "limits", written.Limits
		}
		if bound, ok := bounds[name]; ok && compare(sum, bound) > 0 {
			at.child(list).key(string(name)).
				report("the containers together request %s %s, more than the pod's %s", text(sum), name, text(bound)).
				Helpf("raise the pod's amount to %s", text(sum))
		}
	}
	for container := range workload.Containers(&admitted.Spec) {
		for name, limit := range container.Resources.Limits {
			bound, ok := admitted.Spec.Resources.Limits[name]
			if ok && !container.Init && !isHugePages(name) && compare(limit, bound) > 0 {
				at.container(container).child("resources.limits").key(string(name)).
					report("the container's limit for %s is %s, above the pod's %s", name, text(limit), text(bound))
			}
		}
	}
}

// Mirrors validatePodResourceName.
func checkPodResourceName(at fieldRef, name corev1.ResourceName) bool {
	supported := podresource.IsSupportedPodLevelResource(name)
	if !supported {
		at.report("%.80q cannot be asked for by a whole pod", name).Helpf("ask for it in a container")
	}
	return supported
}

// Mirrors validatePodResourceClaims.
func checkResourceClaims(at fieldRef, pod *corev1.PodSpec) {
	at = at.since(sinceDynamicResourceAllocation)
	var declared sets.Set[string]
	if len(pod.ResourceClaims) > 0 {
		declared = sets.Set[string]{}
	}
	for i, claim := range pod.ResourceClaims {
		at := at.item("resourceClaims", i)
		at.child("name").named(dnsLabel, claim.Name)
		unique(at.child("name"), declared, claim.Name)
		exactlyOne(at, option{"resourceClaimName", claim.ResourceClaimName != nil},
			option{"resourceClaimTemplateName", claim.ResourceClaimTemplateName != nil})
		at.child("resourceClaimName").namedIfSet(dnsName, claim.ResourceClaimName)
		at.child("resourceClaimTemplateName").namedIfSet(dnsName, claim.ResourceClaimTemplateName)
	}
	for container := range workload.Containers(pod) {
		if claims := container.Resources.Claims; len(claims) > 0 {
			checkClaimUses(at.container(container).child("resources"), claims, declared)
		}
	}
}

// Mirrors validateResourceClaimNames.
func checkClaimUses(at fieldRef, uses []corev1.ResourceClaim, declared sets.Set[string]) {
	used, touched := sets.Set[corev1.ResourceClaim]{}, sets.Set[string]{}
	for i, use := range uses {
		at := at.item("claims", i)
		if at.child("name").require(use.Name) && !declared.Has(use.Name) {
			at.child("name").undeclared("resource claim", use.Name, declared)
		}
		at.child("request").optional(dnsLabel, use.Request)
		// A use with no request takes all of the claim's.
		if used.Has(use) || used.Has(corev1.ResourceClaim{Name: use.Name}) || use.Request == "" && touched.Has(use.Name) {
			at.refuse("uses claim %.80q a second time", use.Name)
		}
		used.Insert(use)
		touched.Insert(use.Name)
	}
}
