package kubernetes

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidResources = &rules.Rule{
	Name: "invalid-resources", Severity: diag.Error,
	Doc: "A container asks for a resource whose name cannot exist, for a negative amount, " +
		"or for huge pages in a way that is refused.",
	Example:   "resources:\n  limits:\n    gpu: 1",
	CheckPods: onContainers(checkContainerResources),

	AlsoReports: []*rules.Rule{requestAboveLimit, requestUnlikeLimit, fractionalDevice},
}

var requestAboveLimit = &rules.Rule{
	Name: "request-above-limit", Severity: diag.Error,
	Doc:     "A request is greater than its limit. Mind the units: 16Gi is more than 16G.",
	Example: "resources:\n  requests: {memory: 16Gi}\n  limits: {memory: 16G}",
}

var requestUnlikeLimit = &rules.Rule{
	Name: "request-unlike-limit", Severity: diag.Error,
	Doc: "GPUs, other devices and huge pages are never overcommitted, so a request for them needs an equal limit. " +
		"A limit alone is enough.",
	Example: "resources:\n  requests:\n    nvidia.com/gpu: 1",
}

var fractionalDevice = &rules.Rule{
	Name: "fractional-device", Severity: diag.Error,
	Doc:     "GPUs and other extended resources are handed out whole.",
	Example: "resources:\n  limits:\n    nvidia.com/gpu: 0.5",
}

func checkContainerResources(at fieldRef, container workload.Container) {
	admitted := container.In(&at.set.Pod.Spec)
	checkRequirements(at.child("resources"), &container.Resources, &admitted.Resources, checkContainerResourceName)
}

// checkRequirements checks requests and limits as written.
// In a Pod, defaults may supply what they lack: admitted has those.
// Mirrors validateResourceRequirements.
func checkRequirements(
	at fieldRef, written, admitted *corev1.ResourceRequirements, checkName func(fieldRef, corev1.ResourceName) bool,
) {
	if at.inBuiltinTemplate() {
		admitted = written
	}
	hugePages := false
	for name, limit := range written.Limits {
		hugePages = hugePages || isHugePages(name)
		at := at.child("limits").key(string(name))
		if checkName(at, name) {
			checkAmount(at, name, limit)
		}
	}
	for name, request := range written.Requests {
		hugePages = hugePages || isHugePages(name)
		requestAt := at.child("requests").key(string(name))
		if !checkName(requestAt, name) || !checkAmount(requestAt, name, request) {
			continue
		}
		limit, limited := written.Limits[name]
		switch exact := !mayOvercommit(name); {
		case exact && !limited && !has(admitted.Limits, name):
			requestAt.as(requestUnlikeLimit).
				report("%s %s is requested with no limit, and needs an equal one", text(request), name).
				Resting(at.premise(diag.StatedAmounts)).
				Helpf("add %s: %s to limits", name, text(request)).
				Repair(at.child("limits").key(string(name)).editTo(quantityJSON(request))...)
		case exact && limited && compare(request, limit) != 0:
			requestAt.as(requestUnlikeLimit).
				report("the request for %s is %s, and must equal its limit of %s", name, text(request), text(limit)).
				Helpf("write the limit alone; the request follows it")
		case limited && compare(request, limit) > 0:
			requestAt.as(requestAboveLimit).
				report("the request for %s is %s, above its limit of %s", name, text(request), text(limit)).
				Helpf("raise the limit to %s, or lower the request", text(request))
		}
	}
	if hugePages && !hasCompute(admitted.Requests) && !hasCompute(admitted.Limits) {
		at.report("huge pages can only be asked for together with cpu or memory").
			Resting(at.premise(diag.StatedAmounts))
	}
}

func has(list corev1.ResourceList, name corev1.ResourceName) bool {
	_, ok := list[name]
	return ok
}

func hasCompute(list corev1.ResourceList) bool {
	return has(list, corev1.ResourceCPU) || has(list, corev1.ResourceMemory)
}

func mayOvercommit(name corev1.ResourceName) bool {
	return !cluster.IsExtended(name) && !isHugePages(name)
}

// Mirrors validateContainerResourceName.
func checkContainerResourceName(at fieldRef, name corev1.ResourceName) bool {
	var finding *diag.Finding
	switch written := string(name); {
	case name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage:
		return true
	case !labelKey.allows(written):
		finding = at.report("%.80q cannot be the name of a resource", written).Helpf("use %s", labelKey.shape)
	case isHugePages(name) || cluster.IsExtended(name) || strings.Contains(written, corev1.ResourceDefaultNamespacePrefix):
		return true
	case strings.Contains(written, "/"):
		finding = at.report("%q is the name of a quota, not of a resource", written).
			Helpf("did you mean %q?", strings.TrimPrefix(written, corev1.DefaultResourceRequestsPrefix))
	case strings.Contains(strings.ToLower(written), "gpu"):
		finding = at.report("%q is not a resource: a device's name starts with its vendor's domain", written).
			Helpf("did you mean \"nvidia.com/gpu\"?")
	default:
		finding = at.report("%q is not a resource that a container can ask for", written).
			Helpf("use cpu, memory, ephemeral-storage, hugepages-SIZE or a name with a domain, such as nvidia.com/gpu").
			Suggest(written, []string{"cpu", "memory", "ephemeral-storage"})
	}
	if at.set != nil {
		finding.Resting(at.premise(diag.ResourceNames))
	}
	return false
}

// Mirrors ValidateResourceQuantityValue.
func checkAmount(at fieldRef, name corev1.ResourceName, amount resource.Quantity) bool {
	switch {
	case !at.notNegative(amount):
	case cluster.IsExtended(name) && fractional(amount):
		at.as(fractionalDevice).report("%s must be a whole number, and is %s", name, text(amount)).
			Helpf("ask for %d; to share a GPU, use MIG slices or time-slicing", amount.Value())
	case isHugePages(name):
		return checkHugePages(at, name, amount)
	default:
		return true
	}
	return false
}

// Mirrors validateResourceQuantityHugePageValue.
func checkHugePages(at fieldRef, name corev1.ResourceName, amount resource.Quantity) bool {
	size := strings.TrimPrefix(string(name), corev1.ResourceHugePagesPrefix)
	page, _ := yamldoc.ParseQuantity(size)
	switch {
	case page.Sign() <= 0 || fractional(page):
		at.report("%q names no page size", name).Helpf("use hugepages-2Mi or hugepages-1Gi")
	case fitsMilli(amount) && fitsMilli(page) && amount.Value()%page.Value() != 0:
		at.refuse("is %s, which is not a whole number of %s pages", text(amount), size)
	default:
		return true
	}
	return false
}
